package dev.quorate.check.reader.network;

import dev.quorate.check.reader.pod.ResolvedContainer;
import dev.quorate.check.reader.shell.ShellVariables;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.value.LabelSelector;
import java.util.HashMap;
import java.util.Map;

/**
 * What selectors can tell of an ensemble's pods.
 *
 * @param complete whether these are all their labels, apart from those that tell one pod from the next
 * @param namedPorts the TCP ports that their containers declare; empty if that is not known
 * @param besideOwner whether they are surely in its namespace
 */
public record MemberPods(
        Manifest owner,
        Map<String, String> labels,
        boolean complete,
        Map<String, String> namedPorts,
        boolean besideOwner) {
    static final String NAMESPACE_NAME = "kubernetes.io/metadata.name";

    public static MemberPods of(Field template) {
        Map<String, String> ports = new HashMap<>();
        ResolvedContainer.allIn(template.get("spec")).stream()
                .flatMap(container -> container.get("ports").items().stream())
                .forEach(
                        port -> ports.put(port.name(), port.get("containerPort").orEmpty()));
        return new MemberPods(
                template.manifest(), template.get("metadata", "labels").scalars(), true, ports, true);
    }

    /** An operator adds labels and ports of its own. */
    static MemberPods underOperator(Ensemble ensemble) {
        return new MemberPods(
                ensemble.declaration().manifest(), ensemble.workload().podLabels(), false, Map.of(), true);
    }

    /** Pods of which nothing is known, not even their namespace. */
    static MemberPods unseen(Manifest asker) {
        return new MemberPods(asker, Map.of(), false, Map.of(), false);
    }

    boolean isInDoubt(String label) {
        String value = labels.get(label);
        return value == null
                ? !complete || ResolvedContainer.PER_POD_LABELS.contains(label)
                : !ShellVariables.isKnown(value);
    }

    /** Whether a selector that asks for this label and value may find it. */
    boolean mayHave(String label, String value) {
        return isInDoubt(label) || !ShellVariables.isKnown(value) || value.equals(labels.get(label));
    }

    /** Of a namespace, only the label with its name is known. */
    boolean mayBeIn(LabelSelector namespaces) {
        return namespaces.maySelect(
                Map.of(NAMESPACE_NAME, owner.id().namespace()),
                label -> !label.equals(NAMESPACE_NAME) || !owner.namespaceKnown() || !besideOwner);
    }
}

package dev.quorate.check.reader.network;

import dev.quorate.check.reader.pod.ResolvedContainer;
import dev.quorate.check.reader.shell.ShellVariables;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.value.LabelSelector;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * What selectors can tell of an ensemble's pods.
 *
 * @param complete whether these are all their labels, apart from those that tell one pod from the next
 * @param namedPorts the TCP ports that their containers declare; empty if that is not known
 */
public record MemberPods(Manifest owner, Map<String, String> labels, boolean complete, Map<String, String> namedPorts) {
    static final String NAMESPACE_NAME = "kubernetes.io/metadata.name";
    private static final Set<String> PER_POD =
            Set.of("statefulset.kubernetes.io/pod-name", "apps.kubernetes.io/pod-index", "controller-revision-hash");

    public static MemberPods of(Field template) {
        Map<String, String> ports = new HashMap<>();
        ResolvedContainer.allIn(template.get("spec")).stream()
                .flatMap(container -> container.get("ports").items().stream())
                .forEach(
                        port -> ports.put(port.name(), port.get("containerPort").orEmpty()));
        return new MemberPods(
                template.manifest(), template.get("metadata", "labels").scalars(), true, ports);
    }

    /** An operator adds labels and ports of its own. */
    static MemberPods underOperator(Ensemble ensemble) {
        return new MemberPods(
                ensemble.declaration().manifest(), ensemble.workload().podLabels(), false, Map.of());
    }

    boolean isInDoubt(String label) {
        String value = labels.get(label);
        return value == null ? !complete || PER_POD.contains(label) : !ShellVariables.isKnown(value);
    }

    /** Whether a selector that asks for this label and value may find it. */
    boolean mayHave(String label, String value) {
        return isInDoubt(label) || !ShellVariables.isKnown(value) || value.equals(labels.get(label));
    }

    /** Of a namespace, only the label with its name is known. */
    boolean mayBeIn(LabelSelector namespaces) {
        return namespaces.maySelect(
                Map.of(NAMESPACE_NAME, owner.id().namespace()),
                label -> !label.equals(NAMESPACE_NAME) || !owner.namespaceKnown());
    }
}

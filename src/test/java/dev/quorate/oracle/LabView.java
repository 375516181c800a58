package dev.quorate.oracle;

import dev.quorate.Checks;
import dev.quorate.kube.live.ClusterView;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.value.GroupKind;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** What the lab holds before any manifest is applied, of the kinds that a pod can name. {@code ci/lab} creates none itself. */
final class LabView implements ClusterView {
    private static final Set<String> OBJECTS = Set.of(
            "ServiceAccount default",
            "ConfigMap kube-root-ca.crt",
            "PriorityClass system-cluster-critical",
            "PriorityClass system-node-critical");

    /** Those that a kubelet gives its node. */
    private static final Map<String, String> NODE_LABELS = Map.of(
            "kubernetes.io/hostname",
            "lab",
            "kubernetes.io/os",
            "linux",
            "beta.kubernetes.io/os",
            "linux",
            "kubernetes.io/arch",
            "amd64",
            "beta.kubernetes.io/arch",
            "amd64");

    private static final Pattern REQUIREMENT =
            Pattern.compile("(!?)([\\w./-]+)(?:=([\\w.-]*)| (in|notin) \\(([^)]*)\\))?");

    @Override
    public Optional<Manifest> read(ObjectId id) {
        return lacks(id)
                ? Optional.empty()
                : Checks.file(
                                "",
                                "{apiVersion: v1, kind: %s, metadata: {name: %s, namespace: '%s'}}"
                                        .formatted(id.kind(), id.name(), id.namespace()))
                        .manifests()
                        .stream()
                        .findFirst();
    }

    @Override
    public List<Manifest> read(GroupKind kind, String namespace, Map<String, String> labels) {
        return List.of();
    }

    @Override
    public boolean isWhole() {
        return true;
    }

    @Override
    public boolean lacks(ObjectId id) {
        return !OBJECTS.contains(id.kind() + " " + id.name());
    }

    @Override
    public boolean lacksNode(String selector) {
        return !REQUIREMENT.matcher(selector).results().allMatch(LabView::holds);
    }

    private static boolean holds(MatchResult requirement) {
        String value = NODE_LABELS.get(requirement.group(2));
        if (requirement.group(4) != null) {
            return Arrays.asList(requirement.group(5).split(",", -1)).contains(value)
                    == requirement.group(4).equals("in");
        }
        return requirement.group(3) != null
                ? requirement.group(3).equals(value)
                : (value != null) == requirement.group(1).isEmpty();
    }
}

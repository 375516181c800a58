package dev.quorate.check.reader.server;

import dev.quorate.check.reader.shell.ShellVariables;
import dev.quorate.manifest.Field;
import dev.quorate.model.server.StartObstacle;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a pod asks for that no cluster has. Any other name or label may exist out of view. */
record SchedulingObstacles(Field pod) {
    private static final Set<String> SYSTEM_CLASSES = Set.of("system-cluster-critical", "system-node-critical");

    /** The kubelet labels its node with Go's name for the architecture. */
    private static final Set<String> ARCHITECTURES = Set.of(
            "amd64",
            "arm64",
            "arm",
            "386",
            "ppc64",
            "ppc64le",
            "s390x",
            "riscv64",
            "loong64",
            "mips",
            "mipsle",
            "mips64",
            "mips64le");

    Stream<StartObstacle> all() {
        return Stream.of(
                        reservedClass(),
                        pod.get("nodeSelector").entries().stream().flatMap(label -> unmet(label.key(), label).stream()),
                        unmetAffinity())
                .flatMap(it -> it);
    }

    /** The API server lets nobody create another class with that prefix. */
    private Stream<StartObstacle> reservedClass() {
        return Stream.of(pod.get("priorityClassName"))
                .filter(name -> name.is(
                        it -> it.startsWith("system-") && ShellVariables.isKnown(it) && !SYSTEM_CLASSES.contains(it)))
                .map(name -> new StartObstacle(
                        name,
                        "No cluster has the PriorityClass %s, so a member that restarts gets no pod."
                                .formatted(name.quotation()),
                        "Write system-cluster-critical or system-node-critical, or a class of your own.",
                        true));
    }

    /** One term that a node can meet is enough. */
    private Stream<StartObstacle> unmetAffinity() {
        List<Optional<StartObstacle>> terms = pod.get(
                        "affinity",
                        "nodeAffinity",
                        "requiredDuringSchedulingIgnoredDuringExecution",
                        "nodeSelectorTerms")
                .mapItems(term -> term.get("matchExpressions").items().stream()
                        .filter(it -> it.get("operator").is("In"))
                        .flatMap(expression -> ifAll(expression
                                        .get("values")
                                        .mapItems(value ->
                                                unmet(expression.get("key").orEmpty(), value)))
                                .stream())
                        .findFirst());
        return ifAll(terms).stream();
    }

    /** The least certain, if every alternative has one. */
    private static Optional<StartObstacle> ifAll(List<Optional<StartObstacle>> alternatives) {
        return alternatives.stream().allMatch(Optional::isPresent)
                ? alternatives.stream().flatMap(Optional::stream).min(Comparator.comparing(StartObstacle::certain))
                : Optional.empty();
    }

    private static Optional<StartObstacle> unmet(String label, Field value) {
        if (!value.is(ShellVariables::isKnown)) {
            return Optional.empty();
        }
        return switch (label) {
            case "kubernetes.io/os", "beta.kubernetes.io/os" ->
                Optional.of(value)
                        .filter(it -> !it.is("linux"))
                        .map(system -> new StartObstacle(
                                system,
                                "The pods ask for the system %s, and the engine runs on nodes whose label says linux: a member that restarts finds no node."
                                        .formatted(system.quotation()),
                                "Write linux.",
                                !system.is("windows")));
            case "kubernetes.io/arch", "beta.kubernetes.io/arch" ->
                Optional.of(value)
                        .filter(it -> !it.is(ARCHITECTURES::contains))
                        .map(name -> new StartObstacle(
                                name,
                                "The pods ask for the architecture %s, which no node's label says: a member that restarts finds no node."
                                        .formatted(name.quotation()),
                                "Write Go's name for it, such as amd64 or arm64.",
                                true));
            default -> Optional.empty();
        };
    }
}

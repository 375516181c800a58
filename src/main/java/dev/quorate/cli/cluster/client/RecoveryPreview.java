package dev.quorate.cli.cluster.client;

import dev.quorate.cli.io.Terminal;
import dev.quorate.cluster.job.Position;
import dev.quorate.kube.crd.ClusterStatus;
import dev.quorate.report.TextTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a recovery would start from, and what it would give up. */
record RecoveryPreview(String cluster, ClusterStatus status, List<Survivor> survivors, Optional<String> named) {
    /** Whom the operation names. The operator gives up no volume that it cannot read unless it is told where to start. */
    Optional<String> member() {
        return named.or(() -> newest(candidates())
                .filter(it -> candidates().anyMatch(Survivor::isUnknown))
                .map(Survivor::member));
    }

    /** Whether any member that it may start from has data, or may have. */
    boolean mayWork() {
        return candidates().anyMatch(it -> it.position().isPresent() || it.isUnknown());
    }

    void print(Terminal terminal) {
        terminal.out()
                .print(TextTable.of(Stream.concat(
                                Stream.of(List.of("MEMBER", "DATA")),
                                survivors.stream().map(it -> List.of(it.member(), it.describe())))
                        .toList()));
        terminal.printLine("");
        (mayWork()
                        ? consequences()
                        : List.of(
                                named.map(it -> it + " has no").orElse("No voter has sound") + " data to start from."))
                .forEach(terminal::printLine);
        terminal.printLine(Optional.ofNullable(status.lastBackup())
                .map(it ->
                        "The other way is a cluster of another name with spec.restore.backup set to %s, the last backup, from %s."
                                .formatted(it.name(), it.startedAt()))
                .orElse("%s has no backup to restore instead.".formatted(cluster)));
        terminal.out().flush();
    }

    private List<String> consequences() {
        Optional<Survivor> chosen = newest(candidates());
        List<String> lines = new ArrayList<>();
        lines.add(member().map("Recover stops every member, and rebuilds the cluster from %s."::formatted)
                .orElse("Recover stops every member, and rebuilds the cluster from the one with the newest data"
                        + chosen.map(it -> ", which is now " + it.member()).orElse("") + "."));
        lines.add("What would be lost: "
                + chosen.map(this::loss).orElse("unknown, since no position could be read." + lastSeen()));
        newest(Stream.concat(chosen.stream(), survivors.stream().filter(it -> !it.diverged())))
                .filter(it -> chosen.isPresent() && !it.equals(chosen.get()))
                .ifPresent(it -> lines.add("%s has newer data, which would be given up too.".formatted(it.member())));
        List<String> unread = survivors.stream()
                .filter(Survivor::isUnknown)
                .map(Survivor::member)
                .toList();
        if (chosen.isPresent() && !unread.isEmpty()) {
            lines.add("The data of %s may be newer, and would be given up.".formatted(String.join(", ", unread)));
        }
        return lines;
    }

    private String loss(Survivor survivor) {
        ClusterStatus.LastSeen seen = status.lastSeen();
        Position position = survivor.position().orElseThrow();
        if (seen == null) {
            return "every write after %s. The operator has no note of how far the cluster had come."
                    .formatted(position.text());
        }
        return (position.index() < seen.index()
                        ? "every write after %s. %s is behind what the cluster had committed."
                                .formatted(position.text(), survivor.member())
                        : "only writes after %s, if there were any. %s holds all that the operator saw."
                                .formatted(position.text(), survivor.member()))
                + lastSeen();
    }

    private String lastSeen() {
        return Optional.ofNullable(status.lastSeen())
                .map(it -> " The operator last reached a quorum at %s, at %s.".formatted(it.at(), it.position()))
                .orElse("");
    }

    private Stream<Survivor> candidates() {
        return survivors.stream().filter(it -> named.map(it.member()::equals).orElse(!it.diverged()));
    }

    /** Of equals, the first. */
    private static Optional<Survivor> newest(Stream<Survivor> among) {
        return among.filter(it -> it.position().isPresent())
                .max(Comparator.comparing(it -> it.position().orElseThrow(), Position.BY_AGE));
    }
}

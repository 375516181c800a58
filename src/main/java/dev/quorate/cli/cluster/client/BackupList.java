package dev.quorate.cli.cluster.client;

import dev.quorate.cli.io.ExitCode;
import dev.quorate.cli.io.Terminal;
import dev.quorate.kube.crd.QuorumBackup;
import dev.quorate.model.value.Quantity;
import dev.quorate.report.TextTable;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Prints the QuorumBackups of one cluster, or of all. */
public record BackupList(Terminal terminal, @Nullable String name, boolean everywhere) {
    private static final String NONE = "-";

    public int run(ClusterConnector connector) {
        return connector.connect("list the backups", this::list);
    }

    private int list(KubernetesClient client, String namespace) {
        var kind = client.resources(QuorumBackup.class);
        List<QuorumBackup> backups = ClusterConnector.ofInstalled(
                        "QuorumBackup", () -> (everywhere ? kind.inAnyNamespace() : kind.inNamespace(namespace)).list())
                .getItems()
                .stream()
                .filter(it -> name == null || name.equals(it.cluster()))
                .sorted(Comparator.comparing(BackupList::timeOf)
                        .thenComparing(it -> it.getMetadata().getName()))
                .toList();
        if (backups.isEmpty()) {
            terminal.printLine("There is no QuorumBackup" + (name == null ? "" : " of " + name)
                    + (everywhere ? "" : " in the namespace " + namespace) + ".");
            return ExitCode.PASSED;
        }
        List<List<String>> rows = new ArrayList<>(List.of(
                List.of("NAMESPACE", "NAME", "CLUSTER", "PHASE", "AGE", "POSITION", "SIZE", "LOCATION", "MESSAGE")));
        backups.forEach(backup -> rows.add(row(backup)));
        terminal.out()
                .print(TextTable.of(rows.stream()
                        .map(row -> row.subList(everywhere ? 0 : 1, row.size()))
                        .toList()));
        return ExitCode.PASSED;
    }

    private List<String> row(QuorumBackup backup) {
        Optional<QuorumBackup.Status> status = Optional.ofNullable(backup.getStatus());
        return List.of(
                backup.getMetadata().getNamespace(),
                backup.getMetadata().getName(),
                backup.cluster(),
                backup.phase(),
                age(Duration.between(timeOf(backup), terminal.clock().instant())),
                status.map(QuorumBackup.Status::position).orElse(NONE),
                size(status.map(QuorumBackup.Status::bytes).orElse(null)),
                // A failed one has left nothing there.
                status.map(QuorumBackup.Status::location)
                        .filter(it -> !backup.phase().equals(QuorumBackup.FAILED))
                        .orElse(NONE),
                status.map(QuorumBackup.Status::message).orElse(""));
    }

    /** That of its data, once it has any. */
    private static Instant timeOf(QuorumBackup backup) {
        return Instant.parse(Optional.ofNullable(backup.getStatus())
                .map(QuorumBackup.Status::startedAt)
                .orElse(backup.getMetadata().getCreationTimestamp()));
    }

    static String size(@Nullable Long bytes) {
        return bytes == null ? NONE : new Quantity(BigDecimal.valueOf(bytes)).bytes();
    }

    private static String age(Duration age) {
        return age.toDays() > 1
                ? age.toDays() + "d"
                : age.toHours() > 1
                        ? age.toHours() + "h"
                        : age.toMinutes() > 1 ? age.toMinutes() + "m" : Math.max(0, age.toSeconds()) + "s";
    }
}

package dev.quorate.cli.cluster.client;

import dev.quorate.cli.io.ExitCode;
import dev.quorate.cli.io.Terminal;
import dev.quorate.kube.crd.QuorumBackup;
import dev.quorate.model.change.BackupFeasibility;
import dev.quorate.model.profile.QuorateAnnotations;
import dev.quorate.operator.backup.BackupResources;
import dev.quorate.report.escape.PrintableText;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Asks for one backup, and follows it. */
public record BackupRequest(
        Terminal terminal, String name, @Nullable String backupName, boolean keep, boolean noWait) {
    public int run(ClusterConnector connector) {
        return connector.connect(
                "back up " + name,
                (client, namespace) -> backUp(RunningCluster.find(
                        client,
                        terminal,
                        namespace,
                        name,
                        spec -> new BackupFeasibility(spec.profile()).toBackingUp())));
    }

    private int backUp(RunningCluster cluster) throws InterruptedException {
        // The operator's own are named by the time alone.
        String given = backupName != null ? backupName : cluster.timedName("manual");
        QuorumBackup request = BackupResources.request(cluster.namespace(), given, name);
        if (keep) {
            request.getMetadata().setAnnotations(Map.of(QuorateAnnotations.KEEP, "true"));
        }
        QuorumBackup created = ClusterConnector.ofInstalled(
                request.getKind(), () -> cluster.client().resource(request).create());
        if (noWait) {
            terminal.printLine("Created the QuorumBackup %s.".formatted(given));
            return ExitCode.PASSED;
        }
        terminal.complain("created the QuorumBackup " + given);
        QuorumBackup ended = cluster.follow(
                created,
                QuorumBackup::unfinished,
                BackupRequest::describe,
                "To see it: quorate backups %s --namespace %s".formatted(name, cluster.namespace()));
        QuorumBackup.Status status = ended.getStatus();
        if (!ended.phase().equals(QuorumBackup.SUCCEEDED)) {
            terminal.complain(PrintableText.inline("the backup %s has failed: %s"
                    .formatted(given, Objects.requireNonNullElse(status.message(), "no cause is given"))));
            return ExitCode.NOT_DONE;
        }
        terminal.printLine("The backup %s has succeeded.".formatted(given));
        terminal.printLine("  Location: " + status.location());
        terminal.printLine("  Size:     " + BackupList.size(status.bytes()));
        terminal.printLine("  Position: " + status.position());
        return ExitCode.PASSED;
    }

    private static String describe(QuorumBackup backup) {
        Optional<QuorumBackup.Status> status = Optional.ofNullable(backup.getStatus());
        return backup.phase()
                + status.map(QuorumBackup.Status::message)
                        .or(() -> status.map(QuorumBackup.Status::location).map("writing to "::concat))
                        .map(": "::concat)
                        .orElse("");
    }
}

package dev.quorate.cli.cluster;

import dev.quorate.cli.input.KubernetesNames;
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
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "backup",
        description = "Back up a QuorumCluster now, and wait until the backup has been checked.",
        footer = "%nExit codes: 0 it has succeeded, 1 it has failed, 2 it could not be asked for or followed.")
public final class BackupCommand implements Callable<Integer> {
    @Parameters(paramLabel = "NAME", description = "The QuorumCluster.")
    String name = "";

    @Mixin
    final ClusterOptions where = new ClusterOptions();

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "Of the QuorumBackup. Default: the cluster's, with the time.")
    @Nullable
    String backupName;

    @Option(
            names = "--keep",
            description = "Keep it from retention, with the annotation " + QuorateAnnotations.KEEP + ".")
    boolean keep;

    @Option(names = "--no-wait", description = "Only ask for it.")
    boolean noWait;

    private final Terminal terminal;

    public BackupCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        KubernetesNames.require(Stream.of(name, backupName));
        return where.connect(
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
        QuorumBackup created = ClusterOptions.ofInstalled(
                request.getKind(), () -> cluster.client().resource(request).create());
        if (noWait) {
            terminal.printLine("Created the QuorumBackup %s.".formatted(given));
            return ExitCode.PASSED;
        }
        terminal.complain("created the QuorumBackup " + given);
        QuorumBackup ended = cluster.follow(
                created,
                QuorumBackup::unfinished,
                BackupCommand::describe,
                "To see it: quorate backups %s --namespace %s".formatted(name, cluster.namespace()));
        QuorumBackup.Status status = ended.getStatus();
        if (!ended.phase().equals(QuorumBackup.SUCCEEDED)) {
            terminal.complain(PrintableText.inline("the backup %s has failed: %s"
                    .formatted(given, Objects.requireNonNullElse(status.message(), "no cause is given"))));
            return ExitCode.NOT_DONE;
        }
        terminal.printLine("The backup %s has succeeded.".formatted(given));
        terminal.printLine("  Location: " + status.location());
        terminal.printLine("  Size:     " + BackupsCommand.size(status.bytes()));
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

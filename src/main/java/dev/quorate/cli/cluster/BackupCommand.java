package dev.quorate.cli.cluster;

import dev.quorate.cli.cluster.client.BackupRequest;
import dev.quorate.cli.input.KubernetesNames;
import dev.quorate.cli.io.Terminal;
import dev.quorate.model.profile.QuorateAnnotations;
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
        return new BackupRequest(terminal, name, backupName, keep, noWait).run(where.connector());
    }
}

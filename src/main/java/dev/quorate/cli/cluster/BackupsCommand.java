package dev.quorate.cli.cluster;

import dev.quorate.cli.cluster.client.BackupList;
import dev.quorate.cli.input.KubernetesNames;
import dev.quorate.cli.io.Terminal;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "backups", description = "List the backups, newest last. Their cluster need not exist any more.")
public final class BackupsCommand implements Callable<Integer> {

    @Parameters(paramLabel = "NAME", arity = "0..1", description = "Only those of this QuorumCluster.")
    @Nullable
    String name;

    @Mixin
    final ClusterOptions where = new ClusterOptions();

    @Option(
            names = {"-A", "--all-namespaces"},
            description = "Look in every namespace.")
    boolean everywhere;

    private final Terminal terminal;

    public BackupsCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        where.validate(everywhere);
        KubernetesNames.require(Stream.of(name));
        return new BackupList(terminal, name, everywhere).run(where.connector());
    }
}

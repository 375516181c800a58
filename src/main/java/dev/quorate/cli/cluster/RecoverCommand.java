package dev.quorate.cli.cluster;

import dev.quorate.cli.cluster.client.RecoveryRequest;
import dev.quorate.cli.input.KubernetesNames;
import dev.quorate.cli.io.Terminal;
import dev.quorate.model.change.OperationFeasibility;
import dev.quorate.model.change.OperationType;
import dev.quorate.source.SourceException;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "recover",
        description = {
            "Rebuild a QuorumCluster that has lost its quorum, from one survivor.",
            "It first shows what would be lost, and asks."
        },
        footer = "%nExit codes: 0 it has recovered, 1 it has not, 2 it could not be asked for or followed.")
public final class RecoverCommand implements Callable<Integer> {
    @Parameters(paramLabel = "NAME", description = "The QuorumCluster.")
    String name = "";

    @Mixin
    final ClusterOptions where = new ClusterOptions();

    @Option(
            names = "--member",
            paramLabel = "NAME",
            description = "The survivor to start from. Default: the one with the newest data.")
    @Nullable
    String member;

    @Option(names = "--yes", description = "Accept the loss without being asked.")
    boolean yes;

    private final Terminal terminal;

    public RecoverCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        KubernetesNames.require(Stream.of(name, member));
        new OperationFeasibility(name, OperationType.RECOVER, Objects.requireNonNullElse(member, ""))
                .objection()
                .ifPresent(it -> {
                    throw new SourceException(it.message() + ". " + it.remedy());
                });
        return new RecoveryRequest(terminal, name, member, yes).run(where.connector());
    }
}

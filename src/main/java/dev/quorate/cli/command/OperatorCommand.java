package dev.quorate.cli.command;

import dev.quorate.cli.input.KubernetesNames;
import dev.quorate.cli.io.FailureMessages;
import dev.quorate.cli.io.Terminal;
import dev.quorate.cluster.driver.catalogue.EngineCatalogue;
import dev.quorate.operator.OperatorProcess;
import dev.quorate.source.SourceException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "operator", description = "Run QuorumClusters and their operations.")
public final class OperatorCommand implements Callable<Integer> {
    private static final Duration SHORTEST_LIFETIME = Duration.ofSeconds(30);
    private static final Pattern LIFETIME = Pattern.compile("([0-9]{1,4})([smhd])");

    @Option(
            names = "--namespace",
            paramLabel = "NAME",
            description = "Quorate's own, for its Leases. The webhook must use the same.")
    @Nullable
    String namespace;

    @Option(
            names = "--watch-namespace",
            paramLabel = "NAME",
            split = ",",
            description = "Run clusters only here. Repeatable. Default: everywhere.")
    List<String> watched = new ArrayList<>();

    @Option(
            names = "--policy",
            paramLabel = "FILE",
            description = "The policy file, which is read again for each new spec.")
    @Nullable
    String policy;

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "For health and metrics. Default: 8080. With 0, any free one.")
    int port = 8080;

    @Option(
            names = "--bind",
            paramLabel = "ADDRESS",
            description = "Default: every address in a pod, and loopback elsewhere.")
    @Nullable
    String bind;

    @Option(
            names = "--election-lease",
            paramLabel = "NAME",
            description = "Operators that share it take turns. Default: quorate-operator.")
    String electionLease = "quorate-operator";

    @Option(
            names = "--cluster-domain",
            paramLabel = "DOMAIN",
            description = "For the names in certificates. Default: cluster.local.")
    String clusterDomain = "cluster.local";

    @Option(
            names = "--tls-lifetime",
            paramLabel = "DURATION",
            description = "Of members' and clients' certificates, such as 12h. Default: 365d.")
    String lifetime = "365d";

    @Option(
            names = "--job-image",
            paramLabel = "IMAGE",
            description = "Quorate's own, for the Jobs that back up, restore and recover.")
    @Nullable
    String jobImage;

    private final Terminal terminal;

    public OperatorCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws InterruptedException {
        OperatorProcess.Settings settings = settings();
        OperatorProcess operator;
        try {
            operator = new OperatorProcess(settings, EngineCatalogue.ALL, terminal.out(), terminal.clock());
            operator.start();
        } catch (RuntimeException e) {
            throw new SourceException("cannot start the operator: " + FailureMessages.describe(e));
        }
        return ServerCommands.runUntilStopped(operator::stop);
    }

    private OperatorProcess.Settings settings() {
        if (!ServerCommands.isPort(port)) {
            throw new SourceException("--port is out of range");
        }
        KubernetesNames.require(Stream.concat(watched.stream(), Stream.of(namespace, electionLease, clusterDomain)));
        boolean inPod = terminal.environment().containsKey("KUBERNETES_SERVICE_HOST");
        return new OperatorProcess.Settings(
                bind != null ? bind : inPod ? "0.0.0.0" : "127.0.0.1",
                port,
                Optional.ofNullable(namespace),
                new TreeSet<>(watched),
                electionLease,
                clusterDomain,
                certificateLifetime(),
                Optional.ofNullable(jobImage),
                ServerCommands.policy(policy, terminal));
    }

    private Duration certificateLifetime() {
        Matcher parts = LIFETIME.matcher(lifetime);
        return Optional.of(parts)
                .filter(Matcher::matches)
                .map(it -> Duration.parse((it.group(2).equals("d") ? "P" : "PT") + lifetime))
                .filter(it -> it.compareTo(SHORTEST_LIFETIME) >= 0 && it.toDays() <= 3_650)
                .orElseThrow(() ->
                        new SourceException("--tls-lifetime must be from 30s to 3650d, with the unit s, m, h or d"));
    }
}

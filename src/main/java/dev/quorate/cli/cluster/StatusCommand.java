package dev.quorate.cli.cluster;

import dev.quorate.cli.input.KubernetesNames;
import dev.quorate.cli.io.ExitCode;
import dev.quorate.cli.io.FailureMessages;
import dev.quorate.cli.io.Terminal;
import dev.quorate.kube.crd.QuorumCluster;
import dev.quorate.kube.crd.QuorumClusterWatch;
import dev.quorate.operator.report.StatusText;
import dev.quorate.source.SourceException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "status", description = "Show each QuorumCluster's members, and the step under way.")
public final class StatusCommand implements Callable<Integer> {
    private static final String CLEAR_SCREEN = "\u001B[H\u001B[2J";

    @Parameters(paramLabel = "NAME", arity = "0..1", description = "Only this cluster.")
    @Nullable
    String name;

    @Mixin
    final ClusterOptions where = new ClusterOptions();

    @Option(
            names = {"-A", "--all-namespaces"},
            description = "Look in every namespace.")
    boolean everywhere;

    @Option(
            names = {"-w", "--watch"},
            description = "Show it again whenever it changes.")
    boolean watch;

    private final Terminal terminal;

    public StatusCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws InterruptedException {
        KubernetesNames.require(Stream.of(name, where.namespace));
        try (QuorumClusterWatch feed =
                new QuorumClusterWatch(where.context, where.namespace, everywhere, Optional.ofNullable(name))) {
            String none = "no QuorumCluster" + (name == null ? "" : " " + name)
                    + feed.namespace().map(" in the namespace "::concat).orElse("");
            String shown = text(feed, feed.read());
            if (shown.isEmpty() && name != null && !watch) {
                throw new SourceException("there is " + none);
            }
            show(shown, none);
            // A reader that has gone, such as head, ends the watch.
            while (watch && !terminal.out().checkError()) {
                String now = text(feed, feed.awaitChange());
                if (!now.equals(shown)) {
                    show(now, none);
                    shown = now;
                }
            }
            return ExitCode.PASSED;
        } catch (SourceException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new SourceException("cannot read the clusters: " + FailureMessages.describe(e));
        }
    }

    private String text(QuorumClusterWatch feed, List<QuorumCluster> clusters) {
        Instant now = terminal.clock().instant();
        return StatusText.of(clusters, feed.freshness(now), now);
    }

    private void show(String clusters, String none) {
        if (watch) {
            String time =
                    terminal.clock().instant().truncatedTo(ChronoUnit.SECONDS).toString();
            terminal.out().print(terminal.palette().enabled() ? CLEAR_SCREEN : "--- " + time + "\n");
        }
        terminal.out().print(clusters.isEmpty() ? "There is " + none + ".\n" : clusters);
        terminal.out().flush();
    }
}

package dev.quorate.cli.command;

import dev.quorate.cli.input.KubernetesNames;
import dev.quorate.cli.io.FailureMessages;
import dev.quorate.cli.io.Terminal;
import dev.quorate.scan.ScannerProcess;
import dev.quorate.source.SourceException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "scanner", description = "Scan again and again, and keep a PolicyReport beside each ensemble.")
public final class ScannerCommand implements Callable<Integer> {
    @Option(
            names = "--watch-namespace",
            paramLabel = "NAME",
            split = ",",
            description = "Scan only here. Repeatable. Default: everywhere.")
    List<String> watched = new ArrayList<>();

    @Option(names = "--interval", paramLabel = "SECONDS", description = "The pause between two scans. Default: 120.")
    int interval = 120;

    @Option(
            names = "--policy",
            paramLabel = "FILE",
            description = "The policy file, which is read again for each scan.")
    @Nullable
    String policy;

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "For health and metrics. Default: 8080. With 0, any free one.")
    int port = 8080;

    @Option(names = "--bind", paramLabel = "ADDRESS", description = "Default: loopback.")
    String bind = "127.0.0.1";

    private final Terminal terminal;

    public ScannerCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws InterruptedException {
        if (!ServerCommands.isPort(port) || interval < 1) {
            throw new SourceException("--port or --interval is out of range");
        }
        KubernetesNames.require(watched.stream());
        ScannerProcess.Settings settings = new ScannerProcess.Settings(
                bind,
                port,
                watched.stream().distinct().toList(),
                Duration.ofSeconds(interval),
                ServerCommands.policy(policy, terminal));
        try {
            new ScannerProcess(settings, terminal.out(), terminal.clock()).start();
        } catch (RuntimeException e) {
            throw new SourceException("cannot start the scanner: " + FailureMessages.describe(e));
        }
        // A scan that is cut short leaves nothing to put right.
        return ServerCommands.runUntilStopped(() -> {});
    }
}

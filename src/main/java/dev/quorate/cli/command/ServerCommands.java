package dev.quorate.cli.command;

import dev.quorate.cli.input.PolicyFinder;
import dev.quorate.cli.io.ExitCode;
import dev.quorate.cli.io.Terminal;
import dev.quorate.manifest.Nodes;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.parse.DocumentSplitter;
import dev.quorate.server.HeapGrowthLimit;
import dev.quorate.source.ManifestFinder;
import dev.quorate.source.SourceException;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the commands that run until they are stopped have in common. */
final class ServerCommands {
    private static final int HIGHEST_PORT = 65_535;

    @FunctionalInterface
    interface Stop {
        void run() throws InterruptedException;
    }

    private ServerCommands() {}

    static boolean isPort(int number) {
        return number >= 0 && number <= HIGHEST_PORT;
    }

    static int runUntilStopped(Stop stop) throws InterruptedException {
        Runnable hook = () -> {
            try {
                stop.run();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
            // Being told to stop is no failure, though the JVM would exit with the signal's number.
            Runtime.getRuntime().halt(ExitCode.PASSED);
        };
        Runtime.getRuntime().addShutdownHook(new Thread(hook, "shutdown"));
        // Only the hook ends the process, so this thread has nothing else to do.
        HeapGrowthLimit.enforceOnThisProcess();
        return ExitCode.PASSED;
    }

    /** The path is resolved each time, because the kubelet updates a mounted file by moving a link. */
    static Supplier<SourceText> policy(@Nullable String path, Terminal terminal) {
        if (path == null) {
            return () -> SourceText.of("default", "version: 1");
        }
        Supplier<SourceText> file = () -> PolicyFinder.read(ManifestFinder.Root.of(path, terminal.workingDirectory()));
        // A wrong path is a mistake of the command line. Only one inside the file is survived.
        Objects.requireNonNull(file.get());
        return () -> withContent(file.get());
    }

    /** A file is empty for a moment while it is rewritten, and the default that this would stand for may be weaker. */
    static SourceText withContent(SourceText policy) {
        DocumentSplitter documents = DocumentSplitter.of(policy);
        if (documents.broken().isEmpty()
                && documents.parsed().stream().allMatch(it -> Nodes.plain(it.root()) == null)) {
            throw new SourceException(
                    policy.name() + ": the policy is empty; for the default one, write \"version: 1\" in it");
        }
        return policy;
    }
}

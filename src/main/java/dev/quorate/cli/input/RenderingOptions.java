package dev.quorate.cli.input;

import dev.quorate.cli.io.Terminal;
import dev.quorate.manifest.parse.InputLimits;
import dev.quorate.render.program.RenderOptions;
import dev.quorate.source.ManifestFinder;
import dev.quorate.source.SourceException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How charts and overlays are rendered. */
public final class RenderingOptions {
    @Option(
            names = {"-f", "--values"},
            paramLabel = "FILE",
            description = "Values for each chart that no manifest installs. Repeatable.")
    public List<String> values = new ArrayList<>();

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "Likewise, on both sides of the change.")
    public List<String> sets = new ArrayList<>();

    @Option(names = "--release", paramLabel = "NAME", description = "The release name of such a chart.")
    @Nullable
    String release;

    @Option(names = "--fetch", description = "Pull the remote charts and bases that the change needs.")
    public boolean fetch;

    @Option(
            names = "--render-timeout",
            paramLabel = "SECONDS",
            description = "For each run of helm or kustomize. Default: 60.")
    int seconds = 60;

    @Option(names = "--no-render", description = "Read only plain manifests.")
    boolean off;

    boolean hasValues() {
        return !values.isEmpty() || !sets.isEmpty();
    }

    RenderOptions resolve(Terminal terminal, UnaryOperator<String> names) {
        if (seconds < 1) {
            throw new SourceException("--render-timeout must be at least 1");
        }
        KubernetesNames.require(Stream.ofNullable(release));
        Map<String, byte[]> files = new LinkedHashMap<>();
        for (String given : values) {
            Path file =
                    ManifestFinder.Root.of(given, terminal.workingDirectory()).real();
            try (InputStream in = Files.newInputStream(file)) {
                files.put(ManifestFinder.toPosix(file), in.readNBytes(InputLimits.FILE_BYTES));
            } catch (IOException e) {
                throw new SourceException(given, e);
            }
        }
        return new RenderOptions(
                files,
                sets,
                Optional.ofNullable(release),
                fetch,
                Duration.ofSeconds(seconds),
                terminal.environment(),
                names);
    }
}

package dev.quorate.render.program;

import dev.quorate.source.SourceException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;

/** The real helm and kustomize. It remembers what they gave, so nothing is run or pulled twice. */
public final class RenderPrograms {
    /** For an overlay that has Helm render a chart. */
    public static final String ENABLE_HELM = "--enable-helm";

    private final ProgramRunner runner;
    private final ChartCache cache;
    private final Map<String, FutureTask<byte[]>> outputs = new ConcurrentHashMap<>();
    private final Map<RemoteChart, FutureTask<Map<String, byte[]>>> charts = new ConcurrentHashMap<>();

    public RenderPrograms(RenderOptions options) {
        this.runner = new ProgramRunner(options);
        this.cache = ChartCache.in(options.environment());
    }

    public RenderOptions options() {
        return runner.options();
    }

    /** The full path of a program. */
    public String locate(String name) {
        return runner.require(List.of(name)).get(0);
    }

    /** Its files, each by its path from the chart's folder. */
    public Map<String, byte[]> pull(RemoteChart chart) {
        List<String> command = Stream.concat(
                        Stream.of("helm", "pull", "--untar", "--untardir=pulled"), chart.pullArguments().stream())
                .toList();
        return once(
                charts,
                chart,
                () -> cache.get(
                        chart,
                        () -> runner.run(new Invocation(command, Map.of()), (output, folder) -> {
                            try (Stream<Path> unpacked = Files.list(folder.resolve("pulled"))) {
                                return unpacked.map(ChartCache::filesIn)
                                        .filter(files -> !files.isEmpty())
                                        .findFirst()
                                        .orElseThrow(() -> new RenderException(chart + " is empty"));
                            }
                        })));
    }

    /** What it prints. The same invocation runs once, so a value that differs on each run is the same on both sides. */
    public byte[] run(Invocation invocation) {
        return once(outputs, invocation.digest(), () -> runAfresh(invocation));
    }

    public byte[] runAfresh(Invocation invocation) {
        if (invocation.command().contains(ENABLE_HELM)) {
            runner.require(List.of("helm"));
        }
        return runner.run(invocation, (output, folder) -> Files.readAllBytes(output));
    }

    private static <K, V> V once(Map<K, FutureTask<V>> results, K key, Callable<V> work) {
        FutureTask<V> task = results.computeIfAbsent(key, it -> new FutureTask<>(work));
        task.run();
        try {
            return task.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SourceException("interrupted while rendering");
        }
    }
}

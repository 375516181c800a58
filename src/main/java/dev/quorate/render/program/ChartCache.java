package dev.quorate.render.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.manifest.text.Digests;
import dev.quorate.source.DiskTree;
import dev.quorate.source.ManifestFinder;
import dev.quorate.source.TemporaryFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;

/** Keeps the pinned charts that were pulled, unpacked, from one run to the next. Without a folder that can be written, it keeps none. */
record ChartCache(Optional<Path> folder) {
    static ChartCache in(Map<String, String> environment) {
        Function<String, Optional<Path>> absolute =
                name -> Optional.ofNullable(environment.get(name)).map(Path::of).filter(Path::isAbsolute);
        return new ChartCache(absolute.apply("XDG_CACHE_HOME")
                .or(() -> absolute.apply("HOME").map(it -> it.resolve(".cache")))
                .map(it -> it.resolve("quorate/charts")));
    }

    /** Its files, each by its path from the chart's folder. */
    Map<String, byte[]> get(RemoteChart chart, Supplier<Map<String, byte[]>> pull) {
        Optional<Path> place = folder.filter(it -> chart.isPinned())
                .map(it -> it.resolve(
                        Digests.sha256(String.join("\n", chart.pullArguments()).getBytes(UTF_8))));
        Map<String, byte[]> kept = place.map(ChartCache::filesIn).orElse(Map.of());
        if (!kept.isEmpty()) {
            return kept;
        }
        Map<String, byte[]> files = pull.get();
        place.ifPresent(it -> keep(it, files));
        return files;
    }

    static Map<String, byte[]> filesIn(Path chart) {
        String top = ManifestFinder.toPosix(chart);
        Map<String, byte[]> files = new TreeMap<>();
        new DiskTree(Optional.empty(), path -> false)
                .read(top)
                .forEach((path, bytes) -> files.put(path.substring(top.length()), bytes));
        return files;
    }

    /** The folder appears whole or not at all, whatever other runs do. */
    private static void keep(Path place, Map<String, byte[]> files) {
        try (TemporaryFolder scratch = TemporaryFolder.createIn(Files.createDirectories(place.resolveSibling("")))) {
            Files.move(scratch.fill("chart", files), place, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            // Another run was first, or the cache is read-only. The chart is at hand either way.
        }
    }
}

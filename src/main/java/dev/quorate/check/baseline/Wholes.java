package dev.quorate.check.baseline;

import dev.quorate.check.reader.Readers;
import dev.quorate.manifest.Baseline;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.reading.ObjectLookup;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A change with the objects that its parts belong to. An edit to a part is judged through its whole, which the change need not hold: a request
 * holds one object, and a run may be given one file.
 */
public record Wholes(List<ManifestFile> files, @Nullable Baseline baseline) {
    public static Wholes of(
            List<ManifestFile> files, @Nullable Baseline baseline, Readers readers, @Nullable ObjectLookup cluster) {
        List<Manifest> now = ManifestFile.manifestsIn(files);
        List<Manifest> old = baseline == null ? List.of() : ManifestFile.manifestsIn(baseline.files());
        Map<ObjectId, Manifest> missing = new LinkedHashMap<>();
        Stream.concat(now.stream(), old.stream())
                .forEach(part -> readers.wholeOf(part).ifPresent(id -> missing.putIfAbsent(id, part)));
        if (baseline == null || missing.isEmpty()) {
            return new Wholes(files, baseline);
        }
        now.forEach(it -> missing.remove(it.id()));
        List<Manifest> outOfView = old.stream()
                .filter(it -> missing.remove(it.id()) != null
                        && baseline.mayLiveElsewhere().test(it))
                .toList();
        List<Manifest> running = Stream.ofNullable(cluster)
                .flatMap(live -> missing.entrySet().stream()
                        .flatMap(it -> live.find(it.getKey(), it.getValue()).first().stream()))
                .filter(it -> !it.isTerminating())
                .toList();
        return new Wholes(
                with(files, Stream.concat(outOfView.stream(), running.stream()).toList()),
                new Baseline(with(baseline.files(), running), baseline.mayLiveElsewhere()));
    }

    private static List<ManifestFile> with(List<ManifestFile> files, List<Manifest> more) {
        return more.isEmpty()
                ? files
                : Stream.concat(files.stream(), Stream.of(ManifestFile.of(more)))
                        .toList();
    }
}

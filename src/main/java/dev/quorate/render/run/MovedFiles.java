package dev.quorate.render.run;

import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Where the change has moved files of manifests to, as the objects in them show. */
record MovedFiles(Map<String, Set<String>> destinations) {
    static MovedFiles between(List<Manifest> before, List<Manifest> after) {
        Set<String> oldPaths = pathsOf(before);
        Set<String> paths = pathsOf(after);
        Map<ObjectId, List<Manifest>> arrivals = after.stream()
                .filter(it -> !oldPaths.contains(it.source().path()))
                .collect(Collectors.groupingBy(Manifest::id));
        Map<String, Set<String>> destinations = new HashMap<>();
        before.stream()
                .filter(old ->
                        !paths.contains(old.source().path()) && !old.id().name().isEmpty())
                .forEach(old -> destinations
                        .computeIfAbsent(old.source().path(), it -> new HashSet<>())
                        .addAll(pathsOf(arrivals.getOrDefault(old.id(), List.of()))));
        return new MovedFiles(destinations);
    }

    /** The new files that hold the objects of one that has gone. */
    Stream<String> from(String path) {
        return destinations.getOrDefault(path, Set.of()).stream();
    }

    private static Set<String> pathsOf(List<Manifest> objects) {
        return objects.stream().map(it -> it.source().path()).collect(Collectors.toSet());
    }
}

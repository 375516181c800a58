package dev.quorate.source.git;

import dev.quorate.manifest.ManifestFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Deals with changed files that were checked out without their filter, as LFS pointers are in most pipelines. */
record PlaceholderResolver(WorkingTree working, GitSnapshot index) {
    /**
     * Puts in the place of each what the filter makes of it, or else why it is hidden.
     *
     * @param files by path
     */
    void apply(Map<String, ManifestFile> files, Set<String> untouched) {
        Map<GitObjectStore, List<ManifestFile>> suspects = new HashMap<>();
        files.values().stream()
                .filter(file -> !untouched.contains(file.path()) && !index.overrides(file.path()))
                .filter(file -> file.hiddenContent().isPresent() || BlobLoader.mayBeEncrypted(file))
                .forEach(file -> index.store(file.path())
                        .filter(store -> !store.folder().equals(file.path()))
                        .ifPresent(store -> suspects.computeIfAbsent(store, key -> new ArrayList<>())
                                .add(file)));
        suspects.forEach((store, own) -> apply(store, own).forEach(file -> files.put(file.path(), file)));
    }

    private List<ManifestFile> apply(GitObjectStore store, List<ManifestFile> suspects) {
        GitFilters filters = new GitFilters(
                store.git(),
                suspects.stream().map(it -> store.nameOf(it.path())).toList());
        Map<String, Blob> tracked =
                store.entries().stream().collect(Collectors.toMap(Blob::path, it -> it, (first, second) -> first));
        List<ManifestFile> results = new ArrayList<>();
        List<Blob> asStored = new ArrayList<>();
        for (ManifestFile file : suspects) {
            Optional<String> idle = filters.missingFilter(store.nameOf(file.path()));
            Optional<Blob> blob =
                    Optional.ofNullable(tracked.get(file.path())).filter(it -> !it.isSubmodule() && !it.isLink());
            if (filters.smudges(store.nameOf(file.path()))) {
                blob.filter(it -> it.onDisk().filter(it::holds).isPresent()).ifPresent(asStored::add);
            } else if (file.hiddenContent().isEmpty() && idle.isPresent()) {
                blob.flatMap(Blob::onDisk)
                        .ifPresent(bytes -> results.add(BlobLoader.hiddenIfEncrypted(file, bytes, idle)));
            }
        }
        asStored.forEach(index::put);
        results.addAll(working.blobs(index).read(asStored));
        return results;
    }
}

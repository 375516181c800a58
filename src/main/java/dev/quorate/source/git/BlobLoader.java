package dev.quorate.source.git;

import dev.quorate.manifest.HiddenContent;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.source.FilterPlaceholders;
import dev.quorate.source.ManifestFinder;
import dev.quorate.source.ManifestLoader;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Finds and reads the manifests among what Git holds of one side, as {@link ManifestFinder} and {@link ManifestLoader} do on disk.
 *
 * @param names what reports call a path
 * @param placed from a path to the one under which it is compared
 * @param exists whether the side has a file
 */
record BlobLoader(
        GitSnapshot snapshot,
        ManifestLoader loader,
        Predicate<String> excluded,
        UnaryOperator<String> names,
        UnaryOperator<String> placed,
        Predicate<String> exists) {
    /** Each link in the scopes, or in what those lead to, with the path that it leads to. */
    Map<String, String> links(Collection<String> scopes) {
        Map<String, String> followed = new LinkedHashMap<>();
        Deque<String> unsearched = new ArrayDeque<>(scopes);
        while (!unsearched.isEmpty()) {
            String scope = unsearched.remove();
            for (Blob link : snapshot.links(scope)) {
                String target = snapshot.real(link.path());
                boolean wanted = isReadable(link.path(), scope)
                        && (ManifestLoader.hasManifestName(link.path()) || !exists.test(target));
                if (wanted && followed.putIfAbsent(link.path(), target) == null) {
                    unsearched.add(target);
                }
            }
        }
        return followed;
    }

    /** A scope that is a file counts whatever it is called. */
    List<Blob> manifestsIn(Collection<String> scopes) {
        Map<String, Blob> found = new TreeMap<>();
        for (String scope : scopes) {
            snapshot.files(scope).stream()
                    .filter(it -> it.path().equals(scope) || ManifestLoader.hasManifestName(it.path()))
                    .filter(it -> isReadable(it.path(), scope))
                    .forEach(it -> found.put(it.path(), it));
        }
        return List.copyOf(found.values());
    }

    /** The submodules in the scopes that cannot be had. */
    List<ManifestFile> lostIn(Collection<String> scopes) {
        Map<String, ManifestFile> found = new TreeMap<>();
        for (String scope : scopes) {
            snapshot.lost(scope).forEach((path, hidden) -> {
                if (isReadable(path, scope)) {
                    found.put(path, missing(path, hidden));
                }
            });
        }
        return List.copyOf(found.values());
    }

    boolean isReadable(String path, String scope) {
        String below = path.substring(Math.min(scope.length(), path.length()));
        return Collections.disjoint(ManifestFinder.SKIPPED_FOLDERS, Arrays.asList(below.split("/", -1)))
                && !excluded.test(placed.apply(path));
    }

    /** In order. */
    List<ManifestFile> read(List<Blob> blobs) {
        return read(blobs, UnaryOperator.identity());
    }

    /** As if each stood at another path. */
    List<ManifestFile> read(List<Blob> blobs, UnaryOperator<String> shown) {
        loader.progress().found(blobs.size());
        Map<Blob, ManifestFile> files = new ConcurrentHashMap<>();
        BiConsumer<Blob, CheckoutContent> reader =
                (blob, content) -> files.put(blob, parse(shown.apply(blob.path()), content));
        blobs.stream().filter(snapshot::isUnfetched).forEach(blob -> reader.accept(blob, unfetched(blob)));
        blobs.stream()
                .filter(blob -> !files.containsKey(blob))
                .collect(Collectors.groupingBy(Blob::store))
                .forEach((store, own) -> store.read(own, false, reader));
        return blobs.stream()
                .map(blob -> Objects.requireNonNull(files.get(blob)))
                .toList();
    }

    private static CheckoutContent unfetched(Blob blob) {
        return new CheckoutContent.Lost(new HiddenContent(
                "it is outside the sparse checkout, and this partial clone has not fetched it",
                "Widen the checkout if it uses files that have changed.",
                blob.id()));
    }

    private ManifestFile parse(String path, CheckoutContent content) {
        if (content instanceof CheckoutContent.Bytes read) {
            ManifestFile file = loader.parse(names.apply(path), placed.apply(path), read.bytes(), path, exists);
            return hiddenIfEncrypted(file, read.bytes(), read.missingFilter());
        }
        if (content instanceof CheckoutContent.NoManifest) {
            return loader.skip(names.apply(path), placed.apply(path));
        }
        loader.progress().readOne();
        return missing(path, ((CheckoutContent.Lost) content).reason());
    }

    private ManifestFile missing(String path, HiddenContent hidden) {
        return ManifestFile.missing(names.apply(path), placed.apply(path), hidden);
    }

    /** Whether nothing in the file shows that it is in plain text. */
    static boolean mayBeEncrypted(ManifestFile file) {
        return file.content() == ManifestFile.Content.OTHER
                || (file.objects() == 0
                        && !file.broken().isEmpty()
                        && file.broken().stream().noneMatch(it -> it.text().contains("apiVersion")));
    }

    static ManifestFile hiddenIfEncrypted(ManifestFile file, byte[] bytes, Optional<String> missingFilter) {
        return missingFilter
                .filter(it -> mayBeEncrypted(file))
                .map(filter ->
                        ManifestFile.missing(file.name(), file.path(), FilterPlaceholders.byFilter(filter, bytes)))
                .orElse(file);
    }
}

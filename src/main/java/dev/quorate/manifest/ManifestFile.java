package dev.quorate.manifest;

import java.util.List;
import java.util.function.Predicate;

/**
 * What one source holds.
 *
 * @param objects how many manifests it has, which may be more than were kept
 */
public record ManifestFile(
        String name, String path, Content content, int objects, List<Manifest> manifests, List<Broken> broken) {

    public enum Content {
        MANIFESTS,
        /** YAML or JSON of some other kind. */
        OTHER,
        /** Not a single character. */
        EMPTY,
        TEMPLATE
    }

    /** Objects that come from no file. */
    public static ManifestFile of(List<Manifest> manifests) {
        return new ManifestFile("", "", Content.MANIFESTS, manifests.size(), manifests, List.of());
    }

    public static ManifestFile skipped(String name, String path, Content content) {
        return new ManifestFile(name, path, content, 0, List.of(), List.of());
    }

    public static ManifestFile unread(String name, String path, String cause) {
        return new ManifestFile(name, path, Content.MANIFESTS, 0, List.of(), List.of(Broken.unread(name, path, cause)));
    }

    /** Lets go of the manifests that nothing will read, and so of their text. */
    public ManifestFile keeping(Predicate<Manifest> wanted) {
        return holding(manifests.stream().filter(wanted).toList());
    }

    public ManifestFile holding(List<Manifest> others) {
        return new ManifestFile(name, path, content, objects, others, broken);
    }
}

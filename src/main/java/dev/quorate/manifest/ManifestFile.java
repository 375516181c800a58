package dev.quorate.manifest;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * What one source holds.
 *
 * @param objects how many manifests it has, which may be more than were kept
 * @param hiddenContent why nothing is known of it, in which case it may also be a folder
 */
public record ManifestFile(
        String name,
        String path,
        Content content,
        int objects,
        List<Manifest> manifests,
        List<UnreadablePart> broken,
        Optional<HiddenContent> hiddenContent) {

    public enum Content {
        MANIFESTS,
        /** YAML or JSON of some other kind. */
        OTHER,
        /** Not a single character. */
        EMPTY,
        TEMPLATE,
        /** It is there, and what it holds cannot be had. */
        MISSING,
        /** Of a baseline: it cannot say whether the path was there at all. */
        UNRECORDED
    }

    public ManifestFile(
            String name,
            String path,
            Content content,
            int objects,
            List<Manifest> manifests,
            List<UnreadablePart> broken) {
        this(name, path, content, objects, manifests, broken, Optional.empty());
    }

    /** Objects that come from no file. */
    public static ManifestFile of(List<Manifest> manifests) {
        return new ManifestFile("", "", Content.MANIFESTS, manifests.size(), manifests, List.of());
    }

    public static List<Manifest> manifestsIn(List<ManifestFile> files) {
        List<Manifest> manifests = new ArrayList<>();
        for (ManifestFile file : files) {
            manifests.addAll(file.manifests);
        }
        return manifests;
    }

    public static ManifestFile skipped(String name, String path, Content content) {
        return new ManifestFile(name, path, content, 0, List.of(), List.of());
    }

    public static ManifestFile unread(String name, String path, String cause) {
        UnreadablePart whole = new UnreadablePart(SourceText.decode(name, path, new byte[0]), 0, 0, 0, cause);
        return new ManifestFile(name, path, Content.MANIFESTS, 0, List.of(), List.of(whole));
    }

    public static ManifestFile missing(String name, String path, HiddenContent hidden) {
        return new ManifestFile(name, path, Content.MISSING, 0, List.of(), List.of(), Optional.of(hidden));
    }

    /** The cause is what the baseline does, such as "cannot hold it". */
    public static ManifestFile unrecorded(String path, String cause) {
        return new ManifestFile(
                path, path, Content.UNRECORDED, 0, List.of(), List.of(), Optional.of(new HiddenContent(cause, "", "")));
    }

    /** Lets go of the manifests that nothing will read, and so of their text. Of a Secret only its outline stays. */
    public ManifestFile keeping(Predicate<Manifest> wanted) {
        return holding(
                manifests.stream().map(SecretOutline::reduce).filter(wanted).toList());
    }

    public ManifestFile holding(List<Manifest> others) {
        return new ManifestFile(name, path, content, objects, others, broken, hiddenContent);
    }

    public ManifestFile withBroken(Content other, UnaryOperator<UnreadablePart> change) {
        return new ManifestFile(
                name,
                path,
                other,
                objects,
                manifests,
                broken.stream().map(change).toList(),
                hiddenContent);
    }
}

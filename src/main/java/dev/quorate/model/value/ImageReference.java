package dev.quorate.model.value;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A container image's reference.
 *
 * @param name the last segment of its path, which survives a move to another registry
 * @param product the name without the words for its build: {@code etcd} for {@code hardened-etcd} and {@code etcd-fips}
 */
public record ImageReference(String reference, String name, String product, String tag, String digest) {
    private static final NamePattern MOVING = new NamePattern(
            List.of(
                    new LazyPattern(
                            "|(latest|head|stable|lts|main|master|nightly|edge)(-[a-z][a-z][-a-z0-9]*)?|v?[0-9]{1,2}(-[a-z][-a-z0-9]*)?")));

    /** Words in a name that say who built the image or how, and not what it runs. */
    private static final Set<String> BUILD_WORDS = Set.of(
            "hardened",
            "fips",
            "dhi",
            "iamguarded",
            "chainguard",
            "ironbank",
            "distroless",
            "nonroot",
            "rootless",
            "secure",
            "ubi",
            "ubi8",
            "ubi9",
            "alpine",
            "mirrored",
            "library",
            "bitnami",
            "bitnamilegacy",
            "coreos",
            "confluentinc",
            "amd64",
            "arm64");

    private static final Memoizer<ImageReference> PARSED = new Memoizer<>(ImageReference::read);

    public static ImageReference parse(String reference) {
        return PARSED.of(reference);
    }

    private static ImageReference read(String reference) {
        int at = reference.indexOf('@');
        String named = at < 0 ? reference : reference.substring(0, at);
        String last = named.substring(named.lastIndexOf('/') + 1);
        int colon = last.indexOf(':');
        String name = colon < 0 ? last : last.substring(0, colon);
        return new ImageReference(
                reference,
                name,
                productOf(name),
                colon < 0 ? "" : last.substring(colon + 1),
                at < 0 ? "" : reference.substring(at + 1));
    }

    /** Whether Kubernetes pulls it anew for each pod by default. */
    public boolean floats() {
        return tag.equals("latest") || (tag.isEmpty() && digest.isEmpty());
    }

    /** The tag, or the digest if there is no tag. */
    public String version() {
        return tag.isEmpty() ? (digest.isEmpty() ? "latest" : digest) : tag;
    }

    /** Whether a later pull may bring another series. A placeholder may yet be filled in with a tag. */
    public boolean movesAcrossSeries() {
        return digest.isEmpty() && MOVING.matches(tag) && !name.isEmpty() && !name.contains("$") && !name.contains("{");
    }

    private static String productOf(String name) {
        List<String> words = new ArrayList<>(List.of(name.split("-", -1)));
        words.removeAll(BUILD_WORDS);
        return String.join("-", words);
    }
}

package dev.quorate.model.network;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * Something that signs the members' certificates, as far as the manifests show it.
 *
 * @param identity equal for the same authority, among those of one source
 * @param renderedSince the start of its validity, if a template gave it, and so may have made it up just then
 */
public record Authority(Source source, String identity, Optional<Instant> renderedSince) {
    private static final Duration ONE_RUN = Duration.ofHours(1);

    public enum Source {
        /** The certificate itself. */
        CERTIFICATE,
        /** A request from which cert-manager makes it. */
        REQUEST,
        /** Only the name of an issuer. */
        ISSUER,
        /** Only the name of the Secret or ConfigMap that holds it. */
        HOLDER
    }

    public static Authority known(Source source, String identity) {
        return new Authority(source, identity, Optional.empty());
    }

    /** A chart that makes one at each rendering keeps the one that it finds in the cluster. */
    public boolean mayBe(Authority other) {
        if (source != other.source) {
            return source.compareTo(Source.REQUEST) > 0 || other.source.compareTo(Source.REQUEST) > 0;
        }
        return identity.equals(other.identity)
                || (renderedSince.isPresent()
                        && other.renderedSince.isPresent()
                        && Duration.between(renderedSince.get(), other.renderedSince.get())
                                        .abs()
                                        .compareTo(ONE_RUN)
                                < 0);
    }
}

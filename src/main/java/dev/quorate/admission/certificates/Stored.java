package dev.quorate.admission.certificates;

import dev.quorate.tls.Authority;
import dev.quorate.tls.Identity;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.stream.Stream;

/**
 * What the replicas share through the Secret.
 *
 * @param previous older CAs, still trusted because a replica may be serving a certificate of theirs
 */
record Stored(Authority authority, Identity serving, List<X509Certificate> previous, Forced forced) {
    /** How far a renewal that the user asked for has got. */
    enum Forced {
        NO,
        REQUESTED,
        IN_PROGRESS
    }

    /** What every webhook entry should trust. */
    List<X509Certificate> bundle() {
        return Stream.concat(Stream.of(authority.certificate()), previous.stream())
                .toList();
    }
}

package dev.quorate.admission.certificates;

import dev.quorate.admission.certificates.Stored.Forced;
import java.security.cert.X509Certificate;
import java.util.List;

/** Something a replica does about certificates. Writes are conditional on what it observed. */
sealed interface Step {
    record Serve(Stored stored) implements Step {}

    record Publish(List<X509Certificate> bundle) implements Step {}

    /** Stores a new CA and a certificate of it. */
    record NewAuthority(List<X509Certificate> previous, Forced forced, String reason) implements Step {}

    /** Stores a new certificate of the same CA. */
    record NewCertificate(Stored stored, String reason) implements Step {}

    /** Changes which older CAs are trusted. */
    record Store(Stored stored, String summary) implements Step {}
}

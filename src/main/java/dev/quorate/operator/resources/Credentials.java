package dev.quorate.operator.resources;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.cluster.driver.EnginePods;
import dev.quorate.tls.KeyAndCertificate;
import dev.quorate.tls.SslContexts;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import javax.net.ssl.SSLContext;

/**
 * A cluster's certificates and password, as its Secrets hold them.
 *
 * @param members what every member presents; its chain ends before the authority
 * @param client what applications present, and the operator too
 * @param salt for a password that a person chose, which must not be guessed from the fingerprint
 */
public record Credentials(Optional<Bundle> members, Optional<Bundle> client, String password, String salt) {
    private static final int FINGERPRINT_LENGTH = 13;

    /** What one side presents, and the authority that it trusts. */
    public record Bundle(KeyAndCertificate keyAndCertificate, X509Certificate authority) {
        public SSLContext context() {
            return SslContexts.of(Optional.of(keyAndCertificate), List.of(authority));
        }
    }

    /** Names what a member reads only when it starts. A pod with another fingerprint is restarted. */
    public String fingerprint(EnginePods pods) {
        String certificates = members.map(it -> it.authority().getSerialNumber()
                        + (pods.rereadsCertificate()
                                ? ""
                                : " " + it.keyAndCertificate().certificate().getSerialNumber()))
                .orElse("");
        return UUID.nameUUIDFromBytes(
                        (certificates + " " + (pods.needsPassword() ? salt + password : "")).getBytes(UTF_8))
                .toString()
                .substring(0, FINGERPRINT_LENGTH);
    }

    @Override
    public String toString() {
        return "credentials " + members;
    }
}

package dev.quorate.model.network;

import dev.quorate.manifest.Field;
import java.util.List;
import java.util.Optional;

/**
 * The certificates by which members accept each other.
 *
 * @param field where the pods are given the authorities
 * @param own the certificate that all members present, if it is in view
 */
public record PeerTrust(List<Authority> authorities, Field field, Optional<Presented> own) {
    /**
     * A member's certificate.
     *
     * @param names the DNS names in it, which may start with a wildcard
     * @param flaw why no peer accepts it, as a clause
     * @param keys what tells its public key, and the private key beside it, from others
     */
    public record Presented(List<String> names, Optional<String> flaw, Optional<KeyPair> keys, Field field) {
        public boolean covers(String host) {
            String written = host.endsWith(".") ? host.substring(0, host.length() - 1) : host;
            return names.stream()
                    .anyMatch(name -> name.contains("$")
                            || name.equalsIgnoreCase(written)
                            || name.equalsIgnoreCase(written.replaceFirst("^[^.]+", "*")));
        }
    }

    public record KeyPair(String publicKey, String privateDigest) {
        /** Whether one half is new and the other is not. */
        public boolean isHalfOf(KeyPair other) {
            return publicKey.equals(other.publicKey) != privateDigest.equals(other.privateDigest);
        }
    }

    /** Whether no authority of the earlier ones is left. */
    public boolean replaces(PeerTrust earlier) {
        return authorities.stream()
                .noneMatch(now -> earlier.authorities.stream().anyMatch(now::mayBe));
    }
}

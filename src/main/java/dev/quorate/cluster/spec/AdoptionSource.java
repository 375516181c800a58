package dev.quorate.cluster.spec;

import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What {@code spec.adopt} names. Each Secret is copied once, so it may go with the StatefulSet.
 *
 * @param authoritySecret holds the certificate and key of the authority that the members and their clients trust
 * @param password the administrator's
 * @param tokenKey signs the tokens of clients that log in
 */
public record AdoptionSource(
        String statefulSet,
        Optional<String> authoritySecret,
        Optional<SecretKey> password,
        Optional<SecretKey> tokenKey) {
    public record SecretKey(String secret, String key) {}

    static AdoptionSource of(Object tree) {
        Map<String, Object> fields = PlainTree.map(tree);
        return new AdoptionSource(
                fields.getOrDefault("statefulSet", "").toString(),
                Optional.ofNullable(fields.get("authoritySecret")).map(Object::toString),
                secretKey(fields.get("passwordSecret")),
                secretKey(fields.get("tokenKeySecret")));
    }

    private static Optional<SecretKey> secretKey(@Nullable Object tree) {
        return Optional.ofNullable(tree)
                .map(PlainTree::texts)
                .map(it -> new SecretKey(it.getOrDefault("name", ""), it.getOrDefault("key", "")));
    }
}

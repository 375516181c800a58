package dev.quorate.manifest;

import dev.quorate.manifest.text.Digests;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What is kept of a Secret, or of an object from which a controller makes one. None of it has a place in the text, so no
 * report can quote it. Passwords are not kept at all, and of a private key only a digest.
 */
public record SecretOutline(Manifest secret) {
    /** By group and kind, the field that names the Secret if that is not named like the object. */
    private static final Map<String, String> NAMED_AT = Map.of(
            "/Secret", "metadata.name",
            "bitnami.com/SealedSecret", "metadata.name",
            "onepassword.com/OnePasswordItem", "metadata.name",
            "external-secrets.io/ExternalSecret", "spec.target.name",
            "cert-manager.io/Certificate", "spec.secretName",
            "secrets.hashicorp.com/VaultStaticSecret", "spec.destination.name",
            "secrets.hashicorp.com/VaultDynamicSecret", "spec.destination.name",
            "secrets.hashicorp.com/VaultPKISecret", "spec.destination.name");

    private static final List<String> CREDENTIALS = List.of("pass", "secret", "token", "credential", "jaas", "digest");
    private static final int LONGEST_VALUE = 1 << 16;

    /** How {@code -----BEGIN} starts once it is encoded. */
    private static final String PEM_IN_BASE64 = "LS0tLS1CRUdJ";

    public SecretOutline {
        secret = reduce(secret);
    }

    /** Any other object stays as it is, and so does an outline. */
    static Manifest reduce(Manifest manifest) {
        ObjectId id = manifest.id();
        String path = NAMED_AT.get(id.group() + "/" + id.kind());
        if (path == null || !manifest.read().get("kind").present()) {
            return manifest;
        }
        Field root = manifest.read();
        Map<String, Object> kept = new HashMap<>();
        // The uid tells a dump from a declaration.
        kept.put(
                "metadata",
                root.get("metadata", "uid")
                        .scalar()
                        .map(uid -> Map.of("uid", uid))
                        .orElse(Map.of()));
        if (id.kind().equals("Certificate")) {
            root.get("spec").plain().ifPresent(spec -> kept.put("request", spec));
        } else if (id.kind().equals("Secret")) {
            kept.put("values", valuesOf(root));
            kept.put("encodedTwice", encodedTwice(root));
            kept.put("fromChart", manifest.labels().containsKey("helm.sh/chart"));
            root.get("stringData", "tls.key")
                    .scalar()
                    .or(() -> root.get("data", "tls.key").scalar().flatMap(SecretOutline::decoded))
                    .filter(it -> it.contains("PRIVATE KEY"))
                    .ifPresent(key -> kept.put(
                            "keyDigest",
                            Digests.sha256(key.replaceAll("\\s", "").getBytes(StandardCharsets.UTF_8))));
        }
        return manifest.asSecret(root.follow(path).scalar().orElse(id.name()), Nodes.nodeOf(kept));
    }

    /** Each key, with false for a value that is not kept. */
    private static Map<String, Object> valuesOf(Field secret) {
        Map<String, Object> values = new TreeMap<>();
        secret.get("data").scalars().forEach((key, text) -> values.put(key, kept(key, decoded(text))));
        secret.get("stringData").scalars().forEach((key, text) -> values.put(key, kept(key, Optional.of(text))));
        return values;
    }

    private static List<String> encodedTwice(Field secret) {
        List<String> keys = new ArrayList<>();
        Map<String, String> written = secret.get("stringData").scalars();
        written.forEach((key, text) -> {
            if (text.startsWith(PEM_IN_BASE64)) {
                keys.add(key);
            }
        });
        secret.get("data").scalars().forEach((key, text) -> {
            if (!written.containsKey(key)
                    && decoded(text).filter(it -> it.startsWith(PEM_IN_BASE64)).isPresent()) {
                keys.add(key);
            }
        });
        return keys;
    }

    /** What SOPS has encrypted, what Argo CD masks, and what a plugin or an injector fills in, is not known. */
    private static Object kept(String key, Optional<String> value) {
        return value.filter(it -> it.length() <= LONGEST_VALUE
                        && !it.matches("(?s)ENC\\[.*|ref\\+.*|vault:.*|\\++|<[^<>\\n]*>")
                        && !it.contains("<path:")
                        && !it.contains("{{")
                        && !it.contains("PRIVATE KEY")
                        && !it.startsWith(PEM_IN_BASE64)
                        && it.indexOf('\uFFFD') < 0
                        && CREDENTIALS.stream().noneMatch(key.toLowerCase(Locale.ROOT)::contains))
                .<Object>map(it -> it)
                .orElse(false);
    }

    private static Optional<String> decoded(String text) {
        try {
            return Optional.of(
                    new String(Base64.getDecoder().decode(text.replaceAll("[\r\n]", "")), StandardCharsets.UTF_8));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    /** Empty if they are not known. A controller fills in a Secret that is declared with none, or with only empty ones. */
    public List<String> keys() {
        return entries().allMatch(entry -> entry.is(""))
                ? List.of()
                : entries().map(Field::key).toList();
    }

    /** Certificates in PEM, which their holder shows to anyone. */
    public Optional<String> certificates(String key) {
        return text(secret.read().get("values", key)).filter(SecretOutline::isCertificate);
    }

    /** A value that may be a setting. Nothing that is made from it may be shown. */
    public Optional<String> confidential(String key) {
        return text(secret.read().get("values", key)).filter(it -> !isCertificate(it));
    }

    /** Whether a template gave it, which may have made its values up. */
    public boolean isRendered() {
        return secret.read().get("fromChart").is("true")
                || secret.source().environment().isPresent();
    }

    /** Whether the key's file would hold a certificate or a private key that is still in Base64. */
    public boolean isEncodedTwice(String key) {
        return secret.read().get("encodedTwice").texts().contains(key);
    }

    /** It changes with {@code tls.key}. */
    public Optional<String> keyDigest() {
        return secret.read().get("keyDigest").scalar();
    }

    public boolean hasConfidentialValues() {
        return entries().anyMatch(entry -> confidential(entry.key()).isPresent());
    }

    /** The {@code spec} of the cert-manager Certificate that asks for it. */
    public Optional<Field> request() {
        return secret.read().get("request").asOptional();
    }

    private Stream<Field> entries() {
        return secret.read().get("values").entries().stream();
    }

    private static Optional<String> text(Field value) {
        return value.node() instanceof Scalar scalar && scalar.type() == Scalar.Type.STRING
                ? Optional.of(scalar.text())
                : Optional.empty();
    }

    private static boolean isCertificate(String text) {
        return text.stripLeading().startsWith("-----BEGIN CERTIFICATE-----");
    }
}

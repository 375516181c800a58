package dev.quorate.render.discover;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.parse.DocumentSplitter;
import dev.quorate.manifest.text.Digests;
import dev.quorate.model.value.GroupKind;
import dev.quorate.render.helm.HelmSource;
import dev.quorate.render.program.RenderException;
import dev.quorate.render.stage.Omission;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a ConfigMap or a Secret holds.
 *
 * @param encrypted the keys whose values SOPS hides, each with what stands in its place
 */
public record StoredValues(Map<String, String> plain, Map<String, String> encrypted) {
    public static StoredValues of(Manifest object) {
        Map<String, String> plain = new LinkedHashMap<>();
        Map<String, String> encrypted = new LinkedHashMap<>();
        for (String section : List.of("data", "stringData")) {
            boolean encoded = section.equals("data") && GroupKind.SECRET.isKindOf(object);
            object.read().get(section).scalars().forEach((key, value) -> {
                if (value.startsWith("ENC[") || (encoded && !value.matches("[A-Za-z0-9+/\\s]*+=?=?\\s*"))) {
                    encrypted.put(key, value);
                } else {
                    plain.put(key, encoded ? decoded(value, object) : value);
                }
            });
        }
        return new StoredValues(plain, encrypted);
    }

    /** Says that a key is not to be had. The clause changes with what is encrypted there, and gives none of it away. */
    public static Omission omission(String object, String key, Optional<StoredValues> found) {
        String state = found.map(it -> it.encrypted.get(key))
                .map(it -> "are encrypted (%.8s)".formatted(Digests.sha256(it.getBytes(UTF_8))))
                .orElse("were not found");
        return new Omission(
                Omission.Kind.VALUES,
                object + " " + key,
                "its values in the %s %s".formatted(object, state),
                "Keep all values but passwords in a ConfigMap or in the release, among the paths that you lint.");
    }

    /** Helm would quote what it cannot parse, and that may be a password. */
    public static HelmSource.Values asValues(String yaml, String object) {
        DocumentSplitter.of(SourceText.of("", yaml)).broken().stream()
                .findFirst()
                .ifPresent(broken -> {
                    throw new RenderException(
                            "line %d of its values in the %s is no YAML".formatted(broken.line(), object));
                });
        return new HelmSource.ValuesText(yaml);
    }

    private static String decoded(String value, Manifest secret) {
        try {
            return new String(Base64.getMimeDecoder().decode(value), UTF_8);
        } catch (IllegalArgumentException e) {
            throw new RenderException("the data of %s is not in Base64".formatted(secret));
        }
    }
}

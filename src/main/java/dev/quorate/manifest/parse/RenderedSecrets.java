package dev.quorate.manifest.parse;

import dev.quorate.manifest.Mapping;
import dev.quorate.manifest.Node;
import dev.quorate.manifest.Scalar;
import dev.quorate.manifest.Sequence;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.text.SecretLines;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values of the Secrets that a rendering gave. They show which lines of its sources are secret, whatever their keys are called. */
public final class RenderedSecrets {
    public static final RenderedSecrets NONE = new RenderedSecrets(Set.of());

    /** A shorter text is part of a longer one by chance too often. */
    private static final int SHORTEST_PART = 4;

    private static final Pattern KEY = Pattern.compile("[\\w./-]++[\"']?:(?=[\\s\"']|$)");
    private static final Pattern WORD = Pattern.compile("[^\\s,\"'{}\\[\\]]++");

    private final Set<String> values;

    private RenderedSecrets(Set<String> values) {
        this.values = values;
    }

    /** The texts are parsed again, since a loaded Secret keeps no password. */
    public static RenderedSecrets in(Stream<SourceText> texts) {
        return new RenderedSecrets(texts.filter(it -> SecretLines.mayBeIn(it.text()))
                .flatMap(it -> DocumentSplitter.of(it).parsed().stream())
                .flatMap(it -> valuesIn(it.root()))
                .map(String::strip)
                .filter(it -> !it.isEmpty())
                .collect(Collectors.toSet()));
    }

    /** Whether the line holds a value, or a word that a template may have put into one. */
    public boolean areOn(String line) {
        if (values.isEmpty()) {
            return false;
        }
        String given = KEY.matcher(line).replaceAll(" ");
        return values.stream().anyMatch(value -> value.length() >= SHORTEST_PART && given.contains(value))
                || WORD.matcher(given)
                        .results()
                        .map(MatchResult::group)
                        .anyMatch(word -> values.contains(word)
                                || (word.length() >= SHORTEST_PART
                                        && values.stream().anyMatch(value -> value.contains(word))));
    }

    private static Stream<String> valuesIn(@Nullable Node node) {
        if (!(node instanceof Mapping object)) {
            return Stream.empty();
        }
        if (object.get("items") instanceof Sequence items) {
            return items.items().stream().flatMap(RenderedSecrets::valuesIn);
        }
        return object.text("kind").equals("Secret")
                ? Stream.concat(
                        texts(object.get("stringData")),
                        texts(object.get("data")).flatMap(RenderedSecrets::withDecoded))
                : Stream.empty();
    }

    private static Stream<String> texts(@Nullable Node node) {
        return node instanceof Mapping mapping
                ? mapping.entries().stream()
                        .flatMap(it -> it.value() instanceof Scalar scalar ? Stream.of(scalar.text()) : Stream.empty())
                : Stream.empty();
    }

    private static Stream<String> withDecoded(String text) {
        try {
            return Stream.of(text, new String(Base64.getMimeDecoder().decode(text), StandardCharsets.UTF_8));
        } catch (IllegalArgumentException e) {
            return Stream.of(text);
        }
    }
}

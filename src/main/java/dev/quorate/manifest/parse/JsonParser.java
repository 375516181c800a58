package dev.quorate.manifest.parse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.quorate.manifest.Document;
import dev.quorate.manifest.Mapping;
import dev.quorate.manifest.Node;
import dev.quorate.manifest.Scalar;
import dev.quorate.manifest.Sequence;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.parse.SyntaxException.Kind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Builds the trees of JSON values that follow each other, as {@code kubectl get -o json} and {@code jq} print them. */
final class JsonParser {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(InputLimits.FILE_BYTES)
                    .build())
            .build();

    private final com.fasterxml.jackson.core.JsonParser tokens;
    private final int base;
    private final List<Document.Duplicate> duplicates = new ArrayList<>();

    private JsonParser(com.fasterxml.jackson.core.JsonParser tokens, int base) {
        this.tokens = tokens;
        this.base = base;
    }

    static List<Document> parse(SourceText source, int start, int end) {
        List<Document> documents = new ArrayList<>();
        char[] text = new char[end - start];
        source.text().getChars(start, end, text, 0);
        try (var tokens = FACTORY.createParser(text)) {
            JsonParser parser = new JsonParser(tokens, start);
            while (tokens.nextToken() != null) {
                parser.duplicates.clear();
                Node root = parser.value(0);
                documents.add(new Document(source, root.start(), root.end(), root, List.copyOf(parser.duplicates)));
            }
            return documents;
        } catch (JsonProcessingException e) {
            long offset =
                    e.getLocation() == null ? 0 : Math.max(0, e.getLocation().getCharOffset());
            String cause = e.getOriginalMessage().replaceAll("(?s) \\((start marker|for \\w+ starting) at .*", "");
            throw new SyntaxException(
                    Kind.MALFORMED, (int) Math.min(end, start + offset), "this is not valid JSON: " + cause);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Node value(int depth) throws IOException {
        int start = tokenStart();
        JsonToken token = tokens.currentToken();
        if (token.isStructStart()) {
            if (depth >= InputLimits.NESTING) {
                throw YamlParser.tooDeep(start);
            }
            return token == JsonToken.START_OBJECT ? object(start, depth + 1) : array(start, depth + 1);
        }
        String text = StringInterner.share(tokens.getText());
        if (token == JsonToken.VALUE_STRING) {
            int end = base + (int) tokens.currentLocation().getCharOffset();
            return new Scalar(Scalar.Type.STRING, text, start, end);
        }
        int end = start + text.length();
        if (!token.isNumeric()) {
            return new Scalar(token.isBoolean() ? Scalar.Type.BOOLEAN : Scalar.Type.NULL, text, start, end);
        }
        String number = ScalarResolver.number(text);
        if (number == null) {
            throw new SyntaxException(Kind.NOT_JSON, start, "this number is too large");
        }
        return new Scalar(Scalar.Type.NUMBER, StringInterner.share(number), start, end);
    }

    private Node object(int start, int depth) throws IOException {
        Mapping.Builder builder = new Mapping.Builder();
        while (tokens.nextToken() != JsonToken.END_OBJECT) {
            String key = tokens.currentName();
            int keyStart = tokenStart();
            tokens.nextToken();
            Mapping.Entry displaced = builder.put(new Mapping.Entry(key, keyStart, value(depth)));
            if (displaced != null) {
                duplicates.add(new Document.Duplicate(key, keyStart, displaced.keyStart()));
            }
        }
        return builder.build(true, start, tokenStart() + 1);
    }

    private Node array(int start, int depth) throws IOException {
        List<Node> items = new ArrayList<>();
        while (tokens.nextToken() != JsonToken.END_ARRAY) {
            items.add(value(depth));
        }
        return new Sequence(List.copyOf(items), true, start, tokenStart() + 1);
    }

    private int tokenStart() {
        return base + (int) tokens.currentTokenLocation().getCharOffset();
    }
}

package dev.quorate.manifest.parse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.input.TeeInputStream;

/** Tells whether a large file is worth parsing, in one pass and without holding it. */
public final class ObjectScanner {
    private static final String API_VERSION = "apiVersion";
    private static final Set<String> KEYS = Set.of(API_VERSION, "kind", "spec", "items");
    private static final JsonFactory JSON =
            JsonFactory.builder().disable(StreamReadFeature.AUTO_CLOSE_SOURCE).build();

    private ObjectScanner() {}

    /** False only if no document, and no item of a document that is a list, has the keys of an object. */
    public static boolean mayHoldObjects(InputStream in) throws IOException {
        YamlOutline yaml = new YamlOutline();
        try (var tokens = JSON.createParser(new TeeInputStream(in, yaml))) {
            Set<String> keys = new HashSet<>();
            for (JsonToken token = tokens.nextToken(); token != null && !isObject(keys); token = tokens.nextToken()) {
                if (token == JsonToken.START_OBJECT) {
                    keys.clear();
                } else if (token == JsonToken.FIELD_NAME) {
                    if (KEYS.contains(tokens.currentName())) {
                        keys.add(tokens.currentName());
                    }
                    tokens.nextToken();
                    tokens.skipChildren();
                }
            }
            return isObject(keys);
        } catch (JsonProcessingException | CharConversionException notJson) {
            in.transferTo(yaml);
            yaml.write('\n');
            return isObject(yaml.keys) || (yaml.flow && yaml.namesApiVersion);
        }
    }

    /** Two are enough, since an object that lacks its kind or its version must be reported. */
    private static boolean isObject(Set<String> keys) {
        return keys.size() > 1 && (keys.contains("kind") || keys.contains(API_VERSION));
    }

    /** Looks at the start of each line that is indented no further than those before it in its document. */
    private static final class YamlOutline extends OutputStream {
        private static final int LINE_START = 32;
        private static final Pattern KEY = Pattern.compile("[\"']?(\\w+)[\"']?\\s*:");

        private final Set<String> keys = new HashSet<>();
        private final StringBuilder line = new StringBuilder();
        private int indent;
        private int dashes;
        private int topIndent = Integer.MAX_VALUE;
        private int matched;

        /** Whether a document starts with a bracket, an anchor or a tag, so that its lines may not show its keys. */
        private boolean flow;

        private boolean namesApiVersion;

        /** Only ASCII counts, which makes every encoding of Unicode look alike. */
        @Override
        public void write(int next) {
            byte c = (byte) next;
            if (c <= 0) {
                return;
            }
            matched = c == API_VERSION.charAt(matched) ? matched + 1 : c == 'a' ? 1 : 0;
            if (matched == API_VERSION.length()) {
                namesApiVersion = true;
                matched = 0;
            }
            if (c == '\n' || c == '\r') {
                endLine();
            } else if (line.isEmpty() && (c == ' ' || c == '\t' || c == '-')) {
                dashes += c == '-' && dashes == indent ? 1 : 0;
                indent++;
            } else if (line.length() < LINE_START) {
                line.append((char) c);
            }
        }

        private void endLine() {
            if (dashes >= "---".length()) {
                topIndent = Integer.MAX_VALUE;
            } else if (!line.isEmpty() && line.charAt(0) != '#' && indent <= topIndent) {
                topIndent = indent;
                flow |= "{[&!".indexOf(line.charAt(0)) >= 0;
                Matcher key = KEY.matcher(line);
                if (key.lookingAt() && KEYS.contains(key.group(1))) {
                    keys.add(key.group(1));
                }
            }
            line.setLength(0);
            indent = 0;
            dashes = 0;
        }
    }
}

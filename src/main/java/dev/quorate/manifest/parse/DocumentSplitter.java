package dev.quorate.manifest.parse;

import dev.quorate.manifest.Document;
import dev.quorate.manifest.Node;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.UnreadablePart;
import dev.quorate.manifest.parse.SyntaxException.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Cuts a source into documents as kubectl does, before any parsing, so that a broken one hides no other. */
public final class DocumentSplitter {
    private static final String SEPARATOR = "---";

    record Failure(int start, int end, SyntaxException error) {
        UnreadablePart in(SourceText source) {
            return new UnreadablePart(source, start, end, error.offset(), error.reason());
        }
    }

    private final SourceText source;
    private final String text;
    private final boolean asKubectl;
    private final List<Document> parsed = new ArrayList<>();
    private final List<Failure> failures = new ArrayList<>();

    private final YamlParser.AliasBudget aliases = new YamlParser.AliasBudget();
    private boolean badSeparator;

    private DocumentSplitter(SourceText source, boolean asKubectl) {
        this.asKubectl = asKubectl;
        this.source = source;
        this.text = source.text();
    }

    /** The only document of a text that is known to be sound, such as one packaged with Quorate. */
    public static Document only(SourceText source) {
        DocumentSplitter documents = of(source);
        if (!documents.failures.isEmpty()) {
            throw documents.failures.get(0).error();
        }
        if (documents.parsed.size() != 1) {
            throw new SyntaxException(Kind.MALFORMED, 0, "this is not one document");
        }
        return documents.parsed.get(0);
    }

    /** The root of the first document that can be read. */
    public static Optional<Node> firstIn(String text) {
        return of(SourceText.of("", text)).parsed.stream().findFirst().map(Document::root);
    }

    public static DocumentSplitter of(SourceText source) {
        return new DocumentSplitter(source, true).split();
    }

    /** For a file that kubectl never reads, in which words such as {@code off} and {@code no} are not booleans. */
    public static DocumentSplitter ofSettings(SourceText source) {
        return new DocumentSplitter(source, false).split();
    }

    public List<Document> parsed() {
        return parsed;
    }

    public List<UnreadablePart> broken() {
        return failures.stream().map(failure -> failure.in(source)).toList();
    }

    List<Failure> failures() {
        return failures;
    }

    private DocumentSplitter split() {
        int start = 0;
        for (int at = text.indexOf(SEPARATOR); at >= 0; at = text.indexOf(SEPARATOR, at + SEPARATOR.length())) {
            // Files joined by `cat` keep their byte order marks.
            int lineStart = at > 0 && text.charAt(at - 1) == '\uFEFF' ? at - 1 : at;
            if (lineStart == 0 || isLineEnd(text.charAt(lineStart - 1))) {
                parse(start, Math.max(start, lineStart));
                start = afterSeparator(at);
            }
        }
        parse(start, text.length());
        return this;
    }

    private int afterSeparator(int at) {
        int lineEnd = at;
        while (lineEnd < text.length() && !isLineEnd(text.charAt(lineEnd))) {
            lineEnd++;
        }
        String rest = text.substring(at + SEPARATOR.length(), lineEnd).strip();
        if (!rest.isEmpty() && !rest.startsWith("#") && !badSeparator) {
            badSeparator = true;
            String cause = "kubectl allows nothing but a comment after ---";
            failures.add(new Failure(0, text.length(), new SyntaxException(Kind.NOT_JSON, at, cause)));
        }
        return Math.min(text.length(), lineEnd + (text.startsWith("\r\n", lineEnd) ? 2 : 1));
    }

    private static boolean isLineEnd(char c) {
        return c == '\n' || c == '\r';
    }

    private void parse(int start, int end) {
        int first = start;
        while (first < end && (Character.isWhitespace(text.charAt(first)) || text.charAt(first) == '\uFEFF')) {
            first++;
        }
        if (first == end || isDirectivesOnly(first, end)) {
            return;
        }
        try {
            boolean json = text.charAt(first) == '{' || text.charAt(first) == '[';
            Node plain = json || !asKubectl ? null : BlockYamlParser.parse(text, start, end);
            if (plain != null) {
                parsed.add(new Document(source, start, end, plain, List.of()));
                return;
            }
            parsed.addAll(
                    json
                            ? jsonOrYaml(start, first, end)
                            : List.of(YamlParser.parse(source, start, end, aliases, asKubectl)));
        } catch (SyntaxException e) {
            failures.add(new Failure(start, end, e));
        }
    }

    /** {@code %YAML 1.2} stands before the separator of the document it describes. */
    private boolean isDirectivesOnly(int first, int end) {
        return text.charAt(first) == '%'
                && text.substring(first, end).lines().allMatch(line -> line.isBlank() || line.matches("[%#].*"));
    }

    /** Braces may be JSON or YAML's flow style. If neither reads, quoted keys show which was meant. */
    private List<Document> jsonOrYaml(int start, int first, int end) {
        try {
            return JsonParser.parse(source, first, end);
        } catch (SyntaxException notJson) {
            if (notJson.kind() == Kind.OVER_LIMIT) {
                throw notJson;
            }
            try {
                return List.of(YamlParser.parse(source, start, end, aliases, asKubectl));
            } catch (SyntaxException notYaml) {
                boolean quotesKeys = text.substring(first + 1, notJson.offset() > first ? notJson.offset() : first + 1)
                        .contains("\"");
                // A zero byte shows another encoding, which only the second complaint says.
                throw quotesKeys && !text.startsWith("\0", notYaml.offset()) ? notJson : notYaml;
            }
        }
    }
}

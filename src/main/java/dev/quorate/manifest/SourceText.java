package dev.quorate.manifest;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The text of one file or stream. */
public final class SourceText {
    /** The path of what comes from a cluster. */
    public static final String NO_PATH = "";

    private final String name;
    private final String path;
    private final String text;
    private final Encoding encoding;
    private final boolean lossless;
    private final @Nullable Environment environment;
    private volatile int @Nullable [] lineStarts;

    /** Lines and columns count from one. */
    public record Position(int line, int column) {}

    private SourceText(
            String name,
            String path,
            String text,
            Encoding encoding,
            boolean lossless,
            @Nullable Environment environment) {
        this.environment = environment;
        this.name = name;
        this.path = path;
        this.text = text;
        this.encoding = encoding;
        this.lossless = lossless;
    }

    public static SourceText of(String name, String text) {
        return new SourceText(name, name, text, Encoding.PLAIN, true, null);
    }

    /** As in kubectl, a byte that the encoding does not allow becomes U+FFFD. */
    public static SourceText decode(String name, String path, byte[] bytes) {
        Encoding encoding = Encoding.of(bytes);
        String text = encoding.decode(bytes);
        boolean lossless = text.indexOf('\uFFFD') < 0 || Arrays.equals(encoding.encode(text), bytes);
        return new SourceText(name, path, text, encoding, lossless, null);
    }

    /** What reports call it. */
    public String name() {
        return name;
    }

    /** Where it stands among the inputs, with forward slashes. A file and its baseline have the same path. */
    public String path() {
        return path;
    }

    public String text() {
        return text;
    }

    public SourceText withText(String edited) {
        return new SourceText(name, path, edited, encoding, lossless, environment);
    }

    public SourceText renderedFor(Environment target) {
        return new SourceText(name, Environment.pathOf(target.key()), text, encoding, lossless, target);
    }

    /** Nothing unless a chart or an overlay gave this text. */
    public Optional<Environment> environment() {
        return Optional.ofNullable(environment);
    }

    public boolean hasByteOrderMark() {
        return encoding.marked();
    }

    /** Whether {@link #bytes} gives back what was read, byte for byte. */
    public boolean isLossless() {
        return lossless;
    }

    /** The text in the encoding that it came in. */
    public byte[] bytes() {
        return encoding.encode(text);
    }

    public Position position(int offset) {
        int[] starts = lineStarts();
        int found = Arrays.binarySearch(starts, offset);
        int line = found >= 0 ? found : -found - 2;
        return new Position(line + 1, offset - starts[line] + 1);
    }

    /** The line's text, without its end. */
    public String line(int number) {
        int[] starts = lineStarts();
        int start = starts[number - 1];
        int end = number < starts.length ? starts[number] : text.length();
        while (end > start && (text.charAt(end - 1) == '\n' || text.charAt(end - 1) == '\r')) {
            end--;
        }
        return text.substring(start, end);
    }

    public int startOf(int line) {
        return lineStarts()[line - 1];
    }

    public String lineAt(int offset) {
        return line(position(offset).line());
    }

    private int[] lineStarts() {
        int[] starts = lineStarts;
        if (starts == null) {
            IntStream.Builder found = IntStream.builder().add(0);
            for (int at = 0; at < text.length(); at++) {
                char c = text.charAt(at);
                if (c == '\n' || (c == '\r' && !text.startsWith("\n", at + 1))) {
                    found.add(at + 1);
                }
            }
            starts = found.build().toArray();
            lineStarts = starts;
        }
        return starts;
    }
}

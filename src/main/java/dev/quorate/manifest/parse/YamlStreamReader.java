package dev.quorate.manifest.parse;

import java.io.Reader;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * Feeds one document to snakeyaml's scanner. The stock reader counts code points, takes quadratic time on a long line
 * and leaves the scanner to refuse a tab between tokens, which kubectl accepts.
 */
final class YamlStreamReader extends StreamReader {
    private static final int[] NO_SNIPPET = {};

    private final String text;
    private final int start;
    private final int end;
    /** What the scanner sees. Content is cut from the text itself, so a tab inside a value stays a tab. */
    private final char[] view;

    private int at;
    private int line;
    private int column;

    YamlStreamReader(String text, int start, int end) {
        super(Reader.nullReader());
        this.text = text;
        this.start = start;
        this.end = end;
        // kubectl ends the last line, which gives a final block scalar its line break.
        boolean unended = end > start && text.charAt(end - 1) != '\n';
        this.view = new char[end - start + (unended ? 1 : 0)];
        text.getChars(start, end, view, 0);
        if (unended) {
            view[view.length - 1] = '\n';
        }
        screen();
    }

    private void screen() {
        boolean indenting = true;
        for (int i = 0; i < view.length; i++) {
            char c = view[i];
            if (c == '\n' || c == '\r') {
                indenting = true;
            } else if (c == '\t') {
                view[i] = indenting || view[i - 1] == '\\' ? '\t' : ' ';
            } else if (c != ' ') {
                indenting = false;
                if ((c < ' ' || c > '~') && !isPrintable(c) && !Character.isSurrogate(c)) {
                    String advice = c == 0 ? "; save the file as UTF-8, or as UTF-16 with a byte order mark" : "";
                    String cause = "the control character U+%04X is not allowed%s".formatted((int) c, advice);
                    throw new SyntaxException(SyntaxException.Kind.MALFORMED, start + i, cause);
                }
            }
        }
    }

    @Override
    public Mark getMark() {
        return new Mark("", Math.min(start + at, end), line, column, NO_SNIPPET, 0);
    }

    @Override
    public void forward(int length) {
        for (int i = 0; i < length && at < view.length; i++) {
            char c = view[at++];
            if (c == '\n' || c == '\u0085' || c == '\u2028' || c == '\u2029' || (c == '\r' && peek() != '\n')) {
                line++;
                column = 0;
            } else if (c != '\uFEFF') {
                column++;
            }
        }
    }

    @Override
    public int peek() {
        return at < view.length ? view[at] : 0;
    }

    @Override
    public int peek(int ahead) {
        return at + ahead < view.length ? view[at + ahead] : 0;
    }

    @Override
    public String prefix(int length) {
        return text.substring(Math.min(start + at, end), Math.min(start + at + length, end));
    }

    @Override
    public String prefixForward(int length) {
        String prefix = prefix(length);
        at += length;
        column += length;
        return prefix;
    }

    @Override
    public int getColumn() {
        return column;
    }

    @Override
    public int getIndex() {
        return at;
    }

    @Override
    public int getLine() {
        return line;
    }
}

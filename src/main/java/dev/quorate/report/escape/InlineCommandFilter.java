package dev.quorate.report.escape;

import java.io.IOException;
import java.io.Writer;

/** {@link PrintableText#withoutInlineCommands} for a text that is too long to hold. It leaves its target open. */
final class InlineCommandFilter extends Writer {
    /** As much of a command's mark as may come before the part that is escaped. */
    private static final int REMEMBERED = 2;

    private final Writer target;
    private String written = "";

    InlineCommandFilter(Writer target) {
        this.target = target;
    }

    @Override
    public void write(char[] characters, int offset, int length) throws IOException {
        String text = written + new String(characters, offset, length);
        target.write(PrintableText.withoutInlineCommands(text).substring(written.length()));
        written = text.substring(Math.max(0, text.length() - REMEMBERED));
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
}

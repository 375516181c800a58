package dev.quorate.report;

/** Keeps a manifest's text from steering a terminal. */
public final class Printable {
    private Printable() {}

    /** The text on one line, with each control character spelt out. */
    public static String line(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        text.codePoints().forEach(c -> {
            if (isControl(c)) {
                safe.append(c == '\n' ? "\\n" : "\\u%04X".formatted(c));
            } else {
                safe.appendCodePoint(c);
            }
        });
        // GitHub's runner takes this for a command, wherever it stands in a line.
        return safe.toString().replace("##[", "##\\u005B");
    }

    /** Format characters count too, since some reverse the direction of what follows. */
    private static boolean isControl(int c) {
        int type = Character.getType(c);
        return type == Character.CONTROL
                || type == Character.FORMAT
                || type == Character.SURROGATE
                || c == 0xFFFE
                || c == 0xFFFF
                || type == Character.LINE_SEPARATOR
                || type == Character.PARAGRAPH_SEPARATOR;
    }
}

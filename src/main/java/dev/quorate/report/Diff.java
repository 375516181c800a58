package dev.quorate.report;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.quorate.manifest.Source;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** A unified diff of one file, which {@code git apply} takes. */
public final class Diff {
    private static final int CONTEXT_LINES = 3;

    private Diff() {}

    public static String between(String path, Source before, Source after, Palette palette) {
        List<String> old = lines(before);
        String name = Printable.line(path).replaceFirst("^/", "");
        List<String> diff = UnifiedDiffUtils.generateUnifiedDiff(
                "a/" + name, "b/" + name, old, DiffUtils.diff(old, lines(after)), CONTEXT_LINES);
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < diff.size(); i++) {
            String line = diff.get(i);
            boolean header = i < 2 || line.startsWith("@@");
            text.append(header ? palette.bold(line) + "\n" : content(line, palette));
        }
        return text.toString();
    }

    /** All but real control characters stay, or the diff would not apply. */
    private static String content(String line, Palette palette) {
        String end = line.endsWith("\r\n") ? "\r\n" : line.endsWith("\n") ? "\n" : "";
        String shown = line.substring(0, line.length() - end.length())
                .codePoints()
                .mapToObj(c -> c == '\t' || !Character.isISOControl(c)
                        ? Character.toString(c)
                        : Printable.line(Character.toString(c)))
                .collect(Collectors.joining());
        String painted =
                line.startsWith("+") ? palette.added(shown) : line.startsWith("-") ? palette.removed(shown) : shown;
        return painted + (end.isEmpty() ? "\n\\ No newline at end of file\n" : end);
    }

    /** Each with its end. */
    private static List<String> lines(Source source) {
        return Arrays.asList(((source.hasByteOrderMark() ? "\uFEFF" : "") + source.text()).split("(?<=\n)"));
    }
}

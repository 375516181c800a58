package dev.quorate.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.patch.Patch;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.text.SecretLines;
import dev.quorate.report.escape.PrintableText;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A unified diff of one file, which {@code git apply} takes. */
public final class UnifiedDiff {
    private static final int CONTEXT_LINES = 3;

    private UnifiedDiff() {}

    /** A line that a terminal or a pipeline would obey, or that may hold a secret, is left out of the context if any then remains. */
    public static String between(String path, SourceText before, SourceText after, Palette palette) {
        return painted(smallest(path, before, after), palette);
    }

    /** The same for a report that others read. Nothing if it cannot be made without a line that may hold a secret. */
    public static Optional<String> forOthers(String path, SourceText before, SourceText after) {
        return Optional.of(smallest(path, before, after))
                .filter(diff -> !tells(diff, SecretLines.of(before.text())))
                .map(diff -> painted(diff, new Palette(false)));
    }

    private static boolean tells(List<String> diff, Set<String> secret) {
        return diff.stream()
                .skip(2)
                .anyMatch(line ->
                        !line.startsWith("@@") && secret.contains(body(line).substring(1)));
    }

    private static List<String> smallest(String path, SourceText before, SourceText after) {
        List<String> old = lines(before);
        Patch<String> patch = DiffUtils.diff(old, lines(after));
        String name = path.replaceFirst("^/", "");
        Set<String> secret = SecretLines.of(before.text());
        List<List<String>> diffs = IntStream.iterate(CONTEXT_LINES, it -> it > 0, it -> it - 1)
                .mapToObj(context -> UnifiedDiffUtils.generateUnifiedDiff(
                        quoted("a/" + name), quoted("b/" + name), old, patch, context))
                .toList();
        List<List<String>> inert = diffs.stream()
                .filter(it -> it.stream()
                        .map(UnifiedDiff::body)
                        .allMatch(line -> shown(line).equals(line)))
                .toList();
        return inert.stream()
                .filter(it -> !tells(it, secret))
                .findFirst()
                .or(() -> inert.stream().reduce((wider, narrower) -> narrower))
                .orElse(diffs.get(0));
    }

    private static String painted(List<String> diff, Palette palette) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < diff.size(); i++) {
            String line = diff.get(i);
            boolean header = i < 2 || line.startsWith("@@");
            text.append(header ? palette.bold(line) + "\n" : content(line, palette));
        }
        return text.toString();
    }

    /** As Git quotes an unusual name. */
    private static String quoted(String name) {
        if (PrintableText.inline(name).equals(name)) {
            return name;
        }
        StringBuilder quoted = new StringBuilder("\"");
        for (byte b : name.getBytes(UTF_8)) {
            boolean plain = b >= ' ' && b <= '~' && "\"\\[".indexOf(b) < 0;
            quoted.append(plain ? Character.toString(b) : "\\%03o".formatted(Byte.toUnsignedInt(b)));
        }
        return quoted.append('"').toString();
    }

    private static String content(String line, Palette palette) {
        String end = line.substring(body(line).length());
        String shown = shown(body(line));
        String painted =
                line.startsWith("+") ? palette.added(shown) : line.startsWith("-") ? palette.removed(shown) : shown;
        return painted + (end.isEmpty() ? "\n\\ No newline at end of file\n" : end);
    }

    private static String body(String line) {
        return line.substring(0, line.length() - (line.endsWith("\r\n") ? 2 : line.endsWith("\n") ? 1 : 0));
    }

    /** All but commands and real control characters stay, since a diff with a changed line does not apply. */
    private static String shown(String line) {
        return PrintableText.withoutCommands(line.codePoints()
                .mapToObj(c -> c == '\t' || !Character.isISOControl(c)
                        ? Character.toString(c)
                        : PrintableText.inline(Character.toString(c)))
                .collect(Collectors.joining()));
    }

    /** Each with its end. */
    private static List<String> lines(SourceText source) {
        return Arrays.asList(((source.hasByteOrderMark() ? "\uFEFF" : "") + source.text()).split("(?<=\n)"));
    }
}

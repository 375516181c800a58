package dev.quorate.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.Patch;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.parse.DocumentSplitter;
import dev.quorate.manifest.parse.RenderedSecrets;
import dev.quorate.manifest.parse.SecretValues;
import dev.quorate.manifest.text.SecretLines;
import dev.quorate.report.escape.PrintableText;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** A unified diff of one file, which {@code git apply} takes. */
public final class UnifiedDiff {
    private static final int CONTEXT_LINES = 3;

    private UnifiedDiff() {}

    /**
     * A line that a terminal or a pipeline would obey, or that may hold a secret, is left out of the context if any then remains.
     * Nothing if it cannot be made without a Secret's value or a password.
     */
    public static Optional<String> between(
            String path, SourceText before, SourceText after, RenderedSecrets secrets, Palette palette) {
        return fitting(path, before, after, secrets, true).map(diff -> painted(diff, palette));
    }

    /** The same for a report that others read. Nothing if it cannot be made without a line that may hold a secret. */
    public static Optional<String> forOthers(
            String path, SourceText before, SourceText after, RenderedSecrets secrets) {
        return fitting(path, before, after, secrets, false).map(diff -> painted(diff, new Palette(false)));
    }

    private static Optional<List<String>> fitting(
            String path, SourceText before, SourceText after, RenderedSecrets secrets, boolean allowsDoubt) {
        List<String> old = lines(before);
        Patch<String> patch = DiffUtils.diff(old, lines(after));
        String name = path.replaceFirst("^/", "");
        Set<String> doubtful = SecretLines.of(before.text());
        int widest = widestContext(before, old, patch, secrets);
        List<String> diff = List.of();
        for (int context = widest; context > 0; context--) {
            diff = UnifiedDiffUtils.generateUnifiedDiff(quoted("a/" + name), quoted("b/" + name), old, patch, context);
            if (!tells(diff, doubtful)
                    && diff.stream()
                            .map(UnifiedDiff::body)
                            .allMatch(line -> shown(line).equals(line))) {
                return Optional.of(diff);
            }
        }
        return Optional.of(diff).filter(narrowest -> widest > 0 && (allowsDoubt || !tells(narrowest, doubtful)));
    }

    /** How many lines around each edit hold no secret. {@code git apply} needs at least one. */
    private static int widestContext(
            SourceText before, List<String> old, Patch<String> patch, RenderedSecrets secrets) {
        DocumentSplitter documents = DocumentSplitter.of(before);
        int[] starts = new int[old.size() + 1];
        starts[0] = before.hasByteOrderMark() ? -1 : 0;
        for (int line = 0; line < old.size(); line++) {
            starts[line + 1] = starts[line] + old.get(line).length();
        }
        int context = CONTEXT_LINES;
        for (AbstractDelta<String> delta : patch.getDeltas()) {
            for (; context > 0; context--) {
                int first = Math.max(0, delta.getSource().getPosition() - context);
                int end = Math.min(old.size(), delta.getSource().last() + 1 + context);
                if (old.subList(first, end).stream()
                                .noneMatch(line -> SecretLines.givesPassword(line) || secrets.areOn(line))
                        && !holdsSecret(documents, starts[first], starts[end])) {
                    break;
                }
            }
        }
        return context;
    }

    private static boolean holdsSecret(DocumentSplitter documents, int from, int to) {
        return documents.parsed().stream().anyMatch(it -> SecretValues.areBetween(it, from, to))
                || documents.broken().stream()
                        .anyMatch(it -> it.start() < to
                                && it.end() > from
                                && SecretLines.mayBeIn(it.source().text()));
    }

    private static boolean tells(List<String> diff, Set<String> secret) {
        return diff.stream()
                .skip(2)
                .anyMatch(line ->
                        !line.startsWith("@@") && secret.contains(body(line).substring(1)));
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

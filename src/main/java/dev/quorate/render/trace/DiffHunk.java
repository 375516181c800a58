package dev.quorate.render.trace;

import com.github.difflib.DiffUtils;
import dev.quorate.manifest.SourceText;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A run of changed lines in one file.
 *
 * @param first its first line, counted from 0
 * @param size 0 if lines were only removed
 */
public record DiffHunk(SourceText source, int first, int size, List<String> old) {
    private static final Pattern LEAD = Pattern.compile("[\\s-]*([^\\s:#{]+:\\s+(?=\\S))?");

    /** Comments and blank lines render to nothing. */
    public static List<DiffHunk> between(String before, SourceText after) {
        return DiffUtils.diff(before.lines().toList(), after.text().lines().toList()).getDeltas().stream()
                .filter(delta -> Stream.concat(
                                delta.getSource().getLines().stream(), delta.getTarget().getLines().stream())
                        .anyMatch(DiffHunk::hasContent))
                .map(delta -> new DiffHunk(
                        after,
                        delta.getTarget().getPosition(),
                        delta.getTarget().size(),
                        delta.getSource().getLines()))
                .toList();
    }

    private static boolean hasContent(String line) {
        return !line.isBlank() && !line.strip().startsWith("#");
    }

    /** Both the old and the new. */
    public Stream<String> lines() {
        return Stream.concat(old.stream(), IntStream.range(first, first + size).mapToObj(it -> source.line(it + 1)));
    }

    SourceText reverted() {
        List<String> lines = new ArrayList<>(source.text().lines().toList());
        lines.subList(first, first + size).clear();
        lines.addAll(first, old);
        return source.withText(String.join("\n", lines) + "\n");
    }

    /** Of the value on its first line that says something, or on the line above what was removed. */
    public int offset() {
        int line = 1
                + IntStream.range(first, first + size)
                        .filter(it -> hasContent(source.line(it + 1)))
                        .findFirst()
                        .orElse(Math.max(0, first - 1));
        Matcher lead = LEAD.matcher(source.line(line));
        return source.startOf(line) + (lead.lookingAt() ? lead.end() : 0);
    }
}

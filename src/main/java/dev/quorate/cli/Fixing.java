package dev.quorate.cli;

import dev.quorate.manifest.Source;
import dev.quorate.policy.Fixer;
import dev.quorate.policy.Verdict;
import dev.quorate.report.Diff;
import dev.quorate.report.Palette;
import dev.quorate.rule.Finding;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The fixes of one run, worked out in memory. */
final class Fixing {
    /** One fix can bring another finding to light, but never a long chain of them. */
    private static final int MOST_PASSES = 8;

    /** A file as it was read, and as the fixes leave it. */
    record Rewrite(Source original, Source edited) {}

    private final Map<String, Rewrite> rewrites = new LinkedHashMap<>();
    private final List<Finding> fixed = new ArrayList<>();
    private List<Finding> refused = List.of();
    private Verdict left;

    /** Judges again after each pass, so what is left is what a second run would find. */
    Fixing(Inputs inputs, Verdict first, boolean suggested) {
        left = first;
        Map<String, Source> edits = new HashMap<>();
        for (int pass = 0; pass < MOST_PASSES; pass++) {
            Fixer.Result result = Fixer.apply(left.findings(), suggested, source -> inputs.isEditable(source, edits));
            refused = result.refused();
            if (result.edited().isEmpty()) {
                break;
            }
            fixed.addAll(result.fixed());
            result.edited().forEach((from, to) -> {
                edits.put(from.path(), to);
                rewrites.merge(
                        from.path(),
                        new Rewrite(from, to),
                        (earlier, next) -> new Rewrite(earlier.original, next.edited));
            });
            left = inputs.judge(edits).verdict();
        }
    }

    Collection<Rewrite> rewrites() {
        return rewrites.values();
    }

    List<Finding> fixed() {
        return fixed;
    }

    List<Finding> refused() {
        return refused;
    }

    Verdict left() {
        return left;
    }

    String diff(Function<Source, String> paths, Palette palette) {
        return rewrites.values().stream()
                .map(it -> Diff.between(paths.apply(it.original), it.original, it.edited, palette))
                .collect(Collectors.joining());
    }
}

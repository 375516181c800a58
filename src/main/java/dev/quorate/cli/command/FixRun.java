package dev.quorate.cli.command;

import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.Verdict;
import dev.quorate.check.fix.Fixer;
import dev.quorate.cli.input.Inputs;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.parse.RenderedSecrets;
import dev.quorate.report.UnifiedDiff;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The fixes of one run, worked out in memory. One is kept only if judging its result shows that it mends. */
final class FixRun {
    /** One fix can bring another finding to light, but never a long chain of them. */
    private static final int MOST_PASSES = 8;

    /** For each object, so that a run ends soon however many of its fixes fail. */
    private static final int MOST_TRIALS = 16;

    /** A file as it was read, and as the fixes leave it. */
    record Rewrite(SourceText original, SourceText edited) {}

    /** What applying some of the fixes comes to. */
    private record Attempt(Map<String, Rewrite> rewrites, List<Finding> applied, List<Finding> refused, Verdict left) {}

    private final Inputs inputs;
    private final Verdict first;
    private final boolean suggested;
    private final List<Finding> harmful = new ArrayList<>();
    private final Attempt result;
    private final FixOutcome outcome;

    FixRun(Inputs inputs, Verdict first, boolean suggested) {
        this.inputs = inputs;
        this.first = first;
        this.suggested = suggested;
        Attempt all = attempt(Set.of());
        Set<ObjectId> unmended = outcomeOf(all).unmended();
        this.result = unmended.isEmpty() ? all : attempt(findHarmfulFixes(all, unmended));
        this.outcome = outcomeOf(result);
    }

    /** Tries the fixes of each unmended object one after the other, and gives those to leave out. */
    private Set<FixOutcome.Key> findHarmfulFixes(Attempt all, Set<ObjectId> unmended) {
        Set<Finding> applied = Collections.newSetFromMap(new IdentityHashMap<>());
        applied.addAll(all.applied);
        Map<ObjectId, List<Finding>> suspects = first.findings().stream()
                .filter(it ->
                        applied.contains(it) && unmended.contains(it.holder().id()))
                .collect(Collectors.groupingBy(it -> it.holder().id(), LinkedHashMap::new, Collectors.toList()));
        Set<FixOutcome.Key> leftOut = new HashSet<>();
        suspects.values().forEach(fixes -> fixes.forEach(it -> leftOut.add(FixOutcome.Key.of(it))));
        for (int round = 0; round < MOST_TRIALS; round++) {
            int next = round;
            List<Finding> tried = suspects.values().stream()
                    .filter(it -> next < it.size())
                    .map(it -> it.get(next))
                    .toList();
            if (tried.isEmpty()) {
                break;
            }
            tried.forEach(it -> leftOut.remove(FixOutcome.Key.of(it)));
            Set<ObjectId> failed = outcomeOf(attempt(leftOut)).unmended();
            tried.stream()
                    .filter(it -> failed.contains(it.holder().id()))
                    .forEach(it -> leftOut.add(FixOutcome.Key.of(it)));
        }
        suspects.values()
                .forEach(fixes -> fixes.stream()
                        .filter(it -> leftOut.contains(FixOutcome.Key.of(it)))
                        .forEach(harmful::add));
        return leftOut;
    }

    /** Judges again after each pass, so what is left is what a second run would find. */
    private Attempt attempt(Set<FixOutcome.Key> leftOut) {
        Map<String, Rewrite> rewrites = new LinkedHashMap<>();
        Map<String, SourceText> edits = new HashMap<>();
        Set<FixOutcome.Key> done = new HashSet<>(leftOut);
        List<Finding> applied = new ArrayList<>();
        List<Finding> refused = List.of();
        Verdict left = first;
        for (int pass = 0; pass < MOST_PASSES; pass++) {
            List<Finding> open = left.findings().stream()
                    .filter(it -> it.fix().isPresent() && !done.contains(FixOutcome.Key.of(it)))
                    .toList();
            Fixer.Result made = Fixer.apply(open, suggested, source -> inputs.isEditable(source, edits));
            refused = made.refused();
            if (made.edited().isEmpty()) {
                break;
            }
            applied.addAll(made.fixed());
            made.fixed().forEach(it -> done.add(FixOutcome.Key.of(it)));
            made.edited().forEach((from, to) -> {
                edits.put(from.path(), to);
                rewrites.merge(
                        from.path(),
                        new Rewrite(from, to),
                        (earlier, next) -> new Rewrite(earlier.original, next.edited));
            });
            left = inputs.judge(edits).verdict();
        }
        return new Attempt(rewrites, applied, refused, left);
    }

    private FixOutcome outcomeOf(Attempt attempt) {
        return new FixOutcome(first, attempt.applied, attempt.left);
    }

    Collection<Rewrite> rewrites() {
        return result.rewrites.values();
    }

    /** Those that are gone, with nothing new in their place. */
    List<Finding> fixed() {
        return result.applied.stream().filter(it -> !outcome.isEased(it)).toList();
    }

    /** Errors that are gone, and have left a warning. */
    List<Finding> eased() {
        return result.applied.stream().filter(outcome::isEased).toList();
    }

    /** Those whose fix would leave them, or bring one as grave. */
    List<Finding> harmful() {
        return harmful;
    }

    /** Those for which no small edit exists. */
    List<Finding> refused() {
        return result.refused;
    }

    Verdict remaining() {
        return result.left;
    }

    /** Without the files whose diff would show a secret. */
    String diffForOthers(Function<SourceText, String> paths) {
        RenderedSecrets secrets = secrets();
        return rewrites().stream()
                .flatMap(
                        it -> UnifiedDiff.forOthers(paths.apply(it.original), it.original, it.edited, secrets).stream())
                .collect(Collectors.joining());
    }

    RenderedSecrets secrets() {
        return inputs.secrets(rewrites().stream().collect(Collectors.toMap(it -> it.original.path(), Rewrite::edited)));
    }
}

package dev.quorate.report;

import static dev.quorate.check.rule.Phrases.count;

import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.finding.Verdict;
import dev.quorate.manifest.SourceText;
import dev.quorate.report.escape.PrintableText;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The closing lines of a run: what was found, what was looked at, and what was not. */
public final class RunSummary {
    private static final int MOST_NAMED = 5;

    private RunSummary() {}

    /** For a terminal or a log. */
    public static String of(Verdict verdict) {
        Verdict.Coverage coverage = verdict.coverage();
        List<Verdict.CheckedEnsemble> changed = coverage.checked().stream()
                .filter(it -> it.changed() && coverage.baseline())
                .toList();
        return named("Changed", changed, CoverageEntries::describe)
                + named(
                        "Not checked",
                        CoverageEntries.likeliestFirst(coverage.notChecked()),
                        it -> it.file().name() + (it.likelyEnsemble() ? " (likely an ensemble)" : ""))
                + staleWaivers(verdict)
                + counts(verdict);
    }

    static String staleWaivers(Verdict verdict) {
        return CoverageEntries.stale(verdict).stream()
                .map(it -> PrintableText.line("Stale waiver of " + CoverageEntries.describe(it, SourceText::name) + ". "
                                + it.remark())
                        + "\n")
                .collect(Collectors.joining());
    }

    /** Holds no text of the user's. */
    static String counts(Verdict verdict) {
        Verdict.Coverage coverage = verdict.coverage();
        StringBuilder text = new StringBuilder("%s. Checked %s among %s in %s.\n"
                .formatted(
                        findings(verdict),
                        count(coverage.ensembles(), "ensemble"),
                        count(coverage.objects(), "object"),
                        count(coverage.files(), "file")));
        Verdict.Renderings renderings = coverage.renderings();
        if (renderings.rendered() + renderings.unrendered() > 0) {
            text.append("Rendered %d of %s.\n"
                    .formatted(
                            renderings.rendered(),
                            count(renderings.rendered() + renderings.unrendered(), "environment")));
        }
        if (renderings.untouched() > 0) {
            text.append("Left out %s that the change does not reach.\n"
                    .formatted(count(renderings.untouched(), "environment")));
        }
        List<String> skipped = new ArrayList<>();
        if (coverage.skipped() > 0) {
            skipped.add(count(coverage.skipped(), "file") + " with no manifest");
        }
        if (coverage.templates() > 0) {
            skipped.add(count(coverage.templates(), "unrendered template"));
        }
        if (!skipped.isEmpty()) {
            text.append("Skipped ").append(String.join(" and ", skipped)).append(".\n");
        }
        if (coverage.unreadable() > 0) {
            text.append(count(coverage.unreadable(), "document")).append(" could not be read.\n");
        }
        if (!coverage.baseline()) {
            text.append(
                    "No baseline was given, so everything counts as new. To judge a change, pass --base or --before.\n");
        }
        return text.toString();
    }

    static String findings(Verdict verdict) {
        int waived = verdict.count(Finding.Status.WAIVED);
        return "%s, %s, %d info%s"
                .formatted(
                        count(verdict.count(Severity.ERROR), "error"),
                        count(verdict.count(Severity.WARNING), "warning"),
                        verdict.count(Severity.INFO),
                        waived > 0 ? " (" + waived + " waived)" : "");
    }

    private static <T> String named(String label, List<T> all, Function<T, String> name) {
        String some = all.stream().limit(MOST_NAMED).map(name).distinct().collect(Collectors.joining("; "));
        return all.isEmpty()
                ? ""
                : PrintableText.withoutCommands(PrintableText.inline(label + ": " + some
                                + (all.size() > MOST_NAMED ? "; and " + (all.size() - MOST_NAMED) + " more" : "")))
                        + ".\n";
    }
}

package dev.quorate.cli;

import static dev.quorate.rule.Phrases.count;

import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.Source;
import dev.quorate.policy.Fixer;
import dev.quorate.policy.Verdict;
import dev.quorate.report.Diff;
import dev.quorate.report.Palette;
import dev.quorate.report.Printable;
import dev.quorate.report.TextReport;
import dev.quorate.rule.Finding;
import dev.quorate.source.Rewriter;
import dev.quorate.source.SourceException;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "fix", description = "Edit manifests to mend what can be mended, and report what is left.")
final class FixCommand implements Callable<Integer> {
    /** One fix can bring another finding to light, but never a long chain of them. */
    private static final int MOST_PASSES = 8;

    /** A file as it was read, and as the fixes so far leave it. */
    private record Rewrite(Source original, Source edited) {}

    @Mixin
    final InputOptions input = new InputOptions();

    @Option(names = "--diff", description = "Print the edits as a diff, and write nothing.")
    boolean diff;

    @Option(names = "--suggested", description = "Also apply the fixes that guess at what was meant.")
    boolean suggested;

    private final Terminal terminal;
    private final Map<String, Rewrite> rewrites = new LinkedHashMap<>();
    private final List<Finding> fixed = new ArrayList<>();
    private List<Finding> refused = List.of();

    FixCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        if (input.paths.contains(Inputs.STANDARD_INPUT)) {
            throw new SourceException("fix edits files, and cannot edit standard input");
        }
        Verdict left;
        try (ProgressLine progress = new ProgressLine(terminal)) {
            left = fixInMemory(new Inputs(input, terminal, progress));
        }
        if (diff) {
            rewrites.values()
                    .forEach(it -> terminal.out().print(Diff.between(it.original, it.edited, terminal.palette())));
            terminal.out().flush();
        } else if (!write()) {
            return Exit.TROUBLE;
        }
        // With --diff, standard output holds nothing but the patch.
        PrintWriter out = diff ? terminal.err() : terminal.out();
        describe(out);
        new TextReport(diff ? new Palette(false) : terminal.palette()).write(left, out);
        return Exit.of(left, Exit.Threshold.ERROR);
    }

    /** Checks again after each pass, so what is reported as left is what a second run would find. */
    private Verdict fixInMemory(Inputs inputs) {
        List<ManifestFile> files = new ArrayList<>(inputs.files());
        Verdict verdict = inputs.check(files);
        for (int pass = 0; pass < MOST_PASSES; pass++) {
            Set<Source> editable = files.stream()
                    .flatMap(file -> file.manifests().stream())
                    .map(Manifest::source)
                    .collect(Collectors.toSet());
            Fixer.Result result = Fixer.apply(verdict.findings(), suggested, editable);
            refused = result.refused();
            if (result.edited().isEmpty()) {
                break;
            }
            fixed.addAll(result.fixed());
            result.edited()
                    .forEach((from, to) -> rewrites.merge(
                            from.path(),
                            new Rewrite(from, to),
                            (first, next) -> new Rewrite(first.original, next.edited)));
            files.replaceAll(file -> {
                Rewrite rewrite = rewrites.get(file.path());
                return rewrite == null ? file : inputs.loader().parse(rewrite.edited);
            });
            verdict = inputs.check(files);
        }
        return verdict;
    }

    /** One file that cannot be written does not hold back the others. */
    private boolean write() {
        int failures = 0;
        for (Rewrite rewrite : rewrites.values()) {
            try {
                Rewriter.replace(rewrite.original, rewrite.edited);
            } catch (SourceException e) {
                terminal.complain(String.valueOf(e.getMessage()));
                failures++;
            }
        }
        if (failures > 0) {
            terminal.complain("fixed %d of %s".formatted(rewrites.size() - failures, count(rewrites.size(), "file")));
        }
        return failures == 0;
    }

    private void describe(PrintWriter out) {
        for (Finding finding : fixed) {
            String what = Printable.line(finding.fix().orElseThrow().description());
            out.print("%s  %s  %s  %s.\n"
                    .formatted(TextReport.placeOf(finding), diff ? "would fix" : "fixed", finding.rule(), what));
        }
        for (Finding finding : refused) {
            out.print(
                    "%s  not fixed  %s  No small edit does only this; a shared anchor is the usual cause. Make it by hand.\n"
                            .formatted(TextReport.placeOf(finding), finding.rule()));
        }
        out.print("%s %s in %s.\n\n"
                .formatted(
                        diff ? "Would fix" : "Fixed", count(fixed.size(), "finding"), count(rewrites.size(), "file")));
    }
}

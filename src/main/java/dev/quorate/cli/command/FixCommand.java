package dev.quorate.cli.command;

import static dev.quorate.check.rule.Phrases.count;

import dev.quorate.check.finding.Finding;
import dev.quorate.check.fix.Fixer;
import dev.quorate.cli.input.InputOptions;
import dev.quorate.cli.input.Inputs;
import dev.quorate.cli.io.ExitCode;
import dev.quorate.cli.io.ProgressLine;
import dev.quorate.cli.io.Terminal;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.parse.RenderedSecrets;
import dev.quorate.report.Palette;
import dev.quorate.report.TextReport;
import dev.quorate.report.UnifiedDiff;
import dev.quorate.report.escape.PrintableText;
import dev.quorate.source.AtomicFileWriter;
import dev.quorate.source.SourceException;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Collection;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "fix", description = "Edit manifests to mend what can be mended, and report what is left.")
public final class FixCommand implements Callable<Integer> {
    @Mixin
    final InputOptions input = new InputOptions();

    @Option(names = "--diff", description = "Print the edits as a diff, and write nothing.")
    boolean diff;

    @Option(names = "--suggested", description = "Also apply the fixes that guess at what was meant.")
    boolean suggested;

    private final Terminal terminal;

    public FixCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        if (input.surveys()) {
            throw new SourceException("fix edits files, so --live needs a path");
        }
        if (input.paths.contains(Inputs.STANDARD_INPUT)) {
            throw new SourceException("fix edits files, and cannot edit standard input");
        }
        FixRun fixing;
        try (ProgressLine progress = new ProgressLine(terminal)) {
            Inputs inputs = new Inputs(input, terminal, progress);
            fixing = new FixRun(inputs, inputs.judge().verdict(), suggested);
        }
        if (diff) {
            RenderedSecrets secrets = fixing.secrets();
            fixing.rewrites().forEach(it -> printDiff(it, secrets));
        } else if (!write(fixing.rewrites())) {
            return ExitCode.TROUBLE;
        }
        // With --diff, standard output holds nothing but the patch.
        PrintWriter out = diff ? terminal.err() : terminal.out();
        describe(fixing, out);
        new TextReport(diff ? new Palette(false) : terminal.palette()).write(fixing.remaining(), out);
        return ExitCode.of(fixing.remaining(), ExitCode.Threshold.ERROR);
    }

    private void printDiff(FixRun.Rewrite rewrite, RenderedSecrets secrets) {
        String name = rewrite.original().name();
        UnifiedDiff.between(name, rewrite.original(), rewrite.edited(), secrets, terminal.palette())
                .ifPresentOrElse(
                        terminal.out()::print,
                        () -> terminal.complain(
                                "the patch leaves out %s, since its diff would show a secret. Without --diff, fix edits it too"
                                        .formatted(PrintableText.path(name))));
        terminal.out().flush();
    }

    /** One file that cannot be written does not hold back the others. */
    private boolean write(Collection<FixRun.Rewrite> rewrites) {
        int failures = 0;
        for (FixRun.Rewrite rewrite : rewrites) {
            try {
                AtomicFileWriter.replace(rewrite.original(), rewrite.edited());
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

    private void describe(FixRun fixing, PrintWriter out) {
        for (Finding finding : fixing.fixed()) {
            out.print(line(finding, diff ? "would fix" : "fixed", descriptionOf(finding) + "."));
        }
        for (Finding finding : fixing.eased()) {
            out.print(
                    line(finding, diff ? "would ease" : "eased", descriptionOf(finding) + ", which leaves a warning."));
        }
        for (Finding finding : fixing.harmful()) {
            out.print(line(
                    finding,
                    "not fixed",
                    "The edit would leave this finding, or bring one as grave. Mend it by hand."));
        }
        for (Finding finding : fixing.refused()) {
            SourceText file = Fixer.editedDocument(finding).source();
            String reason = file.isLossless()
                    ? "No small edit does only this; a shared anchor is the usual cause. Make it by hand."
                    : "%s cannot be written back byte for byte, since line %d is not valid Unicode. Save it as UTF-8."
                            .formatted(
                                    PrintableText.inline(file.name()),
                                    file.position(file.text().indexOf('\uFFFD')).line());
            out.print(line(finding, "not fixed", reason));
        }
        out.print("%s %s in %s.\n\n"
                .formatted(
                        diff ? "Would fix" : "Fixed",
                        count(fixing.fixed().size(), "finding"),
                        count(fixing.rewrites().size(), "file")));
    }

    private static String line(Finding finding, String outcome, String detail) {
        return "%s  %s  %s  %s\n".formatted(TextReport.placeOf(finding), outcome, finding.rule(), detail);
    }

    private static String descriptionOf(Finding finding) {
        return PrintableText.line(finding.fix().orElseThrow().description());
    }
}

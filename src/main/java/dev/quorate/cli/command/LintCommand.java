package dev.quorate.cli.command;

import dev.quorate.check.finding.Verdict;
import dev.quorate.cli.input.CheckedChange;
import dev.quorate.cli.input.InputOptions;
import dev.quorate.cli.input.Inputs;
import dev.quorate.cli.io.ExitCode;
import dev.quorate.cli.io.FailureMessages;
import dev.quorate.cli.io.ProgressLine;
import dev.quorate.cli.io.ReportOptions;
import dev.quorate.cli.io.Terminal;
import dev.quorate.report.CoverageEntries;
import dev.quorate.report.GitHubReport;
import dev.quorate.report.GitLabReport;
import dev.quorate.report.JUnitReport;
import dev.quorate.report.JsonReport;
import dev.quorate.report.MarkdownReport;
import dev.quorate.report.Palette;
import dev.quorate.report.Report;
import dev.quorate.report.RunSummary;
import dev.quorate.report.SarifReport;
import dev.quorate.report.TextReport;
import dev.quorate.source.ManifestFinder;
import dev.quorate.source.SourceException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "lint",
        description = {"Say what a change would do to each quorum.", "A PATH of - reads standard input."})
public final class LintCommand implements Callable<Integer> {
    @Mixin
    public final InputOptions input = new InputOptions();

    @Mixin
    public final ReportOptions report = new ReportOptions();

    private final Terminal terminal;

    public LintCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        Inputs inputs;
        CheckedChange checked;
        try (ProgressLine progress = new ProgressLine(terminal)) {
            inputs = new Inputs(input, terminal, progress);
            report.files().forEach(file -> refuseToOverwrite(inputs, file));
            checked = inputs.judge();
        }
        Verdict verdict = checked.verdict();
        report.write(
                verdict,
                (kind, palette) -> report(kind, inputs, checked, palette),
                () -> RunSummary.of(verdict),
                terminal);
        // Whoever redirects the report must still learn why the exit code is 2.
        if (!terminal.outIsScreen() || report.output != null) {
            FailureMessages.ofUnreadable(verdict).forEach(terminal::complain);
        }
        return ExitCode.of(verdict, report.failOn);
    }

    private void refuseToOverwrite(Inputs inputs, String name) {
        if (Files.exists(terminal.workingDirectory().resolve(name))) {
            String path = ManifestFinder.toPosix(
                    ManifestFinder.Root.of(name, terminal.workingDirectory()).real());
            if (inputs.files().stream()
                    .anyMatch(file -> file.objects() > 0 && file.path().equals(path))) {
                throw new SourceException("the report would overwrite the manifest " + name);
            }
        }
    }

    private Report report(ReportOptions.Format kind, Inputs inputs, CheckedChange checked, Palette palette) {
        return switch (kind) {
            case TEXT -> new TextReport(palette);
            case JSON -> new JsonReport();
            case SARIF -> new SarifReport(inputs::inRepository, CoverageEntries::of);
            case JUNIT ->
                new JUnitReport(
                        inputs::inRepository,
                        finding -> ExitCode.fails(finding, report.failOn),
                        RunSummary.of(checked.verdict()));
            case GITHUB -> new GitHubReport(inputs::inRepository, RunSummary.of(checked.verdict()));
            case GITLAB -> new GitLabReport(inputs::inRepository);
            case MARKDOWN ->
                new MarkdownReport(
                        inputs::inRepository,
                        checked.transitions().get(),
                        new FixRun(inputs, checked.verdict(), true).diffForOthers(inputs::inRepository));
        };
    }
}

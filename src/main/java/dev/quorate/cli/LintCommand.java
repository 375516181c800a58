package dev.quorate.cli;

import dev.quorate.policy.Verdict;
import dev.quorate.report.JsonReport;
import dev.quorate.report.Palette;
import dev.quorate.report.Report;
import dev.quorate.report.Summary;
import dev.quorate.report.TextReport;
import dev.quorate.rule.Finding;
import dev.quorate.rule.Severity;
import dev.quorate.source.FileTree;
import dev.quorate.source.SourceException;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "lint",
        description = {"Say what a change would do to each quorum.", "A PATH of - reads standard input."})
final class LintCommand implements Callable<Integer> {
    enum Format {
        TEXT,
        JSON
    }

    @Mixin
    final InputOptions input = new InputOptions();

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default) or json.")
    Format format = Format.TEXT;

    @Option(
            names = "--output",
            paramLabel = "FILE",
            description = "Write the report there instead of to standard output.")
    @Nullable
    String output;

    @Option(
            names = "--fail-on",
            paramLabel = "LEVEL",
            description = "Exit 1 on: error (the default), warning or never.")
    Exit.Threshold failOn = Exit.Threshold.ERROR;

    private final Terminal terminal;

    LintCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        Verdict verdict;
        try (ProgressLine progress = new ProgressLine(terminal)) {
            Inputs inputs = new Inputs(input, terminal, progress);
            refuseToOverwrite(inputs);
            verdict = inputs.check(inputs.files());
        }
        if (output == null || output.equals(Inputs.STANDARD_INPUT)) {
            report(terminal.palette()).write(verdict, terminal.out());
            terminal.out().flush();
        } else {
            try (Writer file =
                    Files.newBufferedWriter(terminal.workingDirectory().resolve(output))) {
                report(new Palette(false)).write(verdict, file);
            } catch (IOException e) {
                throw new SourceException("cannot write " + output, e);
            }
            terminal.err().print(Summary.of(verdict));
        }
        // Whoever redirects the report must still learn why the exit code is 2.
        if (!terminal.outIsScreen() || output != null) {
            complainOfUnreadable(verdict);
        }
        return Exit.of(verdict, failOn);
    }

    private void refuseToOverwrite(Inputs inputs) {
        if (output != null && Files.exists(terminal.workingDirectory().resolve(output))) {
            String path = FileTree.slashed(
                    FileTree.Root.of(output, terminal.workingDirectory()).real());
            if (inputs.files().stream()
                    .anyMatch(file -> file.objects() > 0 && file.path().equals(path))) {
                throw new SourceException("--output would overwrite the manifest " + output);
            }
        }
    }

    private void complainOfUnreadable(Verdict verdict) {
        for (Finding finding : verdict.findings()) {
            if (finding.object().isEmpty() && finding.severity() == Severity.ERROR) {
                terminal.complain(TextReport.placeOf(finding) + ": " + finding.message());
            }
        }
    }

    private Report report(Palette palette) {
        return switch (format) {
            case TEXT -> new TextReport(palette);
            case JSON -> new JsonReport();
        };
    }
}

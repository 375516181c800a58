package dev.quorate.cli.io;

import dev.quorate.check.finding.Verdict;
import dev.quorate.report.Palette;
import dev.quorate.report.Report;
import dev.quorate.source.SourceException;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which reports to write where, and which findings fail the run. */
public final class ReportOptions {
    public enum Format {
        TEXT,
        JSON,
        SARIF,
        JUNIT,
        GITHUB,
        GITLAB,
        MARKDOWN
    }

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "text (the default), json, sarif, junit, github, gitlab or markdown.")
    public Format format = Format.TEXT;

    @Option(
            names = "--output",
            paramLabel = "FILE",
            description = "Write the report there instead of to standard output.")
    public @Nullable String output;

    @Option(names = "--report", paramLabel = "FORMAT=FILE", description = "Also write this report. Repeatable.")
    public Map<Format, String> reports = new LinkedHashMap<>();

    @Option(
            names = "--fail-on",
            paramLabel = "LEVEL",
            description = "Exit 1 on: error (the default), warning or never.")
    public ExitCode.Threshold failOn = ExitCode.Threshold.ERROR;

    public Stream<String> files() {
        return Stream.concat(Stream.ofNullable(output), reports.values().stream());
    }

    /** The summary goes to standard error if the report goes to a file. */
    public void write(
            Verdict verdict, BiFunction<Format, Palette, Report> formats, Supplier<String> summary, Terminal terminal)
            throws IOException {
        reports.forEach((kind, file) -> save(formats.apply(kind, new Palette(false)), verdict, file, terminal));
        if (output == null || output.equals("-")) {
            formats.apply(format, terminal.palette()).write(verdict, terminal.out());
            terminal.out().flush();
        } else {
            save(formats.apply(format, new Palette(false)), verdict, output, terminal);
            terminal.err().print(summary.get());
        }
    }

    private static void save(Report report, Verdict verdict, String name, Terminal terminal) {
        try (Writer file = Files.newBufferedWriter(terminal.workingDirectory().resolve(name))) {
            report.write(verdict, file);
        } catch (IOException e) {
            throw new SourceException("cannot write " + name, e);
        }
    }
}

package dev.quorate.report;

import dev.quorate.check.finding.Severity;
import dev.quorate.check.finding.Verdict;
import dev.quorate.manifest.SourceText;
import dev.quorate.report.escape.MarkdownText;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A scan for an issue or a job's summary: how each ensemble stands, and then the findings. */
public record ScanMarkdownReport(ScanResult scan) implements Report {
    private static final String COMMAND = "scan";

    @Override
    public void write(Verdict verdict, Writer out) throws IOException {
        out.append("<!-- quorate -->\n## Quorate: ").append(headline(verdict)).append("\n\n");
        if (verdict.coverage().ensembles() > 0) {
            List<String> rows = new ArrayList<>(scan.table().stream()
                    .map(row -> row.stream().map(MarkdownText::text).collect(Collectors.joining(" | ", "| ", " |\n")))
                    .toList());
            rows.add(1, "|---|---|---|---|\n");
            out.append(MarkdownReport.bounded(rows, COMMAND)).append('\n');
        }
        out.append(MarkdownReport.bounded(
                ReportEntry.of(verdict, SourceText::name).stream()
                        .map(MarkdownReport::paragraphs)
                        .toList(),
                COMMAND));
        out.append(scan.summary());
    }

    private static String headline(Verdict verdict) {
        if (verdict.count(Severity.ERROR) > 0) {
            return "the scan found errors";
        }
        return verdict.count(Severity.WARNING) > 0
                ? "the scan needs a look"
                : verdict.coverage().notChecked().isEmpty() ? "no problem" : "not all was checked";
    }
}

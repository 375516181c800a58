package dev.quorate.report;

import dev.quorate.check.finding.Verdict;
import dev.quorate.manifest.SourceText;
import dev.quorate.report.escape.PrintableText;
import java.io.IOException;
import java.io.Writer;
import java.util.function.Function;

/** The workflow commands that annotate a pull request. */
public record GitHubReport(Function<SourceText, String> paths, String summary) implements Report {
    @Override
    public void write(Verdict verdict, Writer out) throws IOException {
        for (ReportEntry entry : ReportEntry.of(verdict, paths)) {
            out.append("::%s file=%s,line=%d,endLine=%d,col=%d,endColumn=%d,title=%s::%s\n"
                    .formatted(
                            entry.level("error", "warning", "notice"),
                            property(entry.path()),
                            entry.start().line(),
                            entry.start().line(),
                            entry.start().column(),
                            entry.endColumn(),
                            property(entry.finding().rule()),
                            data(String.join("\n", entry.sentences()))));
        }
        out.append(summary);
    }

    private static String data(String text) {
        return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A");
    }

    private static String property(String text) {
        return data(PrintableText.inline(text)).replace(":", "%3A").replace(",", "%2C");
    }
}

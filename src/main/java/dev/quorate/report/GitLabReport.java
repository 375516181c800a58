package dev.quorate.report;

import dev.quorate.manifest.Source;
import dev.quorate.policy.Verdict;
import java.io.IOException;
import java.io.Writer;
import java.util.Map;
import java.util.function.Function;

/** A Code Quality report. */
public record GitLabReport(Function<Source, String> paths) implements Report {
    @Override
    public void write(Verdict verdict, Writer out) throws IOException {
        Json.writeTree(
                out,
                Entry.of(verdict, paths).stream()
                        .map(entry -> Map.of(
                                "description", String.join(" ", entry.sentences()),
                                "check_name", entry.finding().rule(),
                                "fingerprint", entry.fingerprint(),
                                "severity", entry.level("critical", "minor", "info"),
                                "location",
                                        Map.of(
                                                "path",
                                                entry.path(),
                                                "lines",
                                                Map.of("begin", entry.start().line()))))
                        .toList());
    }
}

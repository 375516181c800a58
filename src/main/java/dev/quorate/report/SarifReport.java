package dev.quorate.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.Verdict;
import dev.quorate.check.rule.Rule;
import dev.quorate.check.rule.catalogue.RuleCatalogue;
import dev.quorate.manifest.SourceText;
import dev.quorate.model.profile.PackagedFiles;
import dev.quorate.report.escape.JsonText;
import java.io.IOException;
import java.io.Writer;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** SARIF 2.1.0, with all that GitHub's code scanning requires. */
public record SarifReport(
        Function<SourceText, String> paths, Function<Verdict.CheckedEnsemble, Map<String, Object>> entries)
        implements Report {
    @Override
    public void write(Verdict verdict, Writer out) throws IOException {
        List<String> ids = Stream.concat(
                        RuleCatalogue.ids().stream(),
                        verdict.findings().stream().map(Finding::rule))
                .distinct()
                .toList();
        Map<String, Object> driver = Map.of(
                "name",
                "Quorate",
                "version",
                PackagedFiles.text("version.txt").strip(),
                "rules",
                ids.stream().map(SarifReport::rule).toList());
        // Code scanning ignores suppressions, and would open an alert for each waived finding among the results.
        Map<Boolean, List<Map<String, Object>>> byWaiver = ReportEntry.of(verdict, paths).stream()
                .collect(Collectors.partitioningBy(
                        entry -> entry.finding().status() == Finding.Status.WAIVED,
                        Collectors.mapping(entry -> result(entry, ids), Collectors.toList())));
        JsonText.writeTree(
                out,
                Map.of(
                        "$schema", "https://json.schemastore.org/sarif-2.1.0.json",
                        "version", "2.1.0",
                        "runs",
                                List.of(Map.of(
                                        "tool",
                                        Map.of("driver", driver),
                                        "columnKind",
                                        "utf16CodeUnits",
                                        "invocations",
                                        List.of(Map.of(
                                                "executionSuccessful",
                                                verdict.coverage().unreadable() == 0)),
                                        "results",
                                        byWaiver.getOrDefault(false, List.of()),
                                        "properties",
                                        Map.of(
                                                "waived",
                                                byWaiver.getOrDefault(true, List.of()),
                                                "ensembles",
                                                verdict.coverage().checked().stream()
                                                        .map(entries)
                                                        .toList(),
                                                "notChecked",
                                                verdict.coverage().notChecked().stream()
                                                        .map(CoverageEntries::of)
                                                        .toList())))));
    }

    private static Map<String, Object> rule(String id) {
        String summary = RuleCatalogue.find(id).map(Rule::summary).orElse("The policy's own rule " + id + ".");
        String page = RuleCatalogue.find(id)
                .map(Rule::page)
                .orElse("Run `quorate explain " + id + "` beside the policy file.");
        return Map.of(
                "id", id,
                "shortDescription", Map.of("text", summary),
                "fullDescription", Map.of("text", summary),
                "help", Map.of("text", page, "markdown", page));
    }

    private static Map<String, Object> result(ReportEntry entry, List<String> ids) {
        Finding finding = entry.finding();
        Map<String, Integer> region = Map.of(
                "startLine",
                entry.start().line(),
                "startColumn",
                entry.start().column(),
                "endLine",
                entry.start().line(),
                "endColumn",
                entry.endColumn());
        // Brackets would start a link, and braces a placeholder.
        String text = String.join(" ", entry.sentences())
                .replaceAll("[\\\\\\[\\]]", "\\\\$0")
                .replaceAll("[{}]", "$0$0");
        Map<String, Object> result = new HashMap<>(Map.of(
                "ruleId", finding.rule(),
                "ruleIndex", ids.indexOf(finding.rule()),
                "level", entry.level("error", "warning", "note"),
                "message", Map.of("text", text),
                "locations",
                        List.of(Map.of(
                                "physicalLocation",
                                Map.of("artifactLocation", Map.of("uri", uri(entry.path())), "region", region))),
                // GitHub's upload works out primaryLocationLineHash, and warns of any other value under that key.
                "partialFingerprints", Map.of("quorate/v1", entry.fingerprint())));
        if (finding.status() == Finding.Status.WAIVED) {
            result.put(
                    "suppressions",
                    List.of(Map.of("kind", "external", "justification", String.join(" ", finding.notes()))));
        }
        return result;
    }

    private static String uri(String path) {
        return URLEncoder.encode(path, UTF_8).replace("+", "%20").replace("%2F", "/");
    }
}

package dev.quorate.report;

import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.Verdict;
import dev.quorate.report.escape.PrintableText;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** A scan for people: the findings under their ensembles, and then how each ensemble stands. */
public record ScanTextReport(Palette palette, ScanResult scan) implements Report {
    private static final String INDENT = "     ";

    @Override
    public void write(Verdict verdict, Writer out) throws IOException {
        Map<String, List<Finding>> byEnsemble = verdict.findings().stream()
                .sorted(Comparator.comparing(Finding::severity))
                .collect(Collectors.groupingBy(ScanTextReport::heading, LinkedHashMap::new, Collectors.toList()));
        for (Map.Entry<String, List<Finding>> ensemble : byEnsemble.entrySet()) {
            out.append(palette.bold(PrintableText.inline(ensemble.getKey()))).append('\n');
            for (Finding finding : ensemble.getValue()) {
                for (String line : lines(finding)) {
                    out.append(PrintableText.withoutCommands(line)).append('\n');
                }
            }
            out.append('\n');
        }
        if (verdict.coverage().ensembles() > 0) {
            List<List<String>> rows = new ArrayList<>(scan.table());
            rows.set(
                    0,
                    rows.get(0).stream().map(it -> it.toUpperCase(Locale.ROOT)).toList());
            out.append(TextTable.of(rows)).append('\n');
        }
        out.append(RunSummary.staleWaivers(verdict)).append(scan.summary());
        out.append(verdict.findings().stream()
                .filter(it -> ReportEntry.objectOf(it).isPresent())
                .min(Comparator.comparing(Finding::severity))
                .map(it -> palette.faint("To read about a rule: quorate explain " + it.rule()) + "\n")
                .orElse(""));
    }

    private static String heading(Finding finding) {
        return ReportEntry.objectOf(finding).isEmpty()
                ? "Not checked"
                : finding.holder().toString();
    }

    /** No line of the object is quoted, since a live one may hold a password that no manifest does. */
    private List<String> lines(Finding finding) {
        String place = ReportEntry.objectOf(finding)
                .map(object -> "  " + finding.place().field()
                        + (object.id().equals(finding.holder().id()) ? "" : " of " + object)
                        + (finding.part().isEmpty() ? "" : ", " + finding.part()))
                .orElse("");
        List<String> lines = new ArrayList<>();
        lines.add("  " + palette.of(finding.severity(), finding.severity().label()) + "  " + finding.rule()
                + palette.faint(PrintableText.inline(place)));
        lines.add(INDENT + PrintableText.line(finding.message()));
        if (finding.status() == Finding.Status.OPEN) {
            lines.add(INDENT + PrintableText.line(finding.remedy()));
        }
        finding.notes().forEach(note -> lines.add(INDENT + PrintableText.line(note)));
        return lines;
    }
}

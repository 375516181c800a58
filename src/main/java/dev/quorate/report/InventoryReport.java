package dev.quorate.report;

import dev.quorate.check.finding.Verdict;
import dev.quorate.check.rule.Phrases;
import dev.quorate.manifest.SourceText;
import dev.quorate.report.escape.JsonText;
import dev.quorate.report.escape.PrintableText;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@code quorate list} prints: the ensembles, the waivers, and what could not be looked into. */
public record InventoryReport(boolean json) implements Report {
    private static final String UNKNOWN = "?";

    @Override
    public void write(Verdict verdict, Writer out) throws IOException {
        if (json) {
            JsonText.write(out, generator -> {
                generator.writeStartObject();
                new JsonReport().coverage(verdict, generator);
                generator.writeEndObject();
            });
            return;
        }
        Verdict.Coverage coverage = verdict.coverage();
        if (!coverage.checked().isEmpty()) {
            out.append(TextTable.of(Stream.concat(
                                    Stream.of(List.of("ENSEMBLE", "ENGINE", "VOTERS", "FAILURES SURVIVED", "WHERE")),
                                    coverage.checked().stream().map(InventoryReport::row))
                            .toList()))
                    .append('\n');
        }
        out.append(section(
                "Waivers:",
                coverage.waivers().stream()
                        .map(it -> List.of(
                                CoverageEntries.describe(it, SourceText::name)
                                        + it.until()
                                                .map(day -> ", until " + day)
                                                .orElse(""),
                                (it.remark() + " Reason: " + it.reason()).strip()))
                        .toList()));
        out.append(section(
                "Not checked:",
                CoverageEntries.likeliestFirst(coverage.notChecked()).stream()
                        .map(it -> List.of(
                                it.file().name() + (it.likelyEnsemble() ? " (likely an ensemble)" : ""), it.reason()))
                        .toList()));
        out.append("%s, %s, %s not checked.\n"
                .formatted(
                        Phrases.count(coverage.ensembles(), "ensemble"),
                        Phrases.count(coverage.waivers().size(), "waiver"),
                        Phrases.count(coverage.notChecked().size(), "part")));
    }

    private static List<String> row(Verdict.CheckedEnsemble ensemble) {
        return List.of(
                ensemble.object() + (ensemble.part().isEmpty() ? "" : ", " + ensemble.part()),
                ensemble.engine().id(),
                number(ensemble.voters()),
                number(ensemble.failuresSurvived()),
                ensemble.environment().orElse(ensemble.object().source().name()));
    }

    private static String number(OptionalInt number) {
        return number.isPresent() ? String.valueOf(number.getAsInt()) : UNKNOWN;
    }

    /** Each entry is a heading, and a sentence below it. */
    private static String section(String title, List<List<String>> entries) {
        return entries.isEmpty()
                ? ""
                : entries.stream()
                        .map(it ->
                                "  " + PrintableText.line(it.get(0)) + "\n     " + PrintableText.line(it.get(1)) + "\n")
                        .collect(Collectors.joining("", title + "\n", "\n"));
    }
}

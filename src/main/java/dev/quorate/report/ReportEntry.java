package dev.quorate.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.finding.Verdict;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.text.Digests;
import dev.quorate.report.escape.PrintableText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A finding as the formats for other tools need it.
 *
 * @param path from the top of the repository
 * @param fingerprint the same from run to run, wherever its line moves to
 */
record ReportEntry(Finding finding, String path, SourceText.Position start, int endColumn, String fingerprint) {
    private static final Pattern WORD = Pattern.compile("[^\\s,}\\]]+");

    /** Gravest first, since hosts show only so many. */
    static List<ReportEntry> of(Verdict verdict, Function<SourceText, String> paths) {
        Map<String, Integer> seen = new HashMap<>();
        List<ReportEntry> entries = new ArrayList<>();
        for (Finding finding : verdict.findings()) {
            Finding.Place place = finding.place();
            String path = paths.apply(place.source()).replaceFirst("^(\\./)+", "");
            String identity = String.join("\n", finding.rule(), path, subjectOf(finding), place.field());
            SourceText.Position start = place.position();
            Matcher word = WORD.matcher(place.source().text())
                    .region(place.offset(), place.source().text().length());
            int length = word.lookingAt() ? word.end() - word.start() : 1;
            entries.add(new ReportEntry(
                    finding,
                    path,
                    start,
                    start.column() + length,
                    Digests.sha256OfPieces(
                            List.of((identity + seen.merge(identity, 1, Integer::sum)).getBytes(UTF_8)))));
        }
        entries.sort(Comparator.comparing(it -> it.finding.severity()));
        return entries;
    }

    /** Such as {@code Cluster db/events, component keeper, in the overlay prod}; empty for a whole file. */
    static String subjectOf(Finding finding) {
        return Stream.of(
                        objectOf(finding).map(Manifest::toString).orElse(""),
                        finding.part(),
                        finding.rendering().map(it -> "in " + it.environment()).orElse(""))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(", "));
    }

    /** What only stands for a whole source has no kind, and is no object. */
    static Optional<Manifest> objectOf(Finding finding) {
        return finding.object().filter(it -> !it.id().kind().isEmpty());
    }

    /** Each is printable, and on one line. */
    List<String> sentences() {
        String subject = subjectOf(finding);
        List<String> sentences =
                new ArrayList<>(List.of((subject.isEmpty() ? "" : subject + ": ") + finding.message()));
        if (finding.status() != Finding.Status.WAIVED) {
            sentences.add(finding.status() == Finding.Status.OPEN ? finding.remedy() : TextReport.STANDING);
        }
        sentences.addAll(finding.notes());
        changeName(finding).ifPresent(sentences::add);
        return sentences.stream().map(PrintableText::line).toList();
    }

    /** For an error that a waiver would let through, unless a note has given the name. */
    static Optional<String> changeName(Finding finding) {
        return Optional.of(finding.change())
                .filter(name -> finding.severity() == Severity.ERROR
                        && !name.isEmpty()
                        && finding.notes().stream().noneMatch(it -> it.endsWith(" " + name + ".")))
                .map("A waiver for this change alone names it %s."::formatted);
    }

    String level(String error, String warning, String info) {
        return switch (finding.severity()) {
            case ERROR -> error;
            case WARNING -> warning;
            case INFO -> info;
        };
    }
}

package dev.quorate.report;

import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.Verdict;
import dev.quorate.manifest.SourceText;
import dev.quorate.report.escape.PrintableText;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;

/** The report for people. */
public record TextReport(Palette palette) implements Report {
    static final String STANDING = "This was so before the change, and does not block it.";

    private static final String INDENT = "   ";
    private static final int SHOWN_BEFORE = 80;
    private static final int SHOWN_AFTER = 60;

    @Override
    public void write(Verdict verdict, Writer out) throws IOException {
        for (Finding finding : verdict.findings()) {
            for (String line : lines(finding)) {
                out.append(PrintableText.withoutCommands(line)).append('\n');
            }
            out.append('\n');
        }
        out.append(RunSummary.of(verdict));
    }

    private List<String> lines(Finding finding) {
        List<String> lines = new ArrayList<>(List.of(heading(finding)));
        boolean open = finding.status() == Finding.Status.OPEN;
        if (open && finding.place().quotation().isPresent() && finding.object().equals(ReportEntry.objectOf(finding))) {
            lines.addAll(quotation(finding));
        }
        finding.rendering().filter(it -> open && !it.lines().isEmpty()).ifPresent(rendering -> {
            lines.add(INDENT + palette.faint("Rendered as:"));
            rendering.lines().forEach(line -> lines.add(INDENT + palette.faint("   | ") + shown(line)));
            if (!rendering.place().hint().isEmpty()) {
                lines.set(
                        lines.size() - 1,
                        lines.get(lines.size() - 1) + "  "
                                + palette.of(
                                        finding.severity(),
                                        "# "
                                                + PrintableText.line(
                                                        rendering.place().hint())));
            }
        });
        lines.add(INDENT + PrintableText.line(finding.message()));
        if (open) {
            lines.add(INDENT + PrintableText.line(finding.remedy()));
            finding.fix()
                    .map(fix ->
                            "Fix (quorate fix%s): %s.".formatted(fix.safe() ? "" : " --suggested", fix.description()))
                    .ifPresent(text -> lines.add(INDENT + palette.faint(PrintableText.line(text))));
        } else if (finding.status() == Finding.Status.STANDING) {
            lines.add(INDENT + palette.faint(STANDING));
        }
        finding.notes().forEach(note -> lines.add(INDENT + PrintableText.line(note)));
        ReportEntry.changeName(finding).ifPresent(it -> lines.add(INDENT + palette.faint(it)));
        return lines;
    }

    private String heading(Finding finding) {
        String subject = ("  " + ReportEntry.subjectOf(finding)).stripTrailing();
        return palette.bold(placeOf(finding)) + "  "
                + palette.of(finding.severity(), finding.severity().label()) + "  " + finding.rule()
                + PrintableText.inline(subject);
    }

    /** As editors and terminals link it. */
    public static String placeOf(Finding finding) {
        SourceText.Position position = finding.place().position();
        return PrintableText.path(finding.place().source().name()) + ":" + position.line() + ":" + position.column();
    }

    /** The line, cut down if it is a long one such as minified JSON, and a mark under the column. */
    private List<String> quotation(Finding finding) {
        SourceText.Position position = finding.place().position();
        String line = finding.place().source().line(position.line());
        int column = Math.min(position.column() - 1, line.length());
        int from = Math.max(0, column - SHOWN_BEFORE);
        int to = Math.min(line.length(), column + SHOWN_AFTER);
        String before = (from > 0 ? "..." : "") + shown(line.substring(from, column));
        String after = shown(line.substring(column, to)) + (to < line.length() ? "..." : "");
        String number = String.valueOf(position.line());
        String mark = ("^ " + PrintableText.inline(finding.place().hint())).strip();
        return List.of(
                (INDENT + palette.faint(number + " |") + " " + before + after).stripTrailing(),
                INDENT
                        + palette.faint(" ".repeat(number.length()) + " |")
                        + " ".repeat(before.length() + 1)
                        + palette.of(finding.severity(), mark));
    }

    private static String shown(String text) {
        return PrintableText.inline(text.replace('\t', ' '));
    }
}

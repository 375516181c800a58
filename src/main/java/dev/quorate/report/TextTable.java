package dev.quorate.report;

import dev.quorate.report.escape.PrintableText;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Rows in aligned columns, in which users' text stays text. */
public final class TextTable {
    private TextTable() {}

    public static String of(List<List<String>> rows) {
        int[] widths = IntStream.range(0, rows.get(0).size())
                .map(column -> rows.stream()
                        .mapToInt(row -> PrintableText.line(row.get(column)).length())
                        .max()
                        .orElse(0))
                .toArray();
        return rows.stream()
                .map(row -> IntStream.range(0, widths.length)
                                .mapToObj(column ->
                                        ("%-" + widths[column] + "s").formatted(PrintableText.line(row.get(column))))
                                .collect(Collectors.joining("  "))
                                .stripTrailing()
                        + "\n")
                .collect(Collectors.joining());
    }
}

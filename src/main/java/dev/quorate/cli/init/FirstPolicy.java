package dev.quorate.cli.init;

import dev.quorate.check.policy.Glob;
import dev.quorate.manifest.edit.YamlWriter;
import dev.quorate.render.helm.HelmSource;
import dev.quorate.report.escape.PrintableText;
import java.util.Map;

/** Writes a repository's first policy, with a comment on each entry. */
final class FirstPolicy {
    private static final int LONGEST_COMMENT = 300;

    private static final String START = """
            # Quorate's policy for this repository. Paths start at this file's folder.

            # The version of this file's format.
            version: 1

            # The severities. The pack strict makes every warning an error.
            pack: default
            """;

    private static final String EXCLUDE = """

            # Files that cannot be read, and in which nothing suggests an ensemble. Remove each entry once its file is mended.
            exclude:
            """;

    private static final String CHARTS = """

            # Charts that likely hold an ensemble, and do not render. Give each the values that it is installed with, and uncomment it.
            # charts:
            """;

    private static final String CHART = """
            #   # %s
            #   - path: %s
            #     values: []  # Files of values
            #     set: {}  # Single values, as for Helm's --set
            """;

    private FirstPolicy() {}

    /** Both maps give the reason for each path. */
    static String text(Map<String, String> exclusions, Map<String, String> charts) {
        StringBuilder text = new StringBuilder(START).append(exclusions.isEmpty() ? "" : EXCLUDE);
        exclusions.forEach((path, why) -> text.append("  # %s\n  - %s\n".formatted(comment(why), pattern(path))));
        text.append(charts.isEmpty() ? "" : CHARTS);
        charts.forEach((path, why) -> text.append(CHART.formatted(comment(why), pattern(path))));
        return text.toString();
    }

    private static String comment(String text) {
        return PrintableText.inline(
                text.length() > LONGEST_COMMENT ? text.substring(0, LONGEST_COMMENT) + "..." : text);
    }

    /** A chart at the top is named by its own file, since a folder stands for every chart below it too. */
    private static String pattern(String path) {
        return YamlWriter.of(Glob.escape(path.equals(".") ? HelmSource.CHART_FILE : path))
                .strip();
    }
}

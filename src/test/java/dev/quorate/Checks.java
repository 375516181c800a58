package dev.quorate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.check.Checker;
import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.finding.Verdict;
import dev.quorate.check.fix.Fixer;
import dev.quorate.check.policy.Policy;
import dev.quorate.manifest.Baseline;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.parse.ManifestParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;

/** Runs the checker on text. */
public final class Checks {
    public static final Clock CLOCK = Clock.fixed(Instant.parse("2030-06-15T23:30:00Z"), ZoneOffset.UTC);
    public static final Checker CHECKER = new Checker(Policy.standard(), CLOCK);

    private Checks() {}

    public static String fixture(String name) {
        return read(Path.of("src/test/resources/fixtures", name + ".yaml"));
    }

    public static String read(Path file) {
        try {
            return Files.readString(file, UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static ManifestFile file(String path, String text) {
        return ManifestParser.parse(SourceText.of(path, text), null).keeping(manifest -> true);
    }

    /** With no baseline if {@code before} is null. */
    public static Verdict check(String before, String after) {
        return check(before, file("/app.yaml", after));
    }

    private static Verdict check(String before, ManifestFile after) {
        return before == null
                ? CHECKER.check(List.of(after))
                : CHECKER.check(List.of(after), Baseline.of(List.of(file("/app.yaml", before))));
    }

    /** The text after one pass of every fix, the suggested ones too. */
    public static String fix(String before, String after) {
        SourceText source = SourceText.of("/app.yaml", after);
        Verdict verdict = check(before, ManifestParser.parse(source, null));
        return Fixer.apply(verdict.findings(), true, source::equals)
                .edited()
                .getOrDefault(source, source)
                .text();
    }

    /** Without the findings on what the fixtures leave out. */
    public static List<String> labels(Verdict verdict) {
        return labels(verdict, "");
    }

    /** With what that rule says of the fixtures' omissions. */
    public static List<String> labels(Verdict verdict, String rule) {
        return allLabels(new Verdict(
                verdict.findings().stream()
                        .filter(it -> it.rule().equals(rule) || !isAboutOmission(it))
                        .toList(),
                verdict.coverage()));
    }

    /** To stay short, most fixtures have no spreading, no bound on their growth and no list of members. */
    private static boolean isAboutOmission(Finding finding) {
        return switch (finding.rule()) {
            case "single-failure-domain" ->
                finding.severity() == Severity.INFO && finding.status() == Finding.Status.OPEN;
            case "unbounded-growth" -> finding.place().field().equals("spec");
            case "unmanaged-membership" -> finding.message().startsWith("Nothing tells these");
            default -> false;
        };
    }

    public static List<String> allLabels(Verdict verdict) {
        return verdict.findings().stream()
                .map(finding -> finding.severity().label() + " " + finding.rule()
                        + (finding.status() == Finding.Status.OPEN
                                ? ""
                                : " " + finding.status().name().toLowerCase(Locale.ROOT)))
                .toList();
    }
}

package dev.quorate.report;

import static dev.quorate.report.escape.MarkdownText.code;
import static dev.quorate.report.escape.MarkdownText.text;

import dev.quorate.check.baseline.ObjectTransition;
import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.finding.Verdict;
import dev.quorate.check.rule.Phrases;
import dev.quorate.manifest.Environment;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.SourceText;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.pod.ContainerResources;
import dev.quorate.model.pod.EngineRelease;
import dev.quorate.model.pod.PodTemplate;
import dev.quorate.report.escape.MarkdownText;
import dev.quorate.report.escape.PrintableText;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A comment for a pull request: what changes for each ensemble, then the findings, then the fix.
 *
 * @param diff that {@code fix --suggested} would make
 */
public record MarkdownReport(Function<SourceText, String> paths, List<ObjectTransition> transitions, String diff)
        implements Report {
    /** GitHub refuses a comment of more than 65,536 characters. Each of the six parts gets this many. */
    private static final int PART_CHARACTERS = 10_500;

    @Override
    public void write(Verdict verdict, Writer out) throws IOException {
        out.append("<!-- quorate -->\n## Quorate: ").append(headline(verdict)).append("\n\n");
        List<String> rows = transitions.stream()
                .filter(ObjectTransition::changes)
                .flatMap(this::rows)
                .toList();
        if (!rows.isEmpty()) {
            out.append("| Ensemble | Voters | Failures survived | Version | Resources |\n|---|---|---|---|---|\n")
                    .append(bounded(rows))
                    .append('\n');
        }
        Map<Boolean, List<String>> findings = ReportEntry.of(verdict, paths).stream()
                .collect(Collectors.partitioningBy(
                        it -> it.finding().severity() == Severity.INFO,
                        Collectors.mapping(MarkdownReport::paragraphs, Collectors.toList())));
        out.append(bounded(findings.getOrDefault(false, List.of())));
        if (!diff.isEmpty()) {
            out.append("### Suggested fix\n\n`quorate fix --suggested` makes this change.\n\n")
                    .append(
                            diff.length() > PART_CHARACTERS
                                    ? "It is too long to show.\n"
                                    : MarkdownText.block("diff", diff))
                    .append('\n');
        }
        List<String> notes = findings.getOrDefault(true, List.of());
        if (!notes.isEmpty()) {
            out.append("<details><summary>%s for information</summary>\n\n%s</details>\n\n"
                    .formatted(Phrases.count(notes.size(), "finding"), bounded(notes)));
        }
        out.append(notChecked(verdict)).append(staleWaivers(verdict)).append(RunSummary.counts(verdict));
    }

    private String staleWaivers(Verdict verdict) {
        List<String> rows = CoverageEntries.stale(verdict).stream()
                .map(it -> "| %s | %s |\n".formatted(code(CoverageEntries.describe(it, paths)), text(it.remark())))
                .toList();
        return rows.isEmpty()
                ? ""
                : "<details><summary>%s</summary>\n\n| Waiver | Why |\n|---|---|\n%s\n</details>\n\n"
                        .formatted(Phrases.count(rows.size(), "stale waiver"), bounded(rows));
    }

    private String notChecked(Verdict verdict) {
        List<String> rows = CoverageEntries.likeliestFirst(verdict.coverage().notChecked()).stream()
                .map(it -> "| %s | %s | %s |\n"
                        .formatted(
                                code(paths.apply(it.file())),
                                it.likelyEnsemble() ? "**yes**" : "no",
                                text(it.reason())))
                .toList();
        return rows.isEmpty()
                ? ""
                : "<details><summary>%s not checked</summary>\n\n| File | Likely an ensemble | Why |\n|---|---|---|\n%s\n</details>\n\n"
                        .formatted(Phrases.count(rows.size(), "part"), bounded(rows));
    }

    private static String headline(Verdict verdict) {
        if (verdict.coverage().unreadable() > 0) {
            return "some input could not be read";
        }
        return verdict.count(Severity.ERROR) > 0
                ? "this change is unsafe"
                : verdict.count(Severity.WARNING) > 0 ? "this change needs a look" : "no new problem";
    }

    private Stream<String> rows(ObjectTransition transition) {
        Manifest object = transition.manifest();
        String where = object.source()
                .environment()
                .map(Environment::title)
                .map(MarkdownText::text)
                .orElseGet(() -> code(paths.apply(object.source())));
        return Stream.of(transition.after(), transition.before())
                .flatMap(Optional::stream)
                .flatMap(it -> it.ensembles().stream())
                .map(Ensemble::part)
                .distinct()
                .map(part -> {
                    Optional<Ensemble> before = transition.before().flatMap(it -> it.ensemble(part));
                    Optional<Ensemble> after = transition.after().flatMap(it -> it.ensemble(part));
                    String engine =
                            after.or(() -> before).orElseThrow().engine().title();
                    return "| %s%s (%s%s)<br>%s | %s | %s | %s | %s |\n"
                            .formatted(
                                    code(object.toString()),
                                    part.isEmpty() ? "" : ", " + text(part),
                                    engine,
                                    before.isEmpty() ? ", new" : after.isEmpty() ? ", **deleted**" : "",
                                    where,
                                    cell(before, after, MarkdownReport::voters),
                                    cell(
                                            before,
                                            after,
                                            it -> it.membership().hasPods() ? String.valueOf(it.spare()) : "-"),
                                    cell(before, after, it -> ofTemplates(it, MarkdownReport::version)),
                                    cell(before, after, it -> ofTemplates(it, MarkdownReport::resources)));
                });
    }

    private static String cell(Optional<Ensemble> before, Optional<Ensemble> after, Function<Ensemble, String> value) {
        List<String> values = Stream.of(before, after)
                .flatMap(Optional::stream)
                .map(value)
                .distinct()
                .map(MarkdownText::text)
                .toList();
        return values.size() == 1 ? values.get(0) : values.get(0) + " → **" + values.get(1) + "**";
    }

    private static String voters(Ensemble ensemble) {
        return switch (ensemble.membership().state()) {
            case RUNNING -> String.valueOf(ensemble.voters());
            case STOPPED -> ensemble.voters() + ", stopped";
            case UNKNOWN -> "unknown";
        };
    }

    private static String ofTemplates(Ensemble ensemble, Function<PodTemplate, String> value) {
        String values = ensemble.templates().stream()
                .map(value)
                .filter(it -> !it.isBlank())
                .distinct()
                .collect(Collectors.joining("; "));
        return values.isEmpty() ? "not set" : values;
    }

    private static String version(PodTemplate template) {
        EngineRelease release = template.release();
        return release.version()
                .map(it -> it.value().toString())
                .or(() -> release.selectors().stream()
                        .map(EngineRelease.Selector::value)
                        .findFirst())
                .orElse("");
    }

    private static String resources(PodTemplate template) {
        ContainerResources resources = template.compute().engine();
        Stream<String> compute = Stream.of("cpu", ContainerResources.MEMORY).flatMap(name -> {
            List<String> amounts = Stream.of(resources.requests(), resources.limits())
                    .map(it -> it.get(name))
                    .filter(Objects::nonNull)
                    .flatMap(it -> it.field().scalar().stream())
                    .distinct()
                    .toList();
            return amounts.isEmpty() ? Stream.empty() : Stream.of(name + " " + String.join(" to ", amounts));
        });
        Stream<String> volumes = template.storage().claims().stream()
                .flatMap(claim -> claim.size().stream())
                .map(size ->
                        "volume " + size.field().scalar().orElse(size.value().bytes()));
        return Stream.concat(compute, volumes).collect(Collectors.joining(", "));
    }

    static String paragraphs(ReportEntry entry) {
        Finding finding = entry.finding();
        String heading = "**%s** %s at %s"
                .formatted(
                        entry.level("Error", "Warning", "Info"),
                        code(finding.rule()),
                        code(entry.path() + ":" + entry.start().line()));
        String rendered = finding.rendering()
                .filter(it -> finding.severity() != Severity.INFO && !it.lines().isEmpty())
                .map(it -> MarkdownText.block(
                                "yaml",
                                String.join(
                                        "\n",
                                        it.lines().stream()
                                                .map(PrintableText::line)
                                                .toList()))
                        + "\n")
                .orElse("");
        // On the heading's own line, no text can start a list, a quotation or a quick action.
        return heading + "<br>"
                + entry.sentences().stream().map(MarkdownText::text).collect(Collectors.joining(" ")) + "\n\n"
                + rendered;
    }

    private static String bounded(List<String> parts) {
        return bounded(parts, "lint");
    }

    static String bounded(List<String> parts, String command) {
        StringBuilder text = new StringBuilder();
        int shown = 0;
        while (shown < parts.size() && text.length() + parts.get(shown).length() <= PART_CHARACTERS) {
            text.append(parts.get(shown++));
        }
        return text
                + (shown < parts.size()
                        ? "\nAnd %d more, which `quorate %s` prints.\n\n".formatted(parts.size() - shown, command)
                        : "");
    }
}

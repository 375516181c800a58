package dev.quorate.check;

import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.RenderOutcome;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.finding.Verdict;
import dev.quorate.check.rule.input.InvalidManifest;
import dev.quorate.check.rule.input.NotChecked;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.parse.RenderedSecrets;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finishes a verdict with how its input rendered. */
public record RenderingVerdicts(Checker checker) {
    private static final int MOST_ALIKE = 5;

    /** The verdict on rendered manifests, with each finding at its source, and with what could not be rendered. */
    public Verdict finish(Verdict verdict, RenderOutcome facts) {
        List<Finding> findings = Stream.concat(
                        verdict.findings().stream().map(it -> atSource(it, facts.tracer())),
                        folded(facts.gaps()).flatMap(it -> ofGap(it).stream()))
                .sorted(Finding.ORDER)
                .toList();
        int failures = (int) facts.gaps().stream()
                .filter(it -> it.cause() == RenderOutcome.Cause.FAILS)
                .count();
        List<Verdict.Unchecked> missed = facts.gaps().stream()
                .map(it -> new Verdict.Unchecked(
                        it.place().source(), it.message(), it.evidence().isPresent(), it.lack()))
                .toList();
        return new Verdict(
                findings,
                verdict.coverage().rendering(facts.files(), facts.renderings()).missing(missed, failures));
    }

    /** A repository may have hundreds of remote charts that are no ensembles, and then one finding stands for all with the same remedy. */
    private static Stream<RenderOutcome.Gap> folded(List<RenderOutcome.Gap> gaps) {
        Predicate<RenderOutcome.Gap> routine =
                it -> it.cause() == RenderOutcome.Cause.UNSEEN && it.evidence().isEmpty();
        Stream<RenderOutcome.Gap> few =
                gaps.stream()
                        .filter(routine)
                        .collect(Collectors.groupingBy(RenderOutcome.Gap::remedy))
                        .values()
                        .stream()
                        .flatMap(alike -> {
                            RenderOutcome.Gap first = alike.get(0);
                            return alike.size() <= MOST_ALIKE
                                    ? alike.stream()
                                    : Stream.of(new RenderOutcome.Gap(
                                            first.cause(),
                                            first.place(),
                                            first.declaration(),
                                            first.valuesFiles(),
                                            "%s There are %d more like it, which `quorate list` names."
                                                    .formatted(first.message(), alike.size() - 1),
                                            first.remedy(),
                                            Optional.empty(),
                                            first.lack(),
                                            first.change()));
                        });
        return Stream.concat(gaps.stream().filter(routine.negate()), few);
    }

    /** With no baseline to compare, only what the change itself has written counts against it. */
    private static Finding atSource(Finding finding, RenderOutcome.Tracer tracer) {
        Finding fixable = finding.withFix(finding.fix().flatMap(tracer::inSources));
        return tracer.originOf(finding)
                .map(origin -> {
                    Finding moved = fixable.renderedFrom(origin.place(), origin.environment());
                    return origin.mayBeOld() && finding.status() == Finding.Status.OPEN
                            ? moved.with(Severity.INFO, Finding.Status.STANDING).withFix(Optional.empty())
                            : moved;
                })
                .orElse(fixable);
    }

    /** No policy turns a failure down or up: nothing is known of what does not render, and a repair must be able to land. */
    private Optional<Finding> ofGap(RenderOutcome.Gap gap) {
        return switch (gap.cause()) {
            case FAILS -> Optional.of(beyondPolicy(InvalidManifest.ID, Severity.ERROR, gap));
            case ALREADY_FAILED ->
                Optional.of(beyondPolicy(InvalidManifest.ID, Severity.INFO, gap)
                        .with(Severity.INFO, Finding.Status.STANDING));
            case BASELINE_FAILS -> Optional.of(beyondPolicy(NotChecked.ID, Severity.WARNING, gap));
            case UNSEEN ->
                underPolicy(
                        gap.evidence().isPresent() ? Severity.ERROR : Severity.INFO,
                        gap,
                        gap.evidence().orElse("Nothing suggests an ensemble in what was left out."));
            case IN_DOUBT -> underPolicy(Severity.WARNING, gap, gap.evidence().orElse(""));
            case LEFT_OUT -> underPolicy(Severity.INFO, gap, gap.evidence().orElse(""));
        };
    }

    private Optional<Finding> underPolicy(Severity severity, RenderOutcome.Gap gap, String evidence) {

        Function<Manifest, Optional<Finding>> weigh = subject -> checker.assess(
                NotChecked.ID,
                Problem.of(severity, subject.read(), (gap.message() + " " + evidence).strip(), gap.remedy()),
                gap.change());
        // A waiver may name the file that the finding points at or a file of values, or stand on the declaration.
        Manifest file = Manifest.standingFor(gap.place().source());
        List<Manifest> values = gap.valuesFiles().stream()
                .map(path -> Manifest.standingFor(SourceText.of(path, "")))
                .toList();
        return Stream.concat(Stream.of(file), values.stream())
                .map(weigh)
                .filter(found ->
                        found.filter(it -> it.status() != Finding.Status.WAIVED).isEmpty())
                .findFirst()
                .orElseGet(() -> weigh.apply(gap.declaration().orElse(file)))
                .map(it -> it.at(
                        gap.place(),
                        Stream.concat(gap.declaration().stream(), values.stream())
                                .toList()));
    }

    private static Finding beyondPolicy(String rule, Severity severity, RenderOutcome.Gap gap) {
        return Finding.unwaivable(rule, severity, gap.place(), gap.message(), gap.remedy());
    }

    /** The verdict with no quotation of a line that feeds a Secret. */
    public static Verdict withoutQuoting(RenderedSecrets secrets, Verdict verdict) {
        return new Verdict(
                verdict.findings().stream()
                        .map(it -> it.place().quotation().filter(secrets::areOn).isPresent()
                                ? Confidentiality.unquoted(it)
                                : it)
                        .toList(),
                verdict.coverage());
    }
}

package dev.quorate.render;

import dev.quorate.check.finding.RenderOutcome.Cause;
import dev.quorate.check.finding.RenderOutcome.Gap;
import dev.quorate.check.finding.Verdict;
import dev.quorate.check.rule.Phrases;
import dev.quorate.render.helm.HelmSource;
import dev.quorate.render.kustomize.KustomizeSource;
import dev.quorate.render.program.RenderException;
import dev.quorate.render.program.RenderException.Reason;
import dev.quorate.render.run.OutputPairing;
import dev.quorate.render.run.RenderOutput;
import dev.quorate.render.stage.GeneratedSource;
import dev.quorate.render.stage.Omission;
import dev.quorate.render.stage.RenderTarget;
import dev.quorate.render.trace.ValueTracer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Says what a change touches that did not render, or did only in part. How grave each gap is, the checker decides.
 *
 * @param plain the files that are judged as they stand
 */
record RenderGaps(
        GapEvidence evidence,
        ValueTracer tracer,
        OutputPairing outputs,
        Set<String> plain,
        Predicate<String> excluded) {
    private static final String BY_HAND =
            "Check the size, version and volumes of any ensemble in it by hand, and waive this.";

    List<Gap> all() {
        List<RenderOutput> now =
                new ArrayList<>(outputs.now().stream().filter(this::counts).toList());
        List<RenderOutput> removed = new ArrayList<>(outputs.old().stream()
                .filter(it -> counts(it) && outputs.successor(it).isEmpty() && !outputs.mayStillRun(it))
                .toList());
        // A folder that has only been renamed is not touched.
        for (RenderOutput old : removed.stream()
                .filter(it -> it.target().declaration().isEmpty()
                        && (it.file().isEmpty() || !it.stage().omissions().isEmpty()))
                .toList()) {
            now.stream()
                    .filter(it -> it.target().declaration().isEmpty()
                            && outputs.predecessor(it).isEmpty()
                            && GapChanges.textOf(it).equals(GapChanges.textOf(old)))
                    .findFirst()
                    .ifPresent(renamed -> {
                        now.remove(renamed);
                        removed.remove(old);
                    });
        }
        return Stream.concat(
                        now.stream().map(it -> of(it, outputs.predecessor(it))),
                        removed.stream().map(this::ofRemoved))
                .flatMap(Optional::stream)
                .toList();
    }

    /** What a deployer makes of an excluded folder is judged where it renders, and is not missed where it does not. */
    boolean counts(RenderOutput output) {
        return !output.staged().isPlainFile()
                && output.target().source().origin().filter(excluded).isEmpty();
    }

    private Optional<Gap> of(RenderOutput now, Optional<RenderOutput> old) {
        if (old.filter(it -> it.staged().isSameAs(now.staged())).isPresent() && !now.failedFor(Reason.LIMIT)) {
            return now.failure()
                    .filter(it -> now.stage().canRun() || now.stage().command().isEmpty())
                    .map(it -> failure(now, now, Cause.ALREADY_FAILED));
        }
        Optional<RenderOutput> stopped = Stream.concat(Stream.of(now), old.stream())
                .filter(RenderGaps::isStopped)
                .findFirst();
        if (stopped.isPresent()) {
            return Optional.of(failure(now, stopped.get(), Cause.FAILS));
        }
        Optional<RenderOutput> unpulled = old.flatMap(was -> Stream.of(now, was)
                .filter(it -> it.failedFor(Reason.FAILED_PULL))
                .findFirst());
        if (unpulled.isPresent()) {
            boolean likely = evidence.ensembleIn(now)
                    .or(() -> evidence.ofWhole(now, old))
                    .isPresent();
            return Optional.of(
                    likely
                            ? failure(now, unpulled.get(), Cause.FAILS)
                            : gap(
                                    now,
                                    Cause.UNSEEN,
                                    "%s was not checked: %s.".formatted(titleOf(now), causeOf(unpulled.get())),
                                    "Check the chart's address and version, and your credentials.",
                                    Optional.empty()));
        }
        if (now.file().isEmpty()) {
            return ofUnrendered(now, old);
        }
        if (old.filter(it -> it.file().isEmpty()).isPresent()) {
            return Optional.of(ofUnrenderedBaseline(now, old.get()));
        }
        Optional<Gap> partial = ofPartial(now, old);
        boolean elsewhere = old.filter(
                        it -> !it.target().destination().equals(now.target().destination())
                                && evidence.ensembleIn(it).isPresent())
                .isPresent();
        return elsewhere && partial.flatMap(Gap::evidence).isEmpty()
                ? Optional.of(gap(
                        now,
                        Cause.UNSEEN,
                        titleOf(now)
                                + " now names another cluster, branch or storage namespace, and what runs there is not known.",
                        BY_HAND,
                        evidence.ensembleIn(old.get())))
                : partial;
    }

    /** Whether this machine kept it from rendering. */
    private static boolean isStopped(RenderOutput output) {
        return output.failedFor(Reason.LIMIT) || output.failedFor(Reason.MISSING_PROGRAM);
    }

    private Optional<Gap> ofUnrendered(RenderOutput now, Optional<RenderOutput> old) {
        boolean renderedBefore = old.flatMap(RenderOutput::file).isPresent();
        // Defaults that never rendered were not meant to.
        if (now.target().ownership() == RenderTarget.Ownership.DEFAULTS && !renderedBefore) {
            return Optional.empty();
        }
        Optional<String> likely = isCovered(now, old) ? Optional.empty() : evidence.ofWhole(now, old);
        boolean unreadable = old.isPresent() && omits(now, Omission.Kind.UNREADABLE);
        if (now.failure().isPresent()
                && (unreadable || (renderedBefore && likely.isPresent() && !now.omitsMoreThan(old.get())))) {
            return Optional.of(failure(now, now, Cause.FAILS));
        }
        return Optional.of(gap(
                now,
                Cause.UNSEEN,
                titleOf(now) + (now.stage().omissions().isEmpty() ? " does not render: " : " was not checked: ")
                        + causeOf(now) + ".",
                remedyOf(now),
                likely));
    }

    /** A repair must be able to land, unless it brings an edit that only a comparison could judge. */
    private Gap ofUnrenderedBaseline(RenderOutput now, RenderOutput old) {
        Optional<String> likely = evidence.ensembleIn(now).or(() -> evidence.ofOmissions(now, Optional.of(old)));
        boolean repair = old.stage().omissions().stream()
                        .allMatch(it -> it.kind() == Omission.Kind.VALUES
                                || it.kind() == Omission.Kind.SETTINGS
                                || now.stage().omissions().contains(it))
                && !evidence.resizes(old, now);
        return gap(
                now,
                repair && likely.isPresent() ? Cause.BASELINE_FAILS : Cause.UNSEEN,
                "%s could not be compared with its baseline, which does not render: %s."
                        .formatted(titleOf(now), causeOf(old)),
                repair || old.stage().omissions().isEmpty() ? BY_HAND : remedyOf(old),
                likely);
    }

    private Optional<Gap> ofPartial(RenderOutput now, Optional<RenderOutput> old) {
        Optional<RenderOutput> partial = Stream.concat(Stream.of(now), old.stream())
                .filter(it -> !it.stage().omissions().isEmpty())
                .findFirst();
        if (partial.isEmpty()) {
            return Optional.empty();
        }
        String message = titleOf(now)
                + (now.stage().omissions().isEmpty()
                        ? " could not be compared with its baseline: "
                        : " was not checked in full: ")
                + causeOf(partial.get()) + ".";
        Optional<String> likely = isCovered(now, old) ? Optional.empty() : evidence.ofOmissions(now, old);
        boolean altered = omits(now, Omission.Kind.PLUGIN)
                || old.filter(it -> !valuesLeftOut(it).equals(valuesLeftOut(now)))
                        .isPresent()
                || old.filter(it -> isRegenerated(it, now)).isPresent();
        Optional<String> doubted = likely.isEmpty() && altered ? evidence.ensembleIn(now) : Optional.empty();
        return Optional.of(gap(
                now,
                doubted.isPresent() ? Cause.IN_DOUBT : Cause.UNSEEN,
                message,
                remedyOf(partial.get()),
                likely.or(() -> doubted)));
    }

    private static List<Omission> valuesLeftOut(RenderOutput output) {
        return output.stage().omissions().stream()
                .filter(it -> it.kind() == Omission.Kind.VALUES)
                .toList();
    }

    /** Whether the change edits a generator that could not be run. */
    private static boolean isRegenerated(RenderOutput old, RenderOutput now) {
        return old.target().source() instanceof GeneratedSource was
                && now.target().source() instanceof GeneratedSource is
                && !was.unexpanded().equals(is.unexpanded());
    }

    private Optional<Gap> ofRemoved(RenderOutput old) {
        String title = old.target().title();
        if (isStopped(old)) {
            return Optional.of(failure(old, old, Cause.FAILS));
        }
        if (old.file().isEmpty()
                ? old.target().ownership() != RenderTarget.Ownership.DEFAULTS
                : !old.stage().omissions().isEmpty()) {
            Optional<String> likely = old.file().isEmpty()
                    ? evidence.ofWhole(old, Optional.empty())
                    : evidence.ofOmissions(old, Optional.empty());
            return Optional.of(gap(
                    old,
                    Cause.UNSEEN,
                    "This removes %s, and what goes with it is not known: %s.".formatted(title, causeOf(old)),
                    old.stage().omissions().isEmpty() ? BY_HAND : remedyOf(old),
                    likely));
        }
        return outputs.adopter(old)
                .flatMap(heir -> evidence.ensembleIn(old)
                        .map(held -> gap(
                                heir,
                                Cause.UNSEEN,
                                "This takes over from %s, whose deletion may take the ensembles with it first."
                                        .formatted(title),
                                "In a change of its own, first make the old one leave its objects behind: remove its finalizer, turn off its pruning, or suspend a HelmRelease.",
                                Optional.of(held))));
    }

    /** Whether only its files have changed, and each of those was judged some other way or bears on no ensemble. */
    private boolean isCovered(RenderOutput now, Optional<RenderOutput> old) {
        if (old.filter(it -> it.staged().deploysLike(now.staged())
                        && it.file().isPresent() == now.file().isPresent()
                        && it.stage().omissions().equals(now.stage().omissions()))
                .isEmpty()) {
            return false;
        }
        boolean chart = now.target().source() instanceof HelmSource;
        boolean foreign = !chart && !(now.target().source() instanceof KustomizeSource);
        Set<String> changed = now.stage().inputsDifferingFrom(old.get().stage());
        changed.removeIf(path -> evidence.saysTheSame(path, old.get(), now)
                || (foreign && plain.contains(path))
                || (!chart && !evidence.mayBear(path, old.get(), now)));
        Stream.concat(outputs.now().stream(), outputs.old().stream())
                .filter(it -> it.file().isPresent()
                        && !it.staged().key().equals(now.staged().key())
                        && it.stage().unseen().isEmpty()
                        && (foreign || (!chart && outputs.isSalvaged(it.staged()))))
                .forEach(it -> changed.removeAll(it.stage().inputs().keySet()));
        return changed.isEmpty();
    }

    private static boolean omits(RenderOutput output, Omission.Kind kind) {
        return output.stage().omissions().stream().anyMatch(it -> it.kind() == kind);
    }

    private static String causeOf(RenderOutput output) {
        List<String> clauses = output.stage().omissions().stream()
                .map(Omission::clause)
                .distinct()
                .toList();
        return Stream.concat(
                        clauses.stream(),
                        output.failure().map(RenderException::clause).filter(it -> !clauses.contains(it)).stream())
                .collect(Collectors.joining("; "));
    }

    private static String remedyOf(RenderOutput output) {
        return output.stage().omissions().stream()
                .min(Comparator.comparing(Omission::kind))
                .map(Omission::remedy)
                .orElse(
                        lackOf(output) == Verdict.Lack.CHART_VALUES
                                ? "Put that right, or give the values that it needs under charts in the policy."
                                : output.target().source() instanceof HelmSource
                                        ? "Put that right, or give the values that it needs in the object that installs it or, for a chart of this repository, under charts in the policy."
                                        : "Put that right.");
    }

    private static Verdict.Lack lackOf(RenderOutput output) {
        if (output.failedFor(Reason.MISSING_PROGRAM)) {
            return Verdict.Lack.PROGRAM;
        }
        if (!output.stage().omissions().isEmpty()) {
            return output.stage().omissions().stream().anyMatch(Omission::isFetchable)
                    ? Verdict.Lack.FETCH
                    : Verdict.Lack.OTHER;
        }
        boolean presumedChart = output.target().source() instanceof HelmSource
                && output.target().declaration().isEmpty();
        return presumedChart && output.file().isEmpty() ? Verdict.Lack.CHART_VALUES : Verdict.Lack.OTHER;
    }

    private Gap failure(RenderOutput shown, RenderOutput failed, Cause cause) {
        String subject = shown.staged() == failed.staged()
                ? titleOf(shown)
                : "The baseline of " + shown.target().title();
        return gap(
                shown,
                cause,
                "%s does not render: %s."
                        .formatted(subject, failed.failure().orElseThrow().clause()),
                "Put that right, pass the --values that it needs, or exclude it. Nothing in it was checked.",
                evidence.ofWhole(shown, outputs.predecessor(shown)));
    }

    static String titleOf(RenderOutput output) {
        return Phrases.capitalised(output.target().title());
    }

    Gap gap(RenderOutput output, Cause cause, String message, String remedy, Optional<String> likely) {
        return new Gap(
                cause,
                tracer.placeOf(output),
                output.target().declaration(),
                output.staged().valuesFiles(),
                message,
                remedy,
                likely,
                lackOf(output),
                () -> GapChanges.nameOf(output, outputs));
    }
}

package dev.quorate.render;

import dev.quorate.check.finding.RenderOutcome.Cause;
import dev.quorate.check.finding.RenderOutcome.Gap;
import dev.quorate.check.finding.Verdict;
import dev.quorate.check.lookup.Environments;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.value.Quorum;
import dev.quorate.render.helm.HelmSource;
import dev.quorate.render.run.OutputPairing;
import dev.quorate.render.run.RenderOutput;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** Says where an ensemble gains its first deployer or loses its last, so that nothing on one side stands for it on the other. */
record HandoverGaps(RenderGaps gaps, GapEvidence evidence, OutputPairing outputs) {
    List<Gap> all() {
        return outputs.old().stream()
                .filter(gaps::counts)
                .flatMap(old -> Stream.concat(ofAdopted(old).stream(), ofOrphaned(old).stream()))
                .toList();
    }

    /**
     * A first deployer tells what the ensemble has been given all along, so its values are no edit. But the baseline shows a size, and a smaller one must not pass for that.
     */
    private Optional<Gap> ofAdopted(RenderOutput old) {
        List<RenderOutput> heirs = outputs.successions().firstDeployers(old);
        if (heirs.isEmpty()) {
            return Optional.empty();
        }
        // An edit to its own files has been judged already.
        return evidence.ownEnsembles(outputs.successor(old).orElse(old)).stream()
                .filter(was -> !isAmong(heirs, was.object()))
                .map(was -> ofAdopted(old, was, heirs))
                .min(Comparator.comparing(Gap::cause));
    }

    private Gap ofAdopted(RenderOutput old, Verdict.CheckedEnsemble was, List<RenderOutput> heirs) {
        RenderOutput heir = heirs.stream()
                .max(Comparator.comparingInt(it -> votersLike(was, it)))
                .orElseThrow();
        int before = was.voters().orElse(0);
        int after = votersLike(was, heir);
        String message = "%s deploys %s under other names, so it was not compared with that."
                .formatted(RenderGaps.titleOf(heir), old.target().title());
        if (after >= before) {
            // An overlay names its own objects, and a chart leaves that to its release.
            return gaps.gap(
                    heir,
                    old.target().source() instanceof HelmSource ? Cause.LEFT_OUT : Cause.IN_DOUBT,
                    message,
                    "If that runs already, keep its names and its namespace.",
                    Optional.of("The baseline holds %s.".formatted(was.object())));
        }
        boolean trial = Environments.namesTrialStage(
                        heir.target().title() + " " + heir.target().namespace().orElse(""))
                && !Environments.namesTrialStage(old.target().title());
        return gaps.gap(
                heir,
                after > 0 && after < Quorum.majority(before) && !trial ? Cause.UNSEEN : Cause.IN_DOUBT,
                message,
                "If the ensemble runs already, declare it at the size that it has, and resize it in a change of its own. If not, waive this.",
                Optional.of("The baseline gives %s %d voters, and this gives it %d."
                        .formatted(was.engine().title(), before, after)));
    }

    /** Of its ensembles of that engine, those with the old name in theirs come first. A size that is not known is no smaller. */
    private int votersLike(Verdict.CheckedEnsemble was, RenderOutput heir) {
        String stem = was.object().id().name().replace(HelmSource.DEFAULT_RELEASE, "");
        ToIntFunction<Verdict.CheckedEnsemble> voters = it -> it.voters().orElse(Integer.MAX_VALUE);
        return evidence.ownEnsembles(heir).stream()
                .filter(it -> it.engine().id().equals(was.engine().id()))
                .max(Comparator.comparing((Verdict.CheckedEnsemble it) ->
                                it.object().id().name().contains(stem)
                                        && it.part().equals(was.part()))
                        .thenComparingInt(voters))
                .map(voters::applyAsInt)
                .orElse(0);
    }

    private Optional<Gap> ofOrphaned(RenderOutput old) {
        if (!outputs.isOrphaned(old)
                || outputs.successions().renamed(old).isPresent()
                || !outputs.successions().firstDeployers(old).isEmpty()) {
            return Optional.empty();
        }
        boolean declared = old.target().declaration().isPresent();
        List<RenderOutput> deployed = Stream.concat(
                        outputs.successor(old).stream(),
                        outputs.now().stream()
                                .filter(it -> it.target().declaration().isPresent() == declared
                                        && outputs.predecessor(it).isEmpty()))
                .toList();
        Optional<String> held = old.file().isEmpty()
                ? evidence.ofWhole(old, Optional.empty())
                : evidence.ownEnsembles(old).stream()
                        .filter(it -> !isAmong(deployed, it.object()))
                        .findFirst()
                        .map(it -> "The baseline holds %s.".formatted(it.object()));
        String title = old.target().title();
        return held.map(it -> declared
                ? gaps.gap(
                        old,
                        Cause.LEFT_OUT,
                        "This drops objects of %s without deleting them, so they go on running with nothing to deploy them."
                                .formatted(title),
                        "To retire an ensemble, take a snapshot and delete it yourself. In a helmfile, set installed: false before you drop the release.",
                        held)
                : gaps.gap(
                        old,
                        Cause.IN_DOUBT,
                        "This deletes the values of %s, and nothing in view names them.".formatted(title),
                        "Check that nothing elsewhere installs the chart with them.",
                        held));
    }

    private static boolean isAmong(List<RenderOutput> outputs, Manifest old) {
        return outputs.stream()
                .flatMap(it -> it.manifests().stream())
                .anyMatch(it -> (old.namespaceKnown() && it.namespaceKnown())
                        ? it.id().equals(old.id())
                        : it.id().withoutNamespace().equals(old.id().withoutNamespace()));
    }
}

package dev.quorate.check.rule.availability;

import static dev.quorate.check.rule.Phrases.changeAt;
import static dev.quorate.check.rule.Phrases.count;

import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.finding.StandingProblem;
import dev.quorate.check.rule.Rule;
import dev.quorate.check.rule.membership.UnmetReplication;
import dev.quorate.check.rule.resources.ResourceProblems;
import dev.quorate.manifest.Field;
import dev.quorate.model.api.SpecDiff;
import dev.quorate.model.change.Change;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.IgnoredField;
import dev.quorate.model.ensemble.RolloutStrategy;
import dev.quorate.model.ensemble.Workload;
import dev.quorate.model.ensemble.WorkloadWeakness;
import dev.quorate.model.reading.Reading;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pods are replaced faster than the quorum can bear, or not at all. */
public final class UnsafeRollout implements Rule {
    @Override
    public String summary() {
        return "A change replaces more voters together than quorum spares.";
    }

    @Override
    public List<Problem> checkObject(@Nullable Reading before, Reading after) {
        return UnmetReplication.atEachRestart(before, after);
    }

    @Override
    public List<Problem> checkChange(Change change) {
        return Stream.of(ofStrategy(change).stream(), ignored(change).stream(), unchecked(change).stream())
                .flatMap(Function.identity())
                .toList();
    }

    @Override
    public boolean mayFixSafely(Ensemble ensemble) {
        return ensemble.rollout().together().value() > 1;
    }

    /** An old one is set off by each rollout. */
    private static List<Problem> unchecked(Change change) {
        Function<Ensemble, List<StandingProblem>> faults = ensemble ->
                ensemble.workload().weakness(WorkloadWeakness.CHECKS_OFF).filter(it -> ensemble.spare() > 0).stream()
                        .map(field -> Problem.warning(
                                        field,
                                        "With this value of %s, a member may stop while %s cannot spare it."
                                                .formatted(field.key(), ensemble.title()),
                                        "Remove it, unless a rollout is stuck and this is the way out.")
                                .comparedBy("checks off"))
                        .toList();
        return change.replacedVoters().isEmpty()
                ? StandingProblem.across(change, faults)
                : StandingProblem.since(List.of(), faults.apply(change.after()));
    }

    private static Optional<Problem> ignored(Change change) {
        List<IgnoredField> before = change.before()
                .filter(it -> it.membership().hasPods() && !change.keptMembers().isEmpty())
                .map(it -> it.workload().ignoredFields())
                .orElse(List.of());
        return change.after().workload().ignoredFields().stream()
                .filter(now -> before.stream()
                        .anyMatch(old -> old.field().path().equals(now.field().path())
                                && SpecDiff.difference(old.field(), now.field()).isPresent()))
                .findFirst()
                .map(now -> Problem.of(
                        now.certain() ? Severity.WARNING : Severity.INFO,
                        now.field(),
                        "%s %s not reach the running members: %s."
                                .formatted(changeAt(now.field()), now.certain() ? "will" : "may", now.why()),
                        now.certain()
                                ? "Replace the members one at a time, and let each catch up before the next."
                                : "Check the pods afterwards."));
    }

    private static List<Problem> ofStrategy(Change change) {
        Optional<Field> manual = change.after().rollout().manual();
        if (manual.isPresent()) {
            return change.after().engine().restarts().byHand()
                    ? List.of()
                    : neverRolls(change, manual.get()).stream().toList();
        }
        if (change.replacedVoters().isEmpty() || change.before().orElseThrow().isThrowaway()) {
            return StandingProblem.across(change, UnsafeRollout::latent);
        }
        boolean revives = ResourceProblems.fixesUnstartablePods(change);
        return rolls(change).map(problem -> revives ? problem.asStanding() : problem).stream()
                .toList();
    }

    private static Optional<Problem> neverRolls(Change change, Field manual) {
        return change.keptMembers().stream()
                .filter(member -> change.after().membership().hasPods())
                .flatMap(member -> member.outdatedBy().stream())
                .findFirst()
                .map(cause -> Problem.warning(
                                manual,
                                changeAt(cause)
                                        + " will not roll out: each pod keeps its old settings until someone deletes it.",
                                "Delete the pods one at a time, waiting for each to rejoin, or use a rolling update.")
                        .orAt(cause));
    }

    private static Optional<Problem> rolls(Change change) {
        Ensemble after = change.after();
        RolloutStrategy rollout = after.rollout();
        List<Change.KeptMember> replaced = change.replacedVoters();
        Field cause = replaced.get(0).replacedBy().orElseThrow();
        String engine = after.title();
        if (after.spare() == 0) {
            return Optional.of(Problem.warning(
                    cause,
                    "%s replaces pods, and with %s none can be spared: %s is down during each restart."
                            .formatted(changeAt(cause), count(after.voters(), "voter"), engine),
                    "Plan for the downtime, or grow to 3 voters first."));
        }
        int down = change.downTogether();
        if (down > after.spare()) {
            String message =
                    "%s replaces pods, up to %d of %d voters together, and only %d can be spared: %s stops serving."
                            .formatted(changeAt(cause), down, after.voters(), after.spare(), engine);
            return Optional.of(tooMany(Severity.ERROR, after, message).orAt(cause));
        }
        int withOthers = down + change.elsewhere().restarting();
        if (down > 0 && withOthers > after.spare()) {
            return Optional.of(Problem.error(
                    cause,
                    "%s replaces pods, and so does this change in other workloads of the ensemble. Up to %d of %d voters go together, and only %d can be spared: %s stops serving."
                            .formatted(changeAt(cause), withOthers, after.voters(), after.spare(), engine),
                    "Change one workload at a time, or give each an Argo CD sync wave of its own."));
        }
        if (after.workload().weakness(WorkloadWeakness.STARTS_SEALED).isPresent()) {
            return Optional.of(Problem.warning(
                    cause,
                    "%s replaces pods, and nothing in view unseals a member of %s: the rollout stalls, or seals them all."
                            .formatted(changeAt(cause), engine),
                    "Use the update strategy OnDelete, and unseal each member before the next restarts."));
        }
        if (after.workload().weakness(WorkloadWeakness.OPERATOR_DOES_NOT_WAIT).isPresent()
                && replaced.size() > after.spare()) {
            return Optional.of(Problem.info(
                    cause,
                    "%s replaces pods, and this operator may restart the next of %d voters before the last has rejoined."
                            .formatted(changeAt(cause), after.voters()),
                    "Make it when a short outage can be borne."));
        }
        if (replaced.size() <= after.spare()) {
            return Optional.empty();
        }
        return rollout.unpaced()
                .map(field -> Problem.warning(
                                field,
                                "%s replaces pods with no readiness check, so the next of %d voters can go before the last has rejoined."
                                        .formatted(changeAt(cause), after.voters()),
                                "Add a readiness probe that passes only once the member serves.")
                        .orAt(cause))
                .or(() -> uncontained(change, cause));
    }

    /** No list of mistakes is whole. What contains them all is a rollout that stops at the first member that does not rejoin. */
    private static Optional<Problem> uncontained(Change change, Field cause) {
        Workload before = change.before().orElseThrow().workload();
        Workload after = change.after().workload();
        boolean weakens =
                before.weakness(WorkloadWeakness.READINESS_NEEDS_QUORUM).isPresent() && !change.findsQuorumLost();
        boolean mayNotRejoin = after.weakness(WorkloadWeakness.READY_ALONE).isPresent()
                && !before.server()
                        .rejoinSettings()
                        .get()
                        .equals(after.server().rejoinSettings().get());
        return after.weakness(WorkloadWeakness.READY_ALONE)
                .map(
                        probe -> Problem.of(
                                weakens || mayNotRejoin ? Severity.WARNING : Severity.INFO,
                                weakens ? probe : cause,
                                "%s, and the readiness probe %s as soon as the process runs: if a member does not rejoin, the rollout goes on to the others."
                                        .formatted(
                                                mayNotRejoin
                                                        ? "This changes how the members accept each other"
                                                        : changeAt(cause) + " replaces pods",
                                                weakens ? "now passes" : "passes"),
                                "Use a readiness probe that passes only once the member serves, or roll out one member with a partition and check it."));
    }

    /** A strategy that would do harm at the next change, although this one replaces nothing. */
    private static List<StandingProblem> latent(Ensemble ensemble) {
        int down = Math.min(ensemble.rollout().together().value(), ensemble.voters());
        if (ensemble.spare() == 0 || down <= ensemble.spare()) {
            return List.of();
        }
        String message =
                "The next change that replaces pods may take %d of %d voters down together, and only %d can be spared."
                        .formatted(down, ensemble.voters(), ensemble.spare());
        return List.of(tooMany(Severity.INFO, ensemble, message).comparedBy("together", down - ensemble.spare()));
    }

    private static Problem tooMany(Severity severity, Ensemble ensemble, String message) {
        RolloutStrategy rollout = ensemble.rollout();
        String remedy = "Replace one member at a time."
                + (ensemble.budget().isPresent() ? " A disruption budget holds back evictions, not this." : "");
        return Problem.of(severity, rollout.together().field(), message, remedy)
                .withFix(
                        true,
                        "Replace one member at a time",
                        rollout.oneAtATime().stream().toList());
    }
}

package dev.quorate.check.rule.availability;

import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.rule.Rule;
import dev.quorate.check.rule.adoption.AdoptionProblems;
import dev.quorate.check.rule.resources.ResourceProblems;
import dev.quorate.manifest.Field;
import dev.quorate.model.change.Change;
import dev.quorate.model.change.Disruption;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.EnsembleHealth;
import dev.quorate.model.pod.Member;
import dev.quorate.model.value.Quorum;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** With members already down, one more is too many. Taking away one that is down is a repair, and always passes. */
public final class LiveQuorum implements Rule {

    @Override
    public String summary() {
        return "A restart, eviction or scale-in would leave fewer healthy voters than quorum.";
    }

    @Override
    public List<Problem> checkChange(Change change) {
        if (change.disruption().isPresent() && change.after().adoptionPhase().isUnderWay()) {
            return AdoptionProblems.ofDisruption(change, change.disruption().get()).stream()
                    .toList();
        }
        if (change.disruption().isEmpty() && change.after().operator().checksEachStep()) {
            return List.of();
        }
        boolean shrinks = change.resizes() && !change.leaving().isEmpty();
        if (change.disruption().isEmpty() && !shrinks && change.replacedVoters().isEmpty()) {
            return List.of();
        }
        return change.health().flatMap(health -> judge(change, health, shrinks)).stream()
                .toList();
    }

    private static Optional<Problem> judge(Change change, EnsembleHealth health, boolean shrinks) {
        Ensemble ensemble = change.before().orElseThrow();
        List<Member> disrupted =
                change.disruption().map(Disruption::member).stream().toList();
        List<String> down = health.allVotersDown(ensemble);
        int voters = ensemble.voters();
        int healthy = voters - down.size();
        if (healthy < Quorum.majority(voters)
                && change.disruption().filter(Disruption::erases).isPresent()) {
            return Optional.of(Problem.warning(
                    ensemble.declaration(),
                    "Only %d of %d voters are healthy, so this claim may hold the last copy of some writes."
                            .formatted(healthy, voters),
                    "Keep every volume until the ensemble has a quorum again, or copy it first."));
        }
        int removed = healthyVoters(shrinks ? change.leaving() : disrupted, health);
        int taken = removed + (isRepair(change, health, health.votersDown(ensemble)) ? 0 : restarted(change, health));
        // With every member healthy, the other rules have already said all there is to say of a change.
        if (taken == 0 || (down.isEmpty() && disrupted.isEmpty())) {
            return Optional.empty();
        }
        Field field = shrinks
                ? change.resizedBy()
                : change.replacedVoters().stream()
                        .flatMap(it -> it.replacedBy().stream())
                        .findFirst()
                        .orElse(ensemble.declaration());
        int needed = shrinks ? Quorum.majority(voters) : voters - ensemble.spare();
        if (healthy - taken >= needed) {
            return health.disrupting()
                    .map(other -> Problem.error(
                            field,
                            "%s has just been let go and is not healthy again, and members go one at a time."
                                    .formatted(other),
                            "Try again once it is back."));
        }
        boolean hopeless = voters < Quorum.FEWEST_THAT_SPARE_ONE || healthy < Quorum.majority(voters);
        String names = down.stream().limit(5).collect(Collectors.joining(", "));
        String lead = down.isEmpty() ? "" : "Not healthy: " + names + ". ";
        return Optional.of(Problem.of(
                hopeless ? Severity.WARNING : Severity.ERROR,
                field,
                "%sThis would leave %d of %d voters healthy, and %s needs %d."
                        .formatted(lead, healthy - taken, voters, ensemble.title(), needed),
                down.isEmpty()
                        ? "Plan for the downtime, or grow to 3 voters first."
                        : "Wait until they are back, and repair or replace any that stay down."));
    }

    /**
     * A new template during an unfinished rollout reverts or mends it, unless a member is down that the rollout never
     * reached. Pods are replaced from the last, so new resources or a new image also reach unhealthy last members first.
     */
    private static boolean isRepair(Change change, EnsembleHealth health, List<Member> down) {
        Ensemble before = change.before().orElseThrow();
        List<Member> members = before.members();
        boolean reverts = health.rollingOut()
                && down.stream().noneMatch(it -> before.rollout().holds(it.name()));
        boolean mends = !down.isEmpty()
                && members.subList(members.size() - down.size(), members.size()).equals(down)
                && change.replacedVoters().stream()
                        .anyMatch(it -> it.newResources().or(it::newRelease).isPresent());
        return reverts || mends || ResourceProblems.fixesUnstartablePods(change);
    }

    private static int restarted(Change change, EnsembleHealth health) {
        List<Member> replaced =
                change.replacedVoters().stream().map(Change.KeptMember::member).toList();
        return Math.min(change.after().rollout().together().value(), healthyVoters(replaced, health));
    }

    private static int healthyVoters(List<Member> members, EnsembleHealth health) {
        return (int) members.stream().filter(it -> it.votes() && health.has(it)).count();
    }
}

package dev.quorate.check.rule.membership;

import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.rule.Rule;
import dev.quorate.model.change.Change;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.IdentityValue;
import dev.quorate.model.ensemble.MembershipHandling;
import dev.quorate.model.ensemble.Workload;
import dev.quorate.model.ensemble.WorkloadWeakness;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.value.Quorum;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Members store who they are and where their peers are, and a manifest cannot change that. */
public final class IdentityChange implements Rule {
    @Override
    public String summary() {
        return "An ensemble with data gets a new name, server ids, peer service or peer scheme.";
    }

    /** One for each effect, since ids and addresses change for all members together. */
    @Override
    public List<Problem> checkChange(Change change) {
        if (change.templateChanges().isEmpty() || change.before().orElseThrow().isThrowaway()) {
            return List.of();
        }
        Map<String, IdentityValue> before =
                change.before().orElseThrow().workload().identity();
        Map<IdentityValue.Effect, Problem> problems = new EnumMap<>(IdentityValue.Effect.class);
        List<Problem> corrections = new ArrayList<>();
        change.after().workload().identity().forEach((name, now) -> {
            IdentityValue old = before.get(name);
            if (old == null || !differ(old, now)) {
                return;
            }
            String what = "The %s goes from %.200s to %.200s".formatted(name, old.value(), now.value());
            if (now.corrects(old)) {
                if (now.effect() == IdentityValue.Effect.BREAKS_PEERING && !goesByList(change)) {
                    corrections.add(correction(what, now));
                }
            } else if (now.effect() != IdentityValue.Effect.GATHERS || losesPeers(now, change)) {
                boolean estranges =
                        now.effect() == IdentityValue.Effect.TOLERATED || now.effect() == IdentityValue.Effect.OVERLAPS;
                problems.putIfAbsent(
                        estranges ? IdentityValue.Effect.BREAKS_PEERING : now.effect(),
                        (converges(name, change)
                                        ? passing(what, now)
                                        : isOnlyAdvertised(change) ? ignored(what, now) : judge(what, now, change))
                                .perhapsUndoing(id()));
            }
        });
        corrections.stream().findFirst().ifPresent(it -> problems.putIfAbsent(IdentityValue.Effect.BREAKS_PEERING, it));
        return List.copyOf(problems.values());
    }

    /** Whether the engine reads its list of members at every start, rather than only at the first. */
    private static boolean goesByList(Change change) {
        EngineProfile engine = change.after().engine();
        return engine.peers().filter(EngineProfile.Peers::binding).isPresent();
    }

    /** Members that read new ports from their list meet again once all have restarted, if no probe holds the rollout up before. */
    private static boolean converges(String name, Change change) {
        return name.contains("peer port")
                && goesByList(change)
                && change.after()
                        .workload()
                        .weakness(WorkloadWeakness.READY_ALONE)
                        .isPresent()
                && differsOnlyIn("peer port", change);
    }

    /** A member that has data goes by its stored membership, unless a script tells its peers what it advertises. */
    private static boolean isOnlyAdvertised(Change change) {
        Workload after = change.after().workload();
        return after.identity().containsKey("list of peers")
                && after.membershipHandling().joining() == MembershipHandling.Joining.NEVER
                && !goesByList(change)
                && change.joining().isEmpty()
                && differsOnlyIn("advertised peer host", change);
    }

    private static boolean differsOnlyIn(String part, Change change) {
        Map<String, IdentityValue> before =
                change.before().orElseThrow().workload().identity();
        return change.after().workload().identity().entrySet().stream()
                .allMatch(it -> it.getKey().contains(part)
                        || !differ(before.getOrDefault(it.getKey(), it.getValue()), it.getValue()));
    }

    private static Problem ignored(String what, IdentityValue now) {
        return Problem.warning(
                now.field(),
                what
                        + ", and the list of members keeps the old one. A member that has data ignores it, and one that is replaced cannot join.",
                "Change it back, or update each member and the list with the engine's own tools.");
    }

    private static Problem passing(String what, IdentityValue now) {
        return Problem.warning(
                now.field(),
                what + ". Restarted members cannot reach the others, so writes stop until a majority has restarted.",
                "Plan for the downtime, or keep the ports.");
    }

    /** A shrink to one member needs no list, and has a rule of its own. */
    private static boolean losesPeers(IdentityValue now, Change change) {
        Ensemble before = change.before().orElseThrow();
        return now.value().equals(IdentityValue.NONE)
                && before.voters() > 1
                && (change.after().members().size() > 1 || before.members().size() == 1);
    }

    private static Problem correction(String what, IdentityValue now) {
        return Problem.warning(
                now.field(),
                what + ". The old one led to no pod, but a member that has started keeps it in its stored membership.",
                "Check the engine's member list afterwards, and update any member that still has the old address.");
    }

    private static boolean differ(IdentityValue old, IdentityValue now) {
        if (old.value().equals(now.value())
                || now.fit() == IdentityValue.Fit.IMPLIED
                || (old.effect() == IdentityValue.Effect.TOLERATED && now.effect() == IdentityValue.Effect.TOLERATED)) {
            return false;
        }
        if (now.effect() != IdentityValue.Effect.OVERLAPS) {
            return true;
        }
        List<String> before = List.of(old.value().split(", "));
        List<String> after = List.of(now.value().split(", "));
        int kept = (int) after.stream().filter(before::contains).count();
        return kept < after.size() && !Quorum.survives(before.size(), kept);
    }

    /** Members that have lost each other already can lose nothing by it, and it may be their way back. */
    private static Problem judge(String what, IdentityValue now, Change change) {
        return switch (now.effect()) {
            case BREAKS_PEERING, TOLERATED, OVERLAPS ->
                Problem.of(
                        change.findsQuorumLost() ? Severity.WARNING : Severity.ERROR,
                        now.field(),
                        "%s, but %s: once restarted, they may not find or accept each other."
                                .formatted(
                                        what,
                                        goesByList(change)
                                                ? "the members know each other by the old one"
                                                : "the members' stored membership keeps the old one"),
                        "Change it back. To move, update each member with the engine's own tools, or restore a snapshot into a new ensemble.");
            case GATHERS ->
                Problem.error(
                        now.field(),
                        "The list of members is gone: once restarted, each member runs alone and takes writes that the others never see, or does not start.",
                        "Put the list back, and check the spelling of its variable or key.");
            case MIGRATES ->
                Problem.warning(
                        now.field(),
                        what + ". The operator migrates the members, but one that it misses is cut off from the rest.",
                        "Take a snapshot first, and check the engine's member list afterwards.");
            case SELECTS ->
                Problem.warning(
                        now.field(),
                        what
                                + ", and a StatefulSet's selector cannot change: the edit is refused, or never carried out.",
                        "Change it back, and put new labels where they feed no selector.");
        };
    }

    @Override
    public List<Problem> checkRename(Ensemble old, String name) {
        if (old.isThrowaway()) {
            return List.of();
        }
        return List.of(Problem.error(
                old.declaration(),
                "This looks like a rename to %s, but claims and peer addresses hold the old name: the new ensemble starts empty."
                        .formatted(name),
                "Keep the old name. To move, run both, copy the data, and then retire the old one."));
    }
}

package dev.quorate.rule;

import dev.quorate.model.Change;
import dev.quorate.model.Ensemble;
import dev.quorate.model.Mark;
import dev.quorate.model.Quorum;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Members store who they are and where their peers are, and a manifest cannot change that. */
final class IdentityChange implements Rule {
    @Override
    public String id() {
        return "identity-change";
    }

    @Override
    public String summary() {
        return "An ensemble with data gets a new name, server ids, peer service or peer scheme.";
    }

    /** One for each effect, since ids and addresses change for all members together. */
    @Override
    public List<Problem> checkChange(Change change) {
        if (change.successions().isEmpty()) {
            return List.of();
        }
        Map<String, Mark> before = change.before().orElseThrow().workload().identity();
        Map<Mark.Effect, Problem> problems = new EnumMap<>(Mark.Effect.class);
        change.after().workload().identity().forEach((name, now) -> {
            Mark old = before.get(name);
            if (old != null && differ(old, now)) {
                boolean estranges = now.effect() == Mark.Effect.TOLERATED || now.effect() == Mark.Effect.OVERLAPS;
                problems.putIfAbsent(
                        estranges ? Mark.Effect.ESTRANGES : now.effect(),
                        judge(
                                        "The %s goes from %.200s to %.200s".formatted(name, old.value(), now.value()),
                                        now,
                                        change)
                                .perhapsUndoing(id()));
            }
        });
        return List.copyOf(problems.values());
    }

    private static boolean differ(Mark old, Mark now) {
        if (old.value().equals(now.value())
                || (old.effect() == Mark.Effect.TOLERATED && now.effect() == Mark.Effect.TOLERATED)) {
            return false;
        }
        if (now.effect() != Mark.Effect.OVERLAPS) {
            return true;
        }
        List<String> before = List.of(old.value().split(", "));
        List<String> after = List.of(now.value().split(", "));
        int kept = (int) after.stream().filter(before::contains).count();
        return kept < after.size() && !Quorum.survives(before.size(), kept);
    }

    /** Members that have lost each other already can lose nothing by it, and it may be their way back. */
    private static Problem judge(String what, Mark now, Change change) {
        return switch (now.effect()) {
            case ESTRANGES, TOLERATED, OVERLAPS ->
                Problem.of(
                        change.findsQuorumLost() ? Severity.WARNING : Severity.ERROR,
                        now.field(),
                        what
                                + ", but the members' stored membership keeps the old one: once restarted, they may not find or accept each other.",
                        "Change it back. To move, update each member with the engine's own tools, or restore a snapshot into a new ensemble.");
            case MIGRATES ->
                Problem.of(
                        Severity.WARNING,
                        now.field(),
                        what + ". The operator migrates the members, but one that it misses is cut off from the rest.",
                        "Take a snapshot first, and check the engine's member list afterwards.");
            case SELECTS ->
                Problem.of(
                        Severity.WARNING,
                        now.field(),
                        what
                                + ", and a StatefulSet's selector cannot change: the edit is refused, or never carried out.",
                        "Change it back, and put new labels where they feed no selector.");
        };
    }

    @Override
    public List<Problem> checkRename(Ensemble old, String name) {
        return List.of(Problem.of(
                Severity.ERROR,
                old.declaration(),
                "This looks like a rename to %s, but claims and peer addresses hold the old name: the new ensemble starts empty."
                        .formatted(name),
                "Keep the old name. To move, run both, copy the data, and then retire the old one."));
    }
}

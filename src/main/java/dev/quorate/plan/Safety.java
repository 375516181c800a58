package dev.quorate.plan;

import dev.quorate.model.Quorum;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The invariant. Each method returns the objection to a step, or nothing. */
final class Safety {
    private static final int FEWEST_WITH_A_SPARE = 3;

    private Safety() {}

    /** A running voter stops only if a caught-up majority goes on without it. */
    static Optional<String> ofStopping(Situation cluster, String member) {
        if (!cluster.runs(member) || !cluster.votes(member)) {
            return Optional.empty();
        }
        List<String> voters = cluster.voters();
        // Whoever declares one or two voters has accepted that a restart is an outage.
        boolean askedFor = voters.size() < FEWEST_WITH_A_SPARE && cluster.goal().replicas() < FEWEST_WITH_A_SPARE;
        return otherDisruption(cluster, member)
                .or(() -> askedFor
                        ? Optional.empty()
                        : shortfall(voters, it -> !it.equals(member) && cluster.isDependable(it)));
    }

    /** A change needs a caught-up majority of the voters before it, and of those after it. */
    static Optional<String> ofChanging(Situation cluster, Verb verb, String member) {
        List<String> before = cluster.voters();
        List<String> after = new ArrayList<>(before);
        boolean unlisted = verb == Verb.ADD && !cluster.traits().learners();
        if (verb == Verb.REMOVE) {
            after.remove(member);
        } else if (verb == Verb.PROMOTE || unlisted) {
            after.add(member);
        }
        // Without learners, a second voter cannot catch up before it counts.
        boolean askedFor = unlisted && after.size() < FEWEST_WITH_A_SPARE;
        // A leaver may hold the Lease for this very step.
        Predicate<String> counts = it -> it.equals(member) ? cluster.isHealthy(it) : cluster.isDependable(it);
        return otherDisruption(cluster, member)
                .or(() -> shortfall(before, counts))
                .or(() -> askedFor ? Optional.empty() : shortfall(after, counts));
    }

    private static Optional<String> otherDisruption(Situation cluster, String member) {
        return cluster.holder()
                .filter(holder ->
                        !holder.equals(member) && cluster.disruptionOf(member).isPresent())
                .or(() -> cluster.inFlight()
                        .filter(step -> step.binds() && !step.stops(member))
                        .map(InFlight::member))
                .map(other -> "the step for %s is not over".formatted(other));
    }

    private static Optional<String> shortfall(List<String> voters, Predicate<String> counts) {
        long left = voters.stream().filter(counts).count();
        int needed = Quorum.majority(voters.size());
        return left >= needed
                ? Optional.empty()
                : Optional.of("only %d of %d voters would be caught up, and quorum is %d"
                        .formatted(left, voters.size(), needed));
    }
}

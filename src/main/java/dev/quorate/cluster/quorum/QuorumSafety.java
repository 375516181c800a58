package dev.quorate.cluster.quorum;

import dev.quorate.cluster.facts.ClusterFacts;
import dev.quorate.cluster.state.EngineCall;
import dev.quorate.cluster.state.EngineView;
import dev.quorate.cluster.state.InFlightStep;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.model.value.Quorum;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The invariant. Each method returns the objection to a step, or nothing. */
public final class QuorumSafety {

    private QuorumSafety() {}

    /** A running voter stops only if a caught-up majority goes on without it. */
    public static Optional<String> ofStopping(ClusterFacts cluster, String member) {
        if (!cluster.runs(member) || !cluster.votes(member)) {
            return Optional.empty();
        }
        List<String> voters = cluster.voters();
        // Whoever declares one or two voters has accepted that a restart is an outage.
        boolean askedFor = voters.size() < Quorum.FEWEST_THAT_SPARE_ONE
                && cluster.spec().replicas() < Quorum.FEWEST_THAT_SPARE_ONE;
        return otherDisruption(cluster, member)
                .or(() -> cluster.data().unread())
                .or(() -> askedFor
                        ? Optional.empty()
                        : shortfall(
                                voters,
                                it -> !it.equals(member) && cluster.isAvailable(it),
                                cluster.traits().voting().needed(voters.size())))
                .or(() -> cluster.isHealthy(member) ? disruptionBlocker(cluster) : Optional.empty());
    }

    /** What an engine counts may be from before the last member went down. */
    private static Optional<String> disruptionBlocker(ClusterFacts cluster) {
        Duration settling = cluster.traits().settling();
        boolean settled = settling.isZero()
                || (!cluster.now().isBefore(cluster.record().lastProgress().plus(settling))
                        && cluster.observation().pods().values().stream()
                                .allMatch(pod -> cluster.isOlder(pod, settling)));
        return cluster.observation()
                .engine()
                .disruptionBlocker()
                .or(() -> Optional.of("the cluster gets %d s to settle".formatted(settling.toSeconds()))
                        .filter(it -> !settled));
    }

    /** A change needs a caught-up majority of the voters before it, and of those after it. */
    public static Optional<String> ofChanging(ClusterFacts cluster, EngineCall call, String member) {
        List<String> before = cluster.voters();
        List<String> after = new ArrayList<>(before);
        boolean unlisted = call == EngineCall.ADD && !cluster.traits().hasLearners();
        if (call == EngineCall.REMOVE) {
            after.remove(member);
        } else if (call == EngineCall.PROMOTE || unlisted) {
            after.add(member);
        }
        // Without learners, a second voter cannot catch up before it counts.
        boolean askedFor = unlisted && after.size() < Quorum.FEWEST_THAT_SPARE_ONE;
        // A leaver may hold the Lease for this very step.
        Predicate<String> counts = it -> it.equals(member) ? cluster.isHealthy(it) : cluster.isAvailable(it);
        Predicate<String> stillVotes = it -> cluster.runs(it)
                && cluster.report(it).filter(EngineView.Report::departing).isPresent()
                && cluster.lockHolder()
                        .filter(holder -> holder.equals(it) && !it.equals(member))
                        .isEmpty();
        return otherDisruption(cluster, member)
                .or(() -> cluster.data().unread())
                .or(() -> call == EngineCall.REMOVE ? Optional.empty() : Divergence.objectionToJoining(cluster))
                .or(() -> Optional.of("fewer than %d members would stay"
                                .formatted(cluster.traits().voting().fewestVoters()))
                        .filter(it -> call == EngineCall.REMOVE && !mayGoWithout(cluster, member)))
                .or(() -> shortfall(before, counts.or(stillVotes), Quorum.majority(before.size())))
                .or(() -> askedFor ? Optional.empty() : shortfall(after, counts, Quorum.majority(after.size())));
    }

    /** One that joins as it starts may become a voter at any moment, even as it stops, so it is counted as one. */
    public static boolean needsUnlisted(ClusterFacts cluster, MemberRecord member) {
        if (!cluster.traits().joinsOnStart() || !cluster.record().founded()) {
            return false;
        }
        List<String> voters = cluster.voters();
        return !cluster.hasMembership()
                || (!member.hasServed()
                        && shortfall(voters, cluster::isAvailable, Quorum.majority(voters.size() + 1))
                                .isPresent());
    }

    /** Whether the engine's fewest voters would remain. */
    public static boolean mayGoWithout(ClusterFacts cluster, String member) {
        return cluster.voters().stream()
                        .filter(it ->
                                !it.equals(member) && cluster.replicasToMove(it).isEmpty())
                        .count()
                >= cluster.traits().voting().fewestVoters();
    }

    private static Optional<String> otherDisruption(ClusterFacts cluster, String member) {
        return cluster.lockHolder()
                .filter(holder ->
                        !holder.equals(member) && cluster.disruptionOf(member).isPresent())
                .or(() -> cluster.inFlight()
                        .filter(step -> step.isOpen() && !step.deletesPodOf(member))
                        .map(InFlightStep::member))
                .map(other -> "the step for %s is not over".formatted(other));
    }

    private static Optional<String> shortfall(List<String> voters, Predicate<String> counts, int needed) {
        long left = voters.stream().filter(counts).count();

        return left >= needed
                ? Optional.empty()
                : Optional.of("only %d of %d voters would be caught up, and quorum is %d"
                        .formatted(left, voters.size(), needed));
    }
}

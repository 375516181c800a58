package dev.quorate.cluster.facts;

import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.cluster.state.PodState;
import dev.quorate.cluster.state.StorageHealth;
import dev.quorate.model.value.Quorum;
import java.time.Instant;
import java.util.List;

/** Tells a quorum that is lost from one that may be about to answer. */
public final class LostQuorum {
    private LostQuorum() {}

    /** Not while members may only be starting, or electing. A stopped cluster has lost it if it could not start again. */
    public static boolean in(ClusterFacts cluster) {
        if (!cluster.record().founded()
                || cluster.hasMembership()
                || cluster.data().unread().isPresent()
                // The throttle stops the query for the membership too.
                || cluster.data().has(StorageHealth.Cause.LICENCE)) {
            return false;
        }
        if (cluster.record().isAdopting()) {
            // Of the old members' volumes nothing is known.
            return cluster.isOverdue() && !cluster.hasSecondQuorum();
        }
        List<MemberRecord> voters = cluster.votingMembers();
        int needed = Quorum.majority(voters.size());
        boolean stopped = cluster.spec().stopped();
        long hopeful = voters.stream()
                .filter(it -> stopped ? cluster.canRestart(it) : !cluster.hasFailed(it))
                .count();
        return cluster.record().isRecovering() || hopeful < needed || (!stopped && hasWaited(cluster, voters, needed));
    }

    /** A paused cluster waits for nothing, so its pods tell the time. */
    private static boolean hasWaited(ClusterFacts cluster, List<MemberRecord> voters, int needed) {
        if (!cluster.observation().desired().spec().paused()) {
            return cluster.isOverdue();
        }
        Instant lately = cluster.now().minus(cluster.spec().progressDeadline());
        return voters.stream()
                        .flatMap(it -> cluster.pod(it.name()).stream())
                        .filter(pod -> pod.phase() == PodState.Phase.READY
                                || pod.readinessChanged().isAfter(lately))
                        .count()
                < needed;
    }
}

package dev.quorate.cluster.plan;

import dev.quorate.cluster.facts.ClusterFacts;
import dev.quorate.cluster.facts.StorageCapacity;
import dev.quorate.cluster.facts.StorageCapacity.Fill;
import dev.quorate.cluster.quorum.EngineSteps;
import dev.quorate.cluster.state.Decision;
import dev.quorate.cluster.state.EngineCall;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.cluster.state.StorageHealth.Cause;
import java.util.List;
import java.util.Optional;

/** The engine's alarm outlasts its cause, and is cleared once every member runs with room to spare. */
final class QuotaAlarm {
    /** With less room than this, the alarm would return at once. */
    private static final double ROOM_TO_CLEAR = 0.95;

    private QuotaAlarm() {}

    static Optional<Decision> clear(ClusterFacts cluster) {
        if (!cluster.data().has(Cause.QUOTA)) {
            return Optional.empty();
        }
        List<Fill> quotas =
                StorageCapacity.of(cluster).fills().stream().filter(Fill::quota).toList();
        List<MemberRecord> voters = cluster.votingMembers();
        boolean room = !lacksRoom(cluster)
                && voters.stream()
                        .allMatch(voter ->
                                quotas.stream().anyMatch(it -> it.member().equals(voter.name())));
        return voters.stream()
                .filter(voter -> room && cluster.isHealthyAndConsistent(voter.name()))
                .findFirst()
                .map(via -> EngineSteps.ask(cluster, EngineCall.CLEAR_ALARM, via.name()));
    }

    static boolean lacksRoom(ClusterFacts cluster) {
        return StorageCapacity.of(cluster).fills().stream().anyMatch(it -> it.quota() && it.ratio() >= ROOM_TO_CLEAR);
    }
}

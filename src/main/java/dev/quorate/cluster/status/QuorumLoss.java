package dev.quorate.cluster.status;

import dev.quorate.cluster.facts.ClusterFacts;
import dev.quorate.cluster.facts.LostQuorum;
import dev.quorate.cluster.state.BackupState;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.model.value.Quorum;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Says that no quorum answers, who still has data, and what to do about it. */
final class QuorumLoss {
    private QuorumLoss() {}

    static Optional<DegradedReason> of(ClusterFacts cluster) {
        if (!LostQuorum.in(cluster)) {
            return Optional.empty();
        }
        if (cluster.record().isRecovering()) {
            return Optional.of(new DegradedReason(
                    DegradedReason.QUORUM_LOST, "No quorum answers, and a Recover operation is under way"));
        }
        if (cluster.record().isAdopting()) {
            String known = cluster.voters().stream()
                    .map(it -> it + ": " + cluster.troubleOf(it))
                    .collect(Collectors.joining("; "));
            return Optional.of(new DegradedReason(
                    DegradedReason.QUORUM_LOST,
                    "No quorum answers, so the adoption stands still. %s. Mend their pods, nodes or network"
                            .formatted(known)));
        }
        List<MemberRecord> voters = cluster.votingMembers();
        int needed = Quorum.majority(voters.size());
        String known = voters.stream()
                .map(it -> it.name() + ": " + cluster.troubleOf(it))
                .collect(Collectors.joining("; "));
        String lastCopies = voters.stream()
                .filter(cluster::podHoldsLastCopy)
                .map(it -> " The pod %s holds the last copy of its data, which goes with it: copy it out first."
                        .formatted(it.name()))
                .collect(Collectors.joining());
        return Optional.of(new DegradedReason(
                DegradedReason.QUORUM_LOST,
                "No quorum answers (%d of %d voters are needed), so nothing is removed. %s.%s %s"
                        .formatted(needed, voters.size(), known, lastCopies, advice(cluster, voters, needed))));
    }

    private static String advice(ClusterFacts cluster, List<MemberRecord> voters, int needed) {
        List<String> intact = voters.stream()
                .filter(it -> !cluster.hasLostData(it))
                .map(MemberRecord::name)
                .toList();
        String name = cluster.observation().desired().name();
        boolean recoverable = cluster.spec().profile().managed().orElseThrow().backsUp();
        if (intact.size() >= needed) {
            return "Enough members may still have their data: mend their nodes or network, or correct the spec"
                    + (recoverable ? ". If they are gone for good, run quorate recover " + name : "");
        }
        if (recoverable && !intact.isEmpty()) {
            return "Too few members have data (%s). To rebuild the cluster from what they hold, run quorate recover %s"
                    .formatted(String.join(", ", intact), name);
        }
        Optional<BackupState> backup = cluster.observation().backups().newestGood();
        if (backup.isPresent()) {
            return "No member has data. Create a cluster of another name with spec.restore.backup set to %s, the newest backup"
                    .formatted(backup.get().name());
        }
        if (cluster.observation().claims().isEmpty()) {
            return "No claim is left. To start afresh with no data, delete the ConfigMap %s-record. Otherwise restore %d of the claims and no more, from the newest copies, with the annotation quorate.dev/restored=true"
                    .formatted(name, needed);
        }
        // A majority of restored members could elect one of themselves, and overrule what a survivor holds.
        return "Too few members have data (%s). Copy what they hold. Then restore %d of the lost volumes and no more, each from a copy of that same member's volume, under its claim's name and with the annotation quorate.dev/restored=true"
                .formatted(intact.isEmpty() ? "none" : String.join(", ", intact), needed - intact.size());
    }
}

package dev.quorate.cluster.plan;

import dev.quorate.cluster.facts.ClusterFacts;
import dev.quorate.cluster.facts.MemberNames;
import dev.quorate.cluster.quorum.EngineSteps;
import dev.quorate.cluster.seed.Restore;
import dev.quorate.cluster.spec.EngineTraits;
import dev.quorate.cluster.state.ClaimState;
import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.cluster.state.Decision;
import dev.quorate.cluster.state.EngineCall;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.cluster.state.MemberRecord.Stage;
import dev.quorate.model.value.Quorum;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Names the founders, and gives them up only if they cannot have served. */
final class Bootstrap {
    private Bootstrap() {}

    static Optional<Decision> next(ClusterFacts cluster) {
        if (cluster.record().founded()) {
            return Optional.empty();
        }
        ClusterRecord record = cluster.record().progressedAt(cluster.now());
        boolean hasSource = Restore.of(cluster).isPresent() || record.awaitsAdoption();
        if (record.members().isEmpty() && !hasSource) {
            for (int i = 0; i < cluster.traits().founders(cluster.spec().replicas()); i++) {
                record = record.with(MemberRecord.pending(
                        MemberNames.free(cluster, record), Stage.VOTING, cluster.targetRevision()));
            }
            String founders = record.members().stream().map(MemberRecord::name).collect(Collectors.joining(", "));
            return Optional.of(Decision.Step.recordOnly("Found the cluster with " + founders, record));
        }
        if (hasSource ? cluster.members().isEmpty() : !cannotForm(cluster)) {
            return Optional.empty();
        }
        for (MemberRecord founder : cluster.members()) {
            record = record.with(founder.withStage(Stage.GONE));
        }
        return Optional.of(Decision.Step.recordOnly("Give up the founders, which hold no data", record));
    }

    /** Told to a member with an empty disk, it would found a second cluster. So only the founder is told, and only until founding is recorded. */
    static Optional<Decision> initiate(ClusterFacts cluster) {
        return cluster.members().stream()
                .filter(founder -> cluster.traits().has(EngineTraits.Trait.NEEDS_INITIATION)
                        && !cluster.record().founded()
                        && cluster.claim(founder).isPresent()
                        && !cluster.hasLostData(founder)
                        && cluster.runs(founder.name()))
                .findFirst()
                .map(founder -> EngineSteps.awaitOpenCall(cluster)
                        .orElseGet(() -> EngineSteps.ask(cluster, EngineCall.INITIATE, founder.name())));
    }

    private static boolean cannotForm(ClusterFacts cluster) {
        List<MemberRecord> founders = cluster.members();
        boolean amiss = founders.size()
                        != cluster.traits().founders(cluster.spec().replicas())
                || founders.stream()
                        .anyMatch(
                                it -> cluster.hasWrongClaim(it) || cluster.hasLostData(it) || isStranded(cluster, it));
        long everOnVolumes = founders.stream()
                .filter(it -> cluster.hasLostData(it) || isOnVolume(cluster, it))
                .count();
        return !founders.isEmpty()
                && amiss
                && (everOnVolumes < Quorum.majority(founders.size())
                        || founders.stream().noneMatch(it -> isOnVolume(cluster, it) && !isStranded(cluster, it)));
    }

    /** Its pod does not run, and its claim would go with that pod. */
    private static boolean isStranded(ClusterFacts cluster, MemberRecord founder) {
        return cluster.isLosingData(founder) && !cluster.runs(founder.name());
    }

    private static boolean isOnVolume(ClusterFacts cluster, MemberRecord founder) {
        return cluster.claim(founder).filter(ClaimState::isBound).isPresent();
    }
}

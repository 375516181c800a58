package dev.quorate.cluster.plan;

import dev.quorate.cluster.facts.ClusterFacts;
import dev.quorate.cluster.spec.EngineTraits;
import dev.quorate.cluster.state.MemberRecord;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Who stays and who goes. It starts from the members that exist, wanted or not. */
record MemberSelection(List<MemberRecord> staying, List<MemberRecord> condemned, List<MemberRecord> surplus) {
    static MemberSelection of(ClusterFacts cluster) {
        Map<Boolean, List<MemberRecord>> members =
                cluster.members().stream().collect(Collectors.partitioningBy(it -> isCondemned(cluster, it)));
        List<MemberRecord> eligible = members.getOrDefault(false, List.of()).stream()
                .sorted(Comparator.comparing((MemberRecord it) -> it.stage() == MemberRecord.Stage.LEAVING)
                        .thenComparing(MemberRecord::isJoining)
                        .thenComparing(it -> !cluster.isHealthyAndConsistent(it.name()))
                        .thenComparingInt(MemberRecord::number))
                .toList();
        int kept = Math.min(eligible.size(), cluster.record().wantedMembers());
        return new MemberSelection(
                eligible.subList(0, kept),
                members.getOrDefault(true, List.of()),
                eligible.subList(kept, eligible.size()));
    }

    private static boolean isCondemned(ClusterFacts cluster, MemberRecord member) {
        // A removal that cannot be taken back may land at any moment.
        boolean recallable = cluster.traits().has(EngineTraits.Trait.RECALLS_REMOVAL)
                && cluster.entry(member.name()).isPresent()
                && member.hasServed();
        return (member.stage() == MemberRecord.Stage.LEAVING && !recallable)
                || cluster.spec().isOffline(member.name())
                || ClusterOperation.running(cluster)
                        .filter(it -> it.replaces(member.name()))
                        .isPresent()
                || cluster.hasLostData(member)
                || cluster.isLosingData(member)
                || cluster.hasWrongClaim(member);
    }

    /** The highest number first. */
    List<MemberRecord> leaving() {
        return Stream.concat(condemned.stream(), surplus.stream())
                .sorted(Comparator.comparingInt(MemberRecord::number).reversed())
                .toList();
    }

    /** How many of those that stay vote, and have been healthy. */
    long established() {
        return staying.stream().filter(it -> !it.isJoining() && it.hasServed()).count();
    }

    Optional<MemberRecord> joiner() {
        return staying.stream().filter(MemberRecord::isJoining).findFirst();
    }

    boolean isComplete(int replicas) {
        return staying.size() == replicas
                && leaving().isEmpty()
                && staying.stream().allMatch(it -> it.stage() == MemberRecord.Stage.VOTING);
    }
}

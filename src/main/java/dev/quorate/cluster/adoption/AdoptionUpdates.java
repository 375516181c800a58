package dev.quorate.cluster.adoption;

import dev.quorate.cluster.facts.ClusterFacts;
import dev.quorate.cluster.spec.DesiredCluster;
import dev.quorate.cluster.state.Adoption;
import dev.quorate.cluster.state.Adoption.OldMember;
import dev.quorate.cluster.state.Adoption.Stage;
import dev.quorate.cluster.state.Predecessor;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Brings what is remembered of an adoption up to what has been observed. */
public final class AdoptionUpdates {
    private AdoptionUpdates() {}

    public static Adoption of(ClusterFacts cluster, Adoption known, Consumer<String> announce) {
        if (known.stage() == Stage.CLOSED) {
            return known;
        }
        Predecessor seen = cluster.observation().predecessor();
        Adoption adoption = known;
        for (OldMember member : known.members()) {
            OldMember now = cluster.hasMembership()
                    ? member.seen(cluster.entry(member.name()).isPresent())
                    : member;
            if (!now.retired()
                    && seen.pod(now.name())
                            .filter(it -> it.hold() != Predecessor.Hold.NONE)
                            .isPresent()) {
                // The pod is the proof, so a retirement that Kubernetes refuses leaves the way back open.
                now = now.asRetired();
                adoption = adoption.canWithdraw() ? adoption.at(Stage.RETIRING) : adoption;
                announce.accept(now.name() + " is retired");
            }
            if (member.listed() && !now.listed()) {
                announce.accept(now.name() + " has left");
            }
            adoption = adoption.with(now);
        }
        if (!adoption.canWithdraw()) {
            for (String stray : Stream.concat(seen.pods().keySet().stream(), cluster.unknownMembers().stream())
                    .toList()) {
                if (adoption.isOld(stray) && adoption.member(stray).isEmpty()) {
                    adoption = adoption.with(OldMember.named(stray)
                            .seen(cluster.entry(stray).isPresent())
                            .asRetired());
                    announce.accept("The StatefulSet has made %s, which is retired too".formatted(stray));
                }
            }
        }
        Stage stage = nextStage(cluster, adoption);
        if (stage != adoption.stage()) {
            announce.accept(
                    switch (stage) {
                        case JOINING -> "The adoption goes on after all";
                        case WITHDRAWING -> "The adoption is withdrawn";
                        case RETIRING, COMPLETE ->
                            "The adoption is complete, and the StatefulSet %s may go".formatted(adoption.statefulSet());
                        case CLOSED -> "Nothing is left of the StatefulSet " + adoption.statefulSet();
                    });
        }
        return adoption.at(stage);
    }

    private static Stage nextStage(ClusterFacts cluster, Adoption adoption) {
        Predecessor seen = cluster.observation().predecessor();
        return switch (adoption.stage()) {
            case JOINING, WITHDRAWING -> {
                // Without its StatefulSet, the new members may be all that is left of the ensemble.
                if (!seen.exists()
                        || cluster.inFlight()
                                .filter(it -> adoption.isOld(it.member()) && it.call() == null)
                                .isPresent()) {
                    yield adoption.stage();
                }
                yield isWanted(cluster, adoption) ? Stage.JOINING : Stage.WITHDRAWING;
            }
            case RETIRING ->
                cluster.hasMembership()
                                && adoption.members().stream()
                                        .allMatch(it ->
                                                it.retired() && !it.listed() && !Retirement.isStopping(cluster, it))
                        ? Stage.COMPLETE
                        : Stage.RETIRING;
            case COMPLETE ->
                !seen.exists()
                                && !isNamed(cluster, adoption)
                                && seen.pods().isEmpty()
                                && seen.unkeptServices().isEmpty()
                        ? Stage.CLOSED
                        : Stage.COMPLETE;
            case CLOSED -> Stage.CLOSED;
        };
    }

    static boolean isWanted(ClusterFacts cluster, Adoption adoption) {
        return cluster.observation().predecessor().statefulSet() == Predecessor.Presence.CONSENTING
                && isNamed(cluster, adoption)
                && cluster.observation().desired().deletion() != DesiredCluster.Deletion.AFTER_ADOPTION;
    }

    static boolean isNamed(ClusterFacts cluster, Adoption adoption) {
        return cluster.spec()
                .adopt()
                .filter(it -> it.statefulSet().equals(adoption.statefulSet()))
                .isPresent();
    }
}

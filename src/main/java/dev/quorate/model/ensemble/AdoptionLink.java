package dev.quorate.model.ensemble;

import dev.quorate.manifest.Field;
import dev.quorate.model.pod.Member;
import dev.quorate.model.value.Lazy;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * What ties a StatefulSet to the cluster that adopts it, as one of the two sees it.
 *
 * @param request where the cluster names the StatefulSet. It need not be present
 * @param size how many members the StatefulSet had; 0 unless the operator has said
 * @param otherHalf nothing unless it is in view
 * @param rivals the other clusters that name the same StatefulSet
 * @param removalJob one that is declared beside the StatefulSet, and removes every member that it does not expect
 */
public record AdoptionLink(
        String statefulSet,
        String cluster,
        Field request,
        Phase phase,
        int size,
        Lazy<Optional<Ensemble>> otherHalf,
        List<String> rivals,
        Optional<Field> removalJob) {
    /** From {@link #PENDING} on, these are the operator's own. */
    public enum Phase {
        /** No cluster has taken it up. */
        NONE,
        /** It is declared, and no status is in view. */
        UNSEEN,
        PENDING,
        JOINING,
        WITHDRAWING,
        RETIRING,
        COMPLETE;

        /** Whether members of both halves may vote. */
        public boolean isUnderWay() {
            return this == JOINING || this == WITHDRAWING || this == RETIRING;
        }

        public boolean hasBegun() {
            return isUnderWay() || this == COMPLETE;
        }

        /** Whether the StatefulSet is known to have members still. */
        public boolean isUnfinished() {
            return this == PENDING || isUnderWay();
        }

        /** As the status spells it. */
        public String label() {
            return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
        }
    }

    public boolean isOld(Member member) {
        return !cluster.equals(statefulSet)
                && member.name().replaceFirst("-\\d+$", "").equals(statefulSet);
    }

    public AdoptionLink at(Phase other) {
        return new AdoptionLink(statefulSet, cluster, request, other, size, otherHalf, rivals, removalJob);
    }
}

package dev.quorate.cluster.status;

import dev.quorate.cluster.state.Adoption;
import dev.quorate.cluster.state.ClusterRecord;
import java.util.Optional;

/** How far an adoption has come. Its phase is spelt as in the status. */
public record AdoptionProgress(String statefulSet, String phase, int retired, int remaining, boolean underWay) {
    static Optional<AdoptionProgress> of(ClusterRecord record) {
        Adoption adoption = record.adoption();
        if (adoption == null) {
            return record.accepted()
                    .adopt()
                    .filter(it -> record.awaitsAdoption())
                    .map(it -> new AdoptionProgress(it.statefulSet(), "Pending", 0, 0, false));
        }
        String phase = switch (adoption.stage()) {
            case JOINING -> "Joining";
            case WITHDRAWING -> "Withdrawing";
            case RETIRING -> "Retiring";
            case COMPLETE, CLOSED -> "Complete";
        };
        int remaining = adoption.remaining().size();
        return Optional.of(new AdoptionProgress(
                adoption.statefulSet(), phase, adoption.originalSize() - remaining, remaining, adoption.isUnderWay()));
    }
}

package dev.quorate.cluster.adoption;

import dev.quorate.cluster.facts.ClusterFacts;
import dev.quorate.cluster.state.Action.TakeOver;
import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.cluster.state.Decision;
import dev.quorate.cluster.state.Predecessor.Offer;
import java.util.Optional;

/** Begins an adoption once the StatefulSet has been found fit. Until then nothing is made, and nothing of the StatefulSet's is changed. */
public final class AdoptionStart {
    private AdoptionStart() {}

    public static Optional<Decision> next(ClusterFacts cluster) {
        ClusterRecord record = cluster.record();
        if (!record.awaitsAdoption()) {
            return Optional.empty();
        }
        if (record.members().isEmpty()
                && record.operation() == null
                && record.inFlight() == null
                && cluster.observation().predecessor().offer().orElse(null) instanceof Offer.Open offer) {
            String statefulSet = offer.adoption().statefulSet();
            return Optional.of(Decision.Step.recordThenAct(
                    "Begin to adopt the StatefulSet " + statefulSet,
                    record.adopting(offer.adoption(), offer.firstNumber()).progressedAt(cluster.now()),
                    new TakeOver(TakeOver.Task.COPY_SECRETS, statefulSet)));
        }
        return Optional.of(new Decision.Wait("Waiting until %s can be adopted"
                .formatted(record.accepted().adopt().orElseThrow().statefulSet())));
    }

    /** What a person has to put right. */
    public static Optional<String> refusal(ClusterFacts cluster) {
        return cluster.record().awaitsAdoption()
                        && cluster.observation().predecessor().offer().orElse(null) instanceof Offer.Refused refused
                ? Optional.of(refused.reason())
                : Optional.empty();
    }

    /** Why the StatefulSet that {@code spec.adopt} names is left alone, if it is. */
    public static Optional<String> ignored(ClusterFacts cluster) {
        return cluster.spec()
                .adopt()
                .filter(it -> cluster.record().founded())
                .filter(named -> cluster.adoption()
                        .filter(it -> it.canWithdraw() || it.statefulSet().equals(named.statefulSet()))
                        .isEmpty())
                .map(named ->
                        "The cluster was founded already, so %s is not adopted. Adopt it under another name, and remove spec.adopt here"
                                .formatted(named.statefulSet()));
    }
}

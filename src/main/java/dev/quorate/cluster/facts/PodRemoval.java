package dev.quorate.cluster.facts;

import dev.quorate.cluster.state.Action;
import dev.quorate.cluster.state.Decision;
import dev.quorate.cluster.state.PodState;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Stops every member at once. */
public final class PodRemoval {
    private PodRemoval() {}

    /** Nothing once they have all gone. */
    public static Optional<Decision> of(Map<String, PodState> pods) {
        List<String> members = pods.entrySet().stream()
                .filter(it -> !it.getValue().isTerminating())
                .map(Map.Entry::getKey)
                .toList();
        if (!members.isEmpty()) {
            return Optional.of(
                    Decision.Step.acting("Stop " + String.join(", ", members), new Action.DeletePods(members)));
        }
        return pods.keySet().stream()
                .findFirst()
                .map(member -> new Decision.Wait("Waiting for the pod of %s to go".formatted(member)));
    }
}

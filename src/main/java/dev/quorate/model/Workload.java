package dev.quorate.model;

import java.util.Map;
import java.util.Optional;

/**
 * How an ensemble's pods are run.
 *
 * @param podLabels those that select its pods; empty if they cannot be told from those of other ensembles
 * @param rollingOut whether its status says that pods are still being replaced
 * @param lostAtZero why it would not come back from zero members, as a clause
 */
public record Workload(
        Map<String, String> podLabels,
        boolean rollingOut,
        Optional<String> lostAtZero,
        Optional<Supervision> supervision) {
    /** Under a controller that does what is declared, safe or not. */
    public Workload(Map<String, String> podLabels, boolean rollingOut, Optional<String> lostAtZero) {
        this(podLabels, rollingOut, lostAtZero, Optional.empty());
    }
}

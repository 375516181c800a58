package dev.quorate.survey;

import dev.quorate.cluster.spec.ClusterSpec;
import dev.quorate.cluster.spec.Inheritance;
import java.util.List;

/** What Kubernetes shows of an ensemble that is to be adopted. */
public sealed interface Survey {
    /**
     * Nothing stands in the way, as far as can be told without asking the engine.
     *
     * @param spec of the QuorumCluster that matches it
     * @param notes what a person should know first, as sentences
     */
    record Adoptable(ClusterSpec spec, Inheritance inheritance, List<String> notes) implements Survey {}

    record Blocked(List<Obstacle> obstacles) implements Survey {}

    /** Something that must change first, and the edit that changes it. Both are sentences. */
    record Obstacle(String problem, String edit) {}
}

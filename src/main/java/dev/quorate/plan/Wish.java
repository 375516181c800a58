package dev.quorate.plan;

import java.util.Optional;

/**
 * The QuorumCluster as it stands.
 *
 * @param refusal why its spec must not be carried out
 * @param orphaning whether it is being deleted with the wish that its pods stay
 */
public record Wish(
        String name, String uid, ClusterSpec spec, Optional<String> refusal, boolean deleting, boolean orphaning) {
    /** Whether it is being deleted, and its policy lets it go. */
    public boolean isEnding() {
        return deleting && spec.termination() != ClusterSpec.Termination.DO_NOT_TERMINATE;
    }
}

package dev.quorate.cluster.spec;

import java.util.Optional;

/**
 * The QuorumCluster as it stands.
 *
 * @param refusal why its spec must not be carried out
 * @param orphaning whether it is being deleted with --cascade=orphan, so that its pods stay
 */
public record DesiredCluster(
        String namespace,
        String name,
        String uid,
        ClusterSpec spec,
        Optional<String> refusal,
        Deletion deletion,
        boolean orphaning) {
    /** Why the resource is being deleted. Deleting the CRD deletes every resource, and nobody has asked for that of this one. */
    public enum Deletion {
        NONE,
        ASKED,
        WITH_CRD,
        /** The CRD cannot be read. */
        UNEXPLAINED,
        /** It must first withdraw from a StatefulSet's ensemble, or else outlast the StatefulSet, whose pods it keeps from starting. */
        AFTER_ADOPTION
    }

    public boolean deleting() {
        return deletion != Deletion.NONE;
    }

    /** Whether it is being deleted, and may go. Holding it back from its CRD would block the next install. */
    public boolean isTerminating() {
        return deletion == Deletion.WITH_CRD
                || (deleting()
                        && deletion != Deletion.AFTER_ADOPTION
                        && spec.termination() != ClusterSpec.Termination.DO_NOT_TERMINATE);
    }

    public DesiredCluster refused(String reason) {
        return new DesiredCluster(namespace, name, uid, spec, Optional.of(reason), deletion, orphaning);
    }

    /** While a StatefulSet that it adopts still exists. */
    public DesiredCluster besidePredecessor() {
        return isTerminating() && deletion != Deletion.WITH_CRD
                ? new DesiredCluster(namespace, name, uid, spec, refusal, Deletion.AFTER_ADOPTION, orphaning)
                : this;
    }
}

package dev.quorate.survey;

import io.fabric8.kubernetes.api.model.apps.StatefulSet;

/** Surveys a StatefulSet for the QuorumCluster of this name. It changes nothing, and does not ask for the owner's consent. */
@FunctionalInterface
public interface Surveyor {
    Survey survey(StatefulSet set, String cluster, NamespaceView namespace);
}

package dev.quorate.kube;

import dev.quorate.manifest.Manifest;
import dev.quorate.model.Reader.Kind;

/** All that the webhook asks of a cluster. */
public interface Backend extends ClusterView, Holds {
    Backend OFFLINE = new NoCluster();

    /** Whether the caches are filled. */
    boolean isReady();

    /** Whether asking the cache for this kind needs no call. */
    boolean isCached(Kind kind);

    /** False if its CRD was absent a few seconds ago, so that nothing of the kind can be running yet. */
    boolean wasInstalled(Kind kind);

    /** Leaves an Event on the object, without waiting for it. */
    void record(Manifest object, String reason, String message);
}

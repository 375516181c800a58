package dev.quorate.kube;

import dev.quorate.kube.lease.DisruptionLock;
import dev.quorate.kube.live.ClusterView;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.value.GroupKind;

/** All that the webhook asks of a cluster. */
public interface WebhookBackend extends ClusterView, DisruptionLock {
    /** Whether the caches are filled. */
    boolean isReady();

    /** Whether asking the cache for this kind needs no call. */
    boolean isCached(GroupKind kind);

    /** False if its CRD was absent a few seconds ago, so that nothing of the kind can be running yet. */
    boolean wasInstalled(GroupKind kind);

    /** Leaves an Event on the object, without waiting for it. */
    void record(Manifest object, String reason, String message);
}

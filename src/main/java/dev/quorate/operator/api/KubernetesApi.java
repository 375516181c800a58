package dev.quorate.operator.api;

import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.driver.PodExec;
import dev.quorate.kube.lease.DisruptionLock;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The API server, as far as the reconciler uses it. Failures are {@link KubernetesClientException}s with their codes. */
public interface KubernetesApi extends DisruptionLock {
    <T extends HasMetadata> Optional<T> get(Class<T> type, String namespace, String name);

    /** Throws a {@link PermanentFailure} if the name is taken by an object that is not the cluster's. */
    default <T extends HasMetadata> Optional<T> getOwned(Class<T> type, ClusterNames cluster, String name) {
        Optional<T> found = get(type, cluster.namespace(), name);
        if (found.isPresent() && !Labels.clusterOf(found.get()).equals(cluster.name())) {
            throw PermanentFailure.nameTaken(found.get().getKind(), name);
        }
        return found;
    }

    /** Those that carry the cluster's label or, for operations and backups, name it. */
    <T extends HasMetadata> List<T> list(Class<T> type, String namespace, String cluster);

    /** Whoever they belong to. */
    <T extends HasMetadata> List<T> listAll(Class<T> type, String namespace);

    List<Pod> podsOf(Job job);

    <T extends HasMetadata> T create(T object);

    void createInDryRun(HasMetadata object);

    /** Only if it is unchanged since it was read. */
    <T extends HasMetadata> T update(T object);

    void updateInDryRun(HasMetadata object);

    /** Updates what was found, or else creates it. */
    default <T extends HasMetadata> T save(Optional<T> found, T object) {
        return found.isPresent() ? update(object) : create(object);
    }

    /** Whatever else has changed, so that a busy writer cannot hold it off; but only on the object with this UID. */
    void writeStatus(HasMetadata object, Object status);

    /** Only the object with this UID. One that is gone already is no failure. */
    void delete(HasMetadata object);

    /** The same, with no more than this long to stop. */
    default void delete(Pod pod, Duration grace) {
        delete(pod);
    }

    void deleteInDryRun(HasMetadata object);

    /** Whether the CRD of QuorumCluster is being deleted. */
    boolean isCrdGoing();

    /** Nothing if it is not known how the command ended. */
    Optional<PodExec.Outcome> exec(String namespace, String pod, List<String> command, Duration limit);
}

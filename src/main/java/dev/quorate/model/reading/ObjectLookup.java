package dev.quorate.model.reading;

import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.EnsembleHealth;
import dev.quorate.model.pod.Member;
import dev.quorate.model.value.GroupKind;
import dev.quorate.model.value.LabelSelector;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Where readers find related objects. A repository can hold one name several times, so each question says who asks,
 * and gets the copies nearest to it.
 */
public interface ObjectLookup {
    LookupResult find(ObjectId id, Manifest asker);

    /** What the object was before the change, in the baseline or the cluster. */
    default Optional<Manifest> earlier(ObjectId id, Manifest asker) {
        return Optional.empty();
    }

    /** Whether a reader may use the confidential values of Secrets. Nothing of such a reading may be shown. */
    default boolean revealsSecrets() {
        return false;
    }

    /** Whether there is a cluster to ask, and it says that it has no such object. */
    boolean clusterLacks(ObjectId id, Manifest asker);

    /** Whether there is a cluster to ask, and it says that no node meets this label selector. */
    boolean clusterLacksNode(String selector);

    /** Whether there is a cluster to ask, and it has this kind or cannot say. */
    boolean clusterMayServe(GroupKind kind);

    /** The wanted names among the cluster-scoped objects of a kind, in order. */
    List<String> names(GroupKind kind, Predicate<String> wanted);

    /** Nothing unless there is a cluster to ask. */
    Optional<EnsembleHealth> health(Ensemble ensemble);

    /** The objects of a kind, in the asker's namespace, that select pods with these labels. */
    List<Manifest> selecting(RelatedKind kind, Map<String, String> podLabels, Manifest asker);

    /** Every object of a kind that selects pods in the asker's namespace, which costs more than {@link #selecting}. */
    List<Manifest> beside(RelatedKind kind, Manifest asker);

    /** The other objects of a kind, in the asker's namespace, that have these labels. They come in the order of their names. */
    List<Manifest> labelled(GroupKind kind, Map<String, String> labels, Manifest asker);

    /** The QuorumClusters in the asker's namespace that adopt the StatefulSet of this name, or have done so. */
    List<Manifest> adopters(String statefulSet, Manifest asker);

    /** How many pods of other workloads in the asker's namespace the selector selects too. */
    int otherPods(LabelSelector selector, Map<String, String> podLabels, Manifest asker);

    /** Whether the claim that this member would mount is there already. Nothing unless there is a cluster to ask. */
    Optional<Boolean> hasClaim(Ensemble ensemble, Member member);

    /** Works something out once for all who ask this lookup with an equal key, such as what a definition says. */
    <T> T once(Object key, Class<T> type, Supplier<T> work);
}

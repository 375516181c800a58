package dev.quorate.operator.store;

import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.cluster.state.PodState;
import dev.quorate.kube.crd.QuorumCluster;
import dev.quorate.kube.lease.DisruptionLock;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.ensemble.EnsembleId;
import dev.quorate.operator.api.KubernetesApi;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The objects of one cluster, read in an order that keeps a step safe: the Lease and the record come before the pods, so
 * a disruption or a step that the pods do not show yet makes the write of one of those two fail.
 *
 * @param pods by member
 * @param claims by member
 */
public record OwnedResources(
        DisruptionLock.LockState lock,
        Optional<ConfigMap> stored,
        Optional<ClusterRecord> record,
        Map<String, Pod> pods,
        Map<String, PersistentVolumeClaim> claims) {

    public static OwnedResources read(KubernetesApi api, QuorumCluster cluster, RecordCache records) {
        String namespace = cluster.getMetadata().getNamespace();
        String name = cluster.getMetadata().getName();
        DisruptionLock.LockState lock = api.state(DisruptionLock.nameOf(
                new EnsembleId(new ObjectId(QuorumCluster.GROUP, cluster.getKind(), namespace, name), "")));
        Optional<ConfigMap> stored = api.get(ConfigMap.class, namespace, ClusterNames.recordOf(name));
        Optional<ClusterRecord> record = stored.map(records::parse);
        Map<String, PersistentVolumeClaim> claims =
                byMember(api.list(PersistentVolumeClaim.class, namespace, name), name, ClusterNames.claim(""));
        // One that has only lost its label must not pass for lost data.
        record.stream()
                .flatMap(it -> it.members().stream())
                .filter(member -> !member.claimUid().isEmpty() && !claims.containsKey(member.name()))
                .forEach(member -> api.get(PersistentVolumeClaim.class, namespace, ClusterNames.claim(member.name()))
                        .ifPresent(claim -> claims.put(member.name(), claim)));
        return new OwnedResources(lock, stored, record, pods(api, namespace, name), claims);
    }

    public static Map<String, Pod> pods(KubernetesApi api, String namespace, String cluster) {
        return byMember(api.list(Pod.class, namespace, cluster), cluster, "");
    }

    /** Of the members that have not left, and whose containers run. */
    public Map<String, String> addresses(Map<String, PodState> states) {
        Map<String, String> addresses = new TreeMap<>();
        members()
                .filter(MemberRecord::isMember)
                .map(MemberRecord::name)
                .filter(member ->
                        states.containsKey(member) && states.get(member).runs())
                .forEach(member -> Optional.ofNullable(pods.get(member))
                        .map(pod -> pod.getStatus().getPodIP())
                        .ifPresent(address -> addresses.put(member, address)));
        return addresses;
    }

    public Map<String, String> engineIds() {
        Map<String, String> ids = new TreeMap<>();
        members().filter(it -> !it.engineId().isEmpty()).forEach(it -> ids.put(it.name(), it.engineId()));
        return ids;
    }

    private Stream<MemberRecord> members() {
        return record.stream().flatMap(it -> it.members().stream());
    }

    private static <T extends HasMetadata> Map<String, T> byMember(List<T> objects, String cluster, String prefix) {
        Map<String, T> found = new TreeMap<>();
        for (T object : objects) {
            String name = object.getMetadata().getName();
            if (MemberRecord.numberOf(prefix + cluster, name).isPresent()) {
                found.put(name.substring(prefix.length()), object);
            }
        }
        return found;
    }
}

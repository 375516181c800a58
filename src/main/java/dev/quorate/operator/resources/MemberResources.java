package dev.quorate.operator.resources;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.driver.EnginePods;
import dev.quorate.cluster.spec.ClusterSpec;
import dev.quorate.cluster.spec.PodValues;
import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.kube.crd.QuorumCluster;
import dev.quorate.model.profile.OperatorProfile;
import dev.quorate.operator.api.Labels;
import dev.quorate.operator.api.PermanentFailure;
import dev.quorate.operator.store.RecordFormat;
import io.fabric8.kubernetes.api.model.Affinity;
import io.fabric8.kubernetes.api.model.AffinityBuilder;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodAntiAffinityBuilder;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodSpecBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.WeightedPodAffinityTerm;
import io.fabric8.kubernetes.api.model.WeightedPodAffinityTermBuilder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Makes a member's pod and claim. Pods meet the restricted Pod Security level. */
public record MemberResources(QuorumCluster owner, ClusterNames names, EnginePods enginePods, OperatorProfile profile) {

    private static final ObjectMapper JSON = new ObjectMapper();
    public static final int OWNER_AND_GROUP_READ = 0440;
    private static final Set<String> PLACEMENT =
            Set.of("nodeSelector", "tolerations", "affinity", "topologySpreadConstraints", "priorityClassName");

    public PersistentVolumeClaim claim(String member, ClusterSpec spec) {
        return claim(
                Labels.unowned(names, ClusterNames.claim(member)).build(), spec.storageSize(), spec.storageClass());
    }

    public static PersistentVolumeClaim claim(ObjectMeta metadata, String size, Optional<String> storageClass) {
        return new PersistentVolumeClaimBuilder()
                .withMetadata(metadata)
                .withNewSpec()
                .withAccessModes("ReadWriteOnce")
                .withStorageClassName(storageClass.orElse(null))
                .withNewResources()
                .addToRequests("storage", new Quantity(size))
                .endResources()
                .endSpec()
                .build();
    }

    public Pod pod(ClusterRecord record, MemberRecord member, String credentials, boolean serves) {
        PodValues values = record.valuesOf(member);
        ObjectMetaBuilder metadata = Labels.unowned(names, member.name())
                .addToLabels(values.labels())
                .addToLabels(Labels.CLUSTER, names.name())
                .addToLabels(Labels.REVISION, member.revision())
                .addToAnnotations(values.annotations())
                .addToAnnotations(Labels.CREDENTIALS, credentials)
                .withOwnerReferences(record.isAdopting() ? List.of() : List.of(Labels.owner(owner)));
        Container container = container(record, member, values);
        PodSpec placed = basePod(values);
        PodSpec spec = new PodSpecBuilder(placed)
                .withAffinity(spread(placed.getAffinity()))
                .withHostname(member.name())
                .withSubdomain(names.peerService())
                .withTerminationGracePeriodSeconds(enginePods.gracePeriod().toSeconds())
                .withContainers(container)
                .withVolumes(container.getVolumeMounts().stream()
                        .map(mount -> mount.getName())
                        .distinct()
                        .map(name -> volume(name, member))
                        .toList())
                .build();
        return new PodBuilder()
                .withMetadata(metadata.withLabels(labels(metadata.getLabels(), serves))
                        .build())
                .withSpec(spec)
                .build();
    }

    /** A pod's labels, with those that send clients to it or without them. */
    public Map<String, String> labels(Map<String, String> given, boolean serves) {
        Map<String, String> labels = new TreeMap<>(
                names.inheritance().map(it -> it.label(given, serves)).orElse(given));
        labels.put(Labels.VOTER, String.valueOf(serves));
        return labels;
    }

    /** What a member's pod has in common with that of a Job, which must reach the same nodes and files. */
    public PodSpec basePod(PodValues values) {
        return new PodSpecBuilder(placed(values))
                .withAutomountServiceAccountToken(false)
                .withEnableServiceLinks(false)
                .withNewSecurityContext()
                .withRunAsNonRoot(true)
                .withRunAsUser(enginePods.user())
                .withRunAsGroup(enginePods.user())
                .withFsGroup(enginePods.user())
                .withFsGroupChangePolicy("OnRootMismatch")
                .withNewSeccompProfile()
                .withType("RuntimeDefault")
                .endSeccompProfile()
                .endSecurityContext()
                .build();
    }

    /** With the engine's image, and a member's resources. */
    public ContainerBuilder ofEngine(ContainerBuilder container, PodValues values) {
        return restricted(container)
                .withImage(values.image().orElseGet(() -> profile.image(values.version())))
                .withNewResources()
                .withRequests(quantities(values.requests()))
                .withLimits(quantities(values.limits()))
                .endResources();
    }

    public static ContainerBuilder restricted(ContainerBuilder container) {
        return container
                .withTerminationMessagePolicy("FallbackToLogsOnError")
                .withNewSecurityContext()
                .withAllowPrivilegeEscalation(false)
                .withReadOnlyRootFilesystem(true)
                .withNewCapabilities()
                .withDrop("ALL")
                .endCapabilities()
                .endSecurityContext();
    }

    private Container container(ClusterRecord record, MemberRecord member, PodValues values) {
        ContainerBuilder container = ofEngine(
                new ContainerBuilder(enginePods.container(names, member.name(), values))
                        .withName(ClusterNames.CONTAINER),
                values);
        for (String variable :
                RecordFormat.startup(record, member, names, enginePods).keySet()) {
            container
                    .addNewEnv()
                    .withName(variable)
                    .withNewValueFrom()
                    .withNewConfigMapKeyRef(RecordFormat.key(member, variable), names.record(), null)
                    .endValueFrom()
                    .endEnv();
        }
        return container.build();
    }

    private Volume volume(String name, MemberRecord member) {
        VolumeBuilder volume = new VolumeBuilder().withName(name);
        return switch (name) {
            case EnginePods.DATA_VOLUME ->
                volume.withNewPersistentVolumeClaim(ClusterNames.claim(member.name()), null)
                        .build();
            case EnginePods.TLS_VOLUME, EnginePods.CLIENT_VOLUME ->
                volume.withNewSecret()
                        .withSecretName(
                                name.equals(EnginePods.TLS_VOLUME) ? names.membersSecret() : names.clientSecret())
                        .withDefaultMode(OWNER_AND_GROUP_READ)
                        .endSecret()
                        .build();
            case EnginePods.TOKEN_VOLUME ->
                volume.withNewSecret()
                        .withSecretName(names.adminSecret())
                        .addNewItem()
                        .withKey(EnginePods.TOKEN_KEY_FILE)
                        .withPath(EnginePods.TOKEN_KEY_FILE)
                        .endItem()
                        .withDefaultMode(OWNER_AND_GROUP_READ)
                        .endSecret()
                        .build();
            default -> volume.withNewEmptyDir().endEmptyDir().build();
        };
    }

    private static PodSpec placed(PodValues values) {
        Map<String, Object> fields = new TreeMap<>(values.placement());
        fields.keySet().retainAll(PLACEMENT);
        fields.put("imagePullSecrets", values.imagePullSecrets());
        try {
            return JSON.convertValue(fields, PodSpec.class);
        } catch (IllegalArgumentException e) {
            String cause =
                    e.getCause() instanceof JsonProcessingException json ? json.getOriginalMessage() : e.getMessage();
            throw new PermanentFailure("spec.placement does not fit a pod: " + cause);
        }
    }

    /** Preferred, so that a replacement can join before its predecessor leaves, however few the nodes. */
    private Affinity spread(@Nullable Affinity given) {
        if (given != null && given.getPodAntiAffinity() != null) {
            return given;
        }
        return new AffinityBuilder(given == null ? new Affinity() : given)
                .withPodAntiAffinity(new PodAntiAffinityBuilder()
                        .withPreferredDuringSchedulingIgnoredDuringExecution(
                                apart("kubernetes.io/hostname", 100), apart("topology.kubernetes.io/zone", 50))
                        .build())
                .build();
    }

    private WeightedPodAffinityTerm apart(String topology, int weight) {
        return new WeightedPodAffinityTermBuilder()
                .withWeight(weight)
                .withNewPodAffinityTerm()
                .withTopologyKey(topology)
                .withNewLabelSelector()
                .addToMatchLabels(Labels.CLUSTER, names.name())
                .endLabelSelector()
                .endPodAffinityTerm()
                .build();
    }

    private static Map<String, Quantity> quantities(Map<String, String> amounts) {
        Map<String, Quantity> quantities = new TreeMap<>();
        amounts.forEach((name, amount) -> quantities.put(name, new Quantity(amount)));
        return quantities;
    }
}

package dev.quorate.operator.job;

import dev.quorate.agent.Assignment;
import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.job.DataSource;
import dev.quorate.cluster.job.JobOrder;
import dev.quorate.cluster.spec.BackupLocation;
import dev.quorate.cluster.spec.ClusterSpec;
import dev.quorate.operator.api.Labels;
import dev.quorate.operator.resources.MemberResources;
import dev.quorate.operator.resources.SecurityContextConstraints;
import io.fabric8.kubernetes.api.model.Affinity;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobBuilder;
import io.fabric8.kubernetes.api.model.batch.v1.JobSpecBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Makes the Job for an order. Its pod has no token for the API server, and meets the restricted Pod Security level.
 *
 * @param image Quorate's own
 */
public record JobResources(MemberResources members, ClusterSpec spec, String image, Instant now) {
    private static final Duration LONGEST_RUN = Duration.ofHours(12);

    /** The API server's answer to the pod alone shows at once what it would otherwise tell only the Job's controller. */
    public Job job(JobOrder order, Consumer<Pod> createInDryRun) {
        ClusterNames names = members.names();
        String name = names.name() + "-" + order.id();
        // A new try at reading a backup needs no new pod, and finds a Secret that has been corrected.
        boolean repeats = order instanceof JobOrder.Read read && read.source() instanceof DataSource.Stored;
        // What lets members through a policy or out of a mesh must do so for a Job.
        ObjectMeta metadata = new ObjectMetaBuilder()
                .addToLabels(names.inheritance()
                        .map(it -> it.label(spec.pods().labels(), false))
                        .orElse(spec.pods().labels()))
                .addToAnnotations(spec.pods().annotations())
                .addToLabels(Labels.JOB_OF, names.name())
                .addToLabels("app.kubernetes.io/managed-by", "quorate")
                .build();
        Function<PodSpec, Pod> submit = pod -> SecurityContextConstraints.submit(
                new PodBuilder()
                        .withMetadata(metadata.edit()
                                .withNamespace(names.namespace())
                                .withGenerateName(name + "-")
                                .build())
                        .withSpec(pod)
                        .build(),
                createInDryRun);
        Pod admitted;
        try {
            admitted = submit.apply(pod(order, repeats, false));
        } catch (KubernetesClientException e) {
            if (e.getCode() != HttpURLConnection.HTTP_FORBIDDEN) {
                throw e;
            }
            // A LimitRange that members meet may refuse any other amounts.
            admitted = submit.apply(pod(order, repeats, true));
        }
        JobSpecBuilder job = new JobSpecBuilder()
                .withBackoffLimit(repeats ? Integer.MAX_VALUE : 0)
                .withActiveDeadlineSeconds(LONGEST_RUN.toSeconds())
                .withNewTemplate()
                .withMetadata(metadata)
                .withSpec(admitted.getSpec())
                .endTemplate();
        if (!repeats) {
            // A drain is no failure of the work.
            job.withNewPodFailurePolicy()
                    .addNewRule()
                    .withAction("Ignore")
                    .addNewOnPodCondition("True", JobStates.DISRUPTED)
                    .endRule()
                    .endPodFailurePolicy();
        }
        return new JobBuilder()
                .withMetadata(Labels.unowned(names, name)
                        .withOwnerReferences(Labels.owner(members.owner()))
                        .build())
                .withSpec(job.build())
                .build();
    }

    private PodSpec pod(JobOrder order, boolean repeats, boolean likeMembers) {
        List<Volume> volumes = volumes(order);
        List<Container> containers = new JobContainers(
                        members,
                        new Assignment(spec.engine(), members.names(), order),
                        spec.pods(),
                        image,
                        now,
                        likeMembers)
                .inOrder(volumes.stream().map(Volume::getName).collect(Collectors.toSet()));
        PodSpec base = members.basePod(spec.pods());
        // What keeps members apart says nothing of a Job.
        Affinity nodes = Optional.ofNullable(base.getAffinity())
                .map(Affinity::getNodeAffinity)
                .map(it -> new Affinity(it, null, null))
                .orElse(null);
        return base.edit()
                .withAffinity(nodes)
                .withTopologySpreadConstraints()
                // Nothing opens this gate, so no Service that selects the members by their labels sends it a client.
                .addNewReadinessGate("quorate.dev/member")
                .withRestartPolicy(repeats ? "OnFailure" : "Never")
                .withTerminationGracePeriodSeconds(5L)
                .withInitContainers(containers.subList(0, containers.size() - 1))
                .withContainers(containers.get(containers.size() - 1))
                .withVolumes(volumes)
                .build();
    }

    private List<Volume> volumes(JobOrder order) {
        List<Volume> volumes = new ArrayList<>(List.of(new VolumeBuilder()
                .withName(JobContainers.WORK)
                .withNewEmptyDir()
                .endEmptyDir()
                .build()));
        if (order instanceof JobOrder.Backup backup) {
            volumes.add(of(backup.location()));
            if (members.names().tls()) {
                volumes.add(secret(JobContainers.TLS, members.names().clientSecret()));
            }
        } else if (order instanceof JobOrder.Prune prune) {
            volumes.add(of(prune.location()));
        } else if (order instanceof JobOrder.Seed seed) {
            volumes.addAll(
                    List.of(of(seed.source()), claim(JobContainers.FOUNDER, ClusterNames.claim(seed.founder()))));
        } else {
            volumes.add(of(((JobOrder.Read) order).source()));
        }
        return volumes;
    }

    private static Volume of(DataSource source) {
        return source instanceof DataSource.Stored stored
                ? of(stored.location())
                : claim(JobContainers.SOURCE, ClusterNames.claim(((DataSource.Survivor) source).member()));
    }

    private static Volume of(BackupLocation location) {
        return location instanceof BackupLocation.InS3 object
                ? secret(JobContainers.CREDENTIALS, object.bucket().credentialsSecret())
                : claim(JobContainers.SOURCE, ((BackupLocation.OnClaim) location).claim());
    }

    private static Volume claim(String volume, String claim) {
        return new VolumeBuilder()
                .withName(volume)
                .withNewPersistentVolumeClaim(claim, null)
                .build();
    }

    /** Optional, so that the agent starts and says what is missing. */
    private static Volume secret(String volume, String secret) {
        return new VolumeBuilder()
                .withName(volume)
                .withNewSecret()
                .withSecretName(secret)
                .withOptional(true)
                .withDefaultMode(MemberResources.OWNER_AND_GROUP_READ)
                .endSecret()
                .build();
    }
}

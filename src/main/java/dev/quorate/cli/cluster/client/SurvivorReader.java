package dev.quorate.cli.cluster.client;

import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.driver.Engine;
import dev.quorate.cluster.driver.catalogue.EngineCatalogue;
import dev.quorate.cluster.job.DataSource;
import dev.quorate.cluster.job.JobOrder;
import dev.quorate.cluster.job.JobOutcome;
import dev.quorate.cluster.spec.ClusterSpec;
import dev.quorate.cluster.state.ClaimState;
import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.kube.crd.ClusterStatus;
import dev.quorate.operator.api.Labels;
import dev.quorate.operator.api.LiveApi;
import dev.quorate.operator.api.PermanentFailure;
import dev.quorate.operator.job.JobResources;
import dev.quorate.operator.job.JobStates;
import dev.quorate.operator.observe.MemberStates;
import dev.quorate.operator.resources.MemberResources;
import dev.quorate.operator.store.RecordFormat;
import io.fabric8.kubernetes.api.model.Affinity;
import io.fabric8.kubernetes.api.model.AffinityBuilder;
import io.fabric8.kubernetes.api.model.DeletionPropagation;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** Reads how far each voter's data has come, with the Jobs that the operator would run. They only read, and no member is stopped for them. */
final class SurvivorReader {
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);

    /** Kubernetes ends and removes the Jobs of a command that was killed. */
    private static final Duration JOB_DEADLINE = Duration.ofSeconds(90);

    private final RunningCluster cluster;
    private final KubernetesClient client;
    private final Map<String, Survivor> survivors = new LinkedHashMap<>();
    private final Map<String, Job> awaited = new LinkedHashMap<>();
    private final List<Job> toDelete = new ArrayList<>();

    private SurvivorReader(RunningCluster cluster) {
        this.cluster = cluster;
        this.client = cluster.client();
    }

    /** Of every voter, and of the member that is named. */
    static List<Survivor> read(RunningCluster cluster, Optional<String> named) throws InterruptedException {
        return Interruption.guard(cluster.terminal(), "Nothing was changed.", () -> {
            SurvivorReader reader = new SurvivorReader(cluster);
            try {
                reader.start(named);
                reader.await();
                return List.copyOf(reader.survivors.values());
            } finally {
                reader.deleteJobs();
            }
        });
    }

    private void start(Optional<String> named) throws InterruptedException {
        ClusterRecord record;
        try {
            String name = ClusterNames.recordOf(cluster.name());
            record = RecordFormat.read(Optional.ofNullable(client.configMaps()
                            .inNamespace(cluster.namespace())
                            .withName(name)
                            .get())
                    .orElseThrow(() -> new PermanentFailure("the ConfigMap %s is missing".formatted(name))));
        } catch (KubernetesClientException | PermanentFailure e) {
            Interruption.check();
            Stream.concat(cluster.status().members().stream().map(ClusterStatus.Member::name), named.stream())
                    .forEach(member -> survivors.put(member, Survivor.unknown(member, ClusterConnector.causeOf(e))));
            return;
        }
        Stream<String> voters = record.members().stream()
                .filter(it -> it.isListed() && !it.isJoining())
                .map(MemberRecord::name);
        for (String member : Stream.concat(voters, named.stream()).distinct().toList()) {
            try {
                survivors.put(member, start(record, member));
            } catch (KubernetesClientException | PermanentFailure e) {
                Interruption.check();
                survivors.put(member, Survivor.unknown(member, ClusterConnector.causeOf(e)));
            }
        }
    }

    private Survivor start(ClusterRecord record, String member) {
        ClaimState claim = Optional.ofNullable(client.persistentVolumeClaims()
                        .inNamespace(cluster.namespace())
                        .withName(ClusterNames.claim(member))
                        .get())
                .map(MemberStates::of)
                .orElse(null);
        if (claim == null || !claim.isBound()) {
            return Survivor.lost(member, claim == null ? "its claim is gone" : "its claim has no volume");
        }
        if (claim.terminating()) {
            return Survivor.lost(member, "its claim is being deleted");
        }
        if (!claim.restored()
                && record.member(member)
                        .filter(it -> !it.claimUid().equals(claim.uid()))
                        .isPresent()) {
            return Survivor.lost(member, "its claim is not the one that held its data");
        }
        Job job = job(record.accepted(), new DataSource.Survivor(member, claim.uid()));
        // A creation that is cut short may still have happened.
        toDelete.add(job);
        try {
            awaited.put(member, client.resource(job).create());
        } catch (KubernetesClientException e) {
            if (e.getStatus() != null) {
                toDelete.remove(job);
            }
            throw e;
        }
        return new Survivor(member, new JobOutcome.Starting("", false), claim.diverged());
    }

    private Job job(ClusterSpec spec, DataSource.Survivor source) {
        String image = Optional.ofNullable(cluster.status().reportedBy())
                .map(ClusterStatus.Reporter::jobImage)
                .orElseThrow(() -> new PermanentFailure("the operator names no image for Jobs"));
        Engine engine = EngineCatalogue.named(spec.engine()).orElseThrow();
        MemberResources members = new MemberResources(
                cluster.resource(),
                new ClusterNames(cluster.namespace(), cluster.name(), spec.tls()),
                engine.pods(),
                engine.profile().managed().orElseThrow());
        Job job = new JobResources(
                        members, spec, image, cluster.terminal().clock().instant())
                .job(new JobOrder.Read(source, UUID.randomUUID().toString()), this::tryPod);
        // The operator deletes each Job with this label that it has not ordered.
        job.getMetadata().getLabels().remove(Labels.CLUSTER);
        job.getMetadata().getLabels().put(Labels.JOB_OF, cluster.name());
        job.getSpec().setActiveDeadlineSeconds(JOB_DEADLINE.toSeconds());
        job.getSpec().setTtlSecondsAfterFinished((int) JOB_DEADLINE.toSeconds());
        // Only one node can mount the claim.
        Optional.ofNullable(client.pods()
                        .inNamespace(cluster.namespace())
                        .withName(source.member())
                        .get())
                .map(Pod::getSpec)
                .ifPresent(member -> {
                    PodSpec reader = job.getSpec().getTemplate().getSpec();
                    // OpenShift would let an administrator's pod in as any user, and not the Job's.
                    reader.setSecurityContext(member.getSecurityContext());
                    Optional.ofNullable(member.getNodeName()).ifPresent(node -> reader.setAffinity(onNode(node)));
                });
        return job;
    }

    /** One who may create Jobs need not have the right to create pods. */
    private void tryPod(Pod pod) {
        try {
            client.resource(pod).dryRun().create();
        } catch (KubernetesClientException e) {
            if (!PermanentFailure.reasonOf(e).contains("cannot create resource")) {
                throw e;
            }
        }
    }

    private static Affinity onNode(String node) {
        return new AffinityBuilder()
                .withNewNodeAffinity()
                .withNewRequiredDuringSchedulingIgnoredDuringExecution()
                .addNewNodeSelectorTerm()
                .addNewMatchField()
                .withKey("metadata.name")
                .withOperator("In")
                .withValues(node)
                .endMatchField()
                .endNodeSelectorTerm()
                .endRequiredDuringSchedulingIgnoredDuringExecution()
                .endNodeAffinity()
                .build();
    }

    private void await() throws InterruptedException {
        try (WaitProgress progress = new WaitProgress(cluster.terminal())) {
            while (!awaited.isEmpty()) {
                boolean late = progress.elapsed().compareTo(LONGEST_WAIT) >= 0;
                for (String member : List.copyOf(awaited.keySet())) {
                    JobOutcome outcome = outcomeOf(Objects.requireNonNull(awaited.get(member)));
                    if (late && !outcome.isFinal()) {
                        outcome = new JobOutcome.Failed("its Job has not ended within a minute"
                                + (outcome.cause().isEmpty() ? "" : ": " + outcome.cause()));
                    }
                    if (outcome.isFinal()) {
                        awaited.remove(member);
                        survivors.put(
                                member,
                                new Survivor(
                                        member,
                                        outcome,
                                        Objects.requireNonNull(survivors.get(member))
                                                .diverged()));
                    }
                }
                if (!awaited.isEmpty()) {
                    progress.waitIn("Reading the data of " + String.join(", ", awaited.keySet()));
                }
            }
        }
    }

    private JobOutcome outcomeOf(Job created) throws InterruptedException {
        try {
            Job job = client.resource(created).get();
            return job == null
                    ? new JobOutcome.Failed("its Job was deleted")
                    : JobStates.of(job, LiveApi.podsOf(client, job)).outcome();
        } catch (KubernetesClientException e) {
            Interruption.check();
            return e.getCode() == HttpURLConnection.HTTP_FORBIDDEN
                    ? new JobOutcome.Failed(ClusterConnector.causeOf(e))
                    : new JobOutcome.Retrying(ClusterConnector.causeOf(e));
        }
    }

    /** Each, even if Ctrl-C comes in the middle. */
    private void deleteJobs() throws InterruptedException {
        boolean interrupted = false;
        for (int next = 0; next < toDelete.size(); ) {
            Job job = toDelete.get(next);
            try {
                client.resource(job)
                        .withPropagationPolicy(DeletionPropagation.BACKGROUND)
                        .delete();
            } catch (KubernetesClientException e) {
                if (Thread.interrupted()) {
                    interrupted = true;
                    continue;
                }
                cluster.terminal()
                        .complain("the Job %s is left for Kubernetes to remove: %s"
                                .formatted(job.getMetadata().getName(), ClusterConnector.causeOf(e)));
            }
            next++;
        }
        if (interrupted) {
            throw new InterruptedException();
        }
    }
}

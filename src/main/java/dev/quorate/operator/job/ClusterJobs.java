package dev.quorate.operator.job;

import dev.quorate.cluster.job.JobOrder;
import dev.quorate.cluster.job.JobState;
import dev.quorate.cluster.spec.ClusterSpec;
import dev.quorate.operator.api.KubernetesApi;
import dev.quorate.operator.api.Labels;
import dev.quorate.operator.api.PermanentFailure;
import dev.quorate.operator.resources.MemberResources;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** A cluster's Jobs during one pass. */
public final class ClusterJobs {
    private final KubernetesApi api;
    private final MemberResources members;
    private final Optional<String> image;
    private final Map<String, Job> byId = new TreeMap<>();

    /** Those of an earlier resource of this name are on their way out. */
    public ClusterJobs(KubernetesApi api, MemberResources members, Optional<String> image) {
        this.api = api;
        this.members = members;
        this.image = image;
        String prefix = members.names().name() + "-";
        api.list(Job.class, members.names().namespace(), members.names().name()).stream()
                .filter(job -> Labels.isOwnedBy(job, members.owner())
                        && job.getMetadata().getName().startsWith(prefix))
                .forEach(job -> byId.put(job.getMetadata().getName().substring(prefix.length()), job));
    }

    public Map<String, JobState> states() {
        Map<String, JobState> states = new TreeMap<>();
        byId.forEach((id, job) -> states.put(id, JobStates.of(job, api.podsOf(job))));
        return states;
    }

    public void run(JobOrder order, ClusterSpec spec, Instant now) {
        String own = image.orElseThrow(
                () -> new PermanentFailure("The operator was started without --job-image, so it can run no Job"));
        api.create(new JobResources(members, spec, own, now).job(order, api::createInDryRun));
    }

    public void delete(String id) {
        api.delete(Objects.requireNonNull(byId.get(id)));
    }
}

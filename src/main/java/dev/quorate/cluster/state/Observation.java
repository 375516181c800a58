package dev.quorate.cluster.state;

import dev.quorate.cluster.job.JobOrder;
import dev.quorate.cluster.job.JobState;
import dev.quorate.cluster.spec.DesiredCluster;
import dev.quorate.cluster.spec.EngineTraits;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * All that one pass has observed.
 *
 * @param pods by member
 * @param claims by member
 * @param requests oldest first
 * @param jobs by the id of their orders
 * @param lockHolder the member that was last let go, by an eviction or by the operator
 * @param unreadySince when the cluster last stopped being ready; now, if it was ready when last reported
 * @param refusals what Kubernetes has refused in this pass, with its reasons
 */
public record Observation(
        Instant now,
        DesiredCluster desired,
        EngineTraits traits,
        Optional<ClusterRecord> record,
        Map<String, PodState> pods,
        Map<String, ClaimState> claims,
        EngineView engine,
        DataAgreement agreement,
        List<OperationRequest> requests,
        Backups backups,
        Map<String, JobState> jobs,
        Predecessor predecessor,
        Optional<Holder> lockHolder,
        Instant unreadySince,
        Map<Action, String> refusals) {

    /** A pod that has leave to go, and may not have gone yet. */
    public record Holder(String member, String podUid) {}

    public Observation {
        pods = Collections.unmodifiableMap(new TreeMap<>(pods));
        claims = Collections.unmodifiableMap(new TreeMap<>(claims));
        jobs = Collections.unmodifiableMap(new TreeMap<>(jobs));
    }

    /** How long it has been waiting with nothing moving. */
    public Duration idleFor() {
        return Duration.between(
                Collections.max(List.of(record.map(ClusterRecord::lastProgress).orElse(now), unreadySince)), now);
    }

    public Optional<Adoption> adoption() {
        return record.map(ClusterRecord::adoption);
    }

    public Optional<JobState> job(JobOrder order) {
        return Optional.ofNullable(jobs.get(order.id()));
    }

    public Observation withRefusal(Action action, String reason) {
        Map<Action, String> more = new LinkedHashMap<>(refusals);
        more.put(action, reason);
        return with(desired, record, pods, more);
    }

    public Observation with(ClusterRecord newer) {
        return with(desired, Optional.of(newer), pods, refusals);
    }

    public Observation with(DesiredCluster judged) {
        return with(judged, record, pods, refusals);
    }

    public Observation withPodsDeleted(Set<String> members) {
        Map<String, PodState> left = new TreeMap<>(pods);
        left.replaceAll((member, pod) -> members.contains(member) ? pod.deleted() : pod);
        return with(desired, record, left, refusals);
    }

    private Observation with(
            DesiredCluster desired,
            Optional<ClusterRecord> record,
            Map<String, PodState> pods,
            Map<Action, String> refusals) {
        return new Observation(
                now,
                desired,
                traits,
                record,
                pods,
                claims,
                engine,
                agreement,
                requests,
                backups,
                jobs,
                predecessor,
                lockHolder,
                unreadySince,
                refusals);
    }
}

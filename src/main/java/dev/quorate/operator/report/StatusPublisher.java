package dev.quorate.operator.report;

import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.cluster.state.Decision;
import dev.quorate.cluster.state.Observation;
import dev.quorate.cluster.status.ClusterOverview;
import dev.quorate.cluster.status.DegradedReason;
import dev.quorate.kube.crd.ClusterStatus;
import dev.quorate.kube.crd.QuorumCluster;
import dev.quorate.operator.api.KubernetesApi;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Publishes what a pass has found: in the status if that has changed, as Events, and as metrics. */
public record StatusPublisher(KubernetesApi api, StatusWriter statuses, EventRecorder events) {

    /**
     * Returns whether the cluster is degraded.
     *
     * @param refusals what went wrong outside the planner's steps
     * @param lastSeen by this process
     */
    public boolean publish(
            Observation observation,
            ClusterOverview overview,
            Decision decision,
            List<DegradedReason> refusals,
            Optional<ClusterStatus.LastSeen> lastSeen) {
        List<DegradedReason> reasons = new ArrayList<>(refusals);
        reasons.addAll(overview.degradedReasons());
        statuses.lossBeforeStop(observation, reasons).ifPresent(it -> reasons.add(0, it));
        boolean wasServing = observation.record().filter(ClusterRecord::founded).isPresent()
                && statuses.last()
                        .filter(it -> StatusWriter.CREATING.equals(it.phase()))
                        .isEmpty();
        write(statuses.of(overview, decision, reasons, wasServing, lastSeen), reasons);
        ObjectMeta cluster = statuses.cluster().getMetadata();
        events.metrics().storageUsed(cluster.getNamespace(), cluster.getName(), overview.fullest());
        events.metrics().backups(cluster.getNamespace(), cluster.getName(), overview.backups());
        return !reasons.isEmpty();
    }

    /** For a cluster that the operator cannot even look at. */
    public void publishBlocked(DegradedReason degraded) {
        List<DegradedReason> reasons = List.of(degraded);
        Decision wait = new Decision.Wait("Nothing is changed until this is put right");
        write(statuses.of(ClusterOverview.ofNothing(reasons), wait, reasons, false, Optional.empty()), reasons);
    }

    private void write(ClusterStatus status, List<DegradedReason> reasons) {
        QuorumCluster cluster = statuses.cluster();

        if (!status.equals(cluster.getStatus())) {
            api.writeStatus(cluster, status);
            events.status(api, cluster, status);
        }
        ObjectMeta metadata = cluster.getMetadata();
        events.metrics().cluster(metadata.getNamespace(), metadata.getName(), status, reasons);
    }
}

package dev.quorate.operator.reconcile;

import dev.quorate.cluster.driver.Driver;
import dev.quorate.cluster.driver.Engine;
import dev.quorate.cluster.job.JobState;
import dev.quorate.cluster.spec.ClusterSpec;
import dev.quorate.cluster.spec.DesiredCluster;
import dev.quorate.cluster.state.Backups;
import dev.quorate.cluster.state.ClaimState;
import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.cluster.state.DataAgreement;
import dev.quorate.cluster.state.EngineView;
import dev.quorate.cluster.state.Observation;
import dev.quorate.cluster.state.OperationRequest;
import dev.quorate.cluster.state.PodState;
import dev.quorate.cluster.state.Predecessor;
import dev.quorate.cluster.status.ClusterOverview;
import dev.quorate.kube.crd.ClusterStatus;
import dev.quorate.kube.crd.QuorumCluster;
import dev.quorate.kube.lease.DisruptionLock;
import dev.quorate.model.value.Version;
import dev.quorate.operator.observe.MemberStates;
import dev.quorate.operator.report.StatusWriter;
import dev.quorate.operator.store.OwnedResources;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Puts together what the planner is shown: the objects that a pass has read, the engine's word, and the verdict on the spec. */
record ClusterObserver(
        ReconcileContext context,
        ClusterMemory memory,
        QuorumCluster cluster,
        StatusWriter statuses,
        Engine engine,
        OwnedResources owned) {

    Observation observe(
            DesiredCluster desired,
            Map<String, PodState> pods,
            Driver driver,
            List<OperationRequest> requests,
            Backups backups,
            Map<String, JobState> jobs,
            Predecessor predecessor) {
        Instant now = statuses.now();
        Map<String, ClaimState> claims = new TreeMap<>();
        owned.claims().forEach((member, claim) -> claims.put(member, MemberStates.of(claim)));
        boolean adopting = owned.record().filter(ClusterRecord::isAdopting).isPresent();
        EngineView view =
                desired.isTerminating() || (!adopting && pods.values().stream().noneMatch(PodState::runs))
                        ? EngineView.SILENT
                        : driver.observe();
        if (view.membership().isPresent()) {
            driver.position()
                    .ifPresent(it -> memory.lastSeen =
                            Optional.of(new ClusterStatus.LastSeen(StatusWriter.time(now), it.index(), it.text())));
        }
        Observation observation = new Observation(
                now,
                desired,
                engine.traits(),
                owned.record(),
                pods,
                claims,
                view,
                adopting
                        ? new DataAgreement.Unavailable("the adoption is not complete")
                        : memory.comparisons.of(view, pods, driver::compare),
                requests,
                backups,
                jobs,
                predecessor,
                owned.lock()
                        .holder()
                        .filter(hold -> now.isBefore(hold.since().plus(DisruptionLock.LONGEST)))
                        .map(hold -> new Observation.Holder(hold.member(), hold.podUid())),
                statuses.unreadySince(),
                Map.of());
        return refusal(observation)
                .map(it -> observation.with(desired.refused(it)))
                .orElse(observation);
    }

    private Optional<String> refusal(Observation observation) {
        Optional<ClusterSpec> accepted = owned.record().map(ClusterRecord::accepted);
        if (accepted.isEmpty() && context.hasEarlierCrds) {
            return Optional.of(
                    "The CRDs are of an earlier release, which drops spec.restore and spec.adopt, so this cluster might be founded without its data. Apply charts/quorate/crds, and then this resource again.");
        }
        ClusterSpec spec = observation.desired().spec();
        if (accepted.equals(Optional.of(spec))) {
            return Optional.empty();
        }
        if (owned.record()
                .filter(it -> it.isAdopting() && !seriesOf(it.accepted()).equals(seriesOf(spec)))
                .isPresent()) {
            return Optional.of("The release cannot change until the adoption is complete.");
        }
        // Judged until it is accepted, since a waiver or a member's recovery can change the verdict.
        return memory.specCheck.refusal(
                cluster,
                engine.traits(),
                accepted,
                StatusWriter.members(ClusterOverview.summaries(observation)),
                statuses.dataVersion(observation.engine().format()));
    }

    private static Optional<Version> seriesOf(ClusterSpec spec) {
        return spec.version().map(Version::series);
    }
}

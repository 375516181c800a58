package dev.quorate.operator.reconcile;

import dev.quorate.cluster.backup.BackupPlanner;
import dev.quorate.cluster.state.Action;
import dev.quorate.cluster.state.Decision;
import dev.quorate.cluster.state.Observation;
import dev.quorate.kube.crd.QuorumCluster;
import dev.quorate.operator.api.KubernetesApi;
import dev.quorate.operator.api.PermanentFailure;
import dev.quorate.operator.report.EventRecorder;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** The end of a pass: at most one step for the cluster's backups. It comes after the members' step, and what it meets never degrades the cluster. */
record BackupPass(KubernetesApi api, QuorumCluster cluster, EventRecorder events, StepExecutor executor) {
    private static final Duration WATCHED_CLOSELY = Duration.ofMinutes(1);

    Requeue run(Observation observed) {
        Observation observation = observed;
        for (Optional<Decision.Step> next = BackupPlanner.next(observation);
                next.isPresent();
                next = BackupPlanner.next(observation)) {
            Decision.Step step = next.get();
            Observation seen = observation;
            Optional<String> refusal = PermanentFailure.in(
                    step.describe().isEmpty() ? "Keep the backups in order" : step.describe(),
                    () -> executor.take(step, seen));
            if (refusal.isEmpty()) {
                events.step(api, cluster, step);
                return Requeue.AT_ONCE;
            }
            if (!(step.action() instanceof Action.RunJob)) {
                events.log()
                        .write(
                                "error",
                                refusal.get(),
                                Map.of(
                                        "cluster",
                                        seen.desired().namespace() + "/"
                                                + seen.desired().name()));
            }
            observation = observation.withRefusal(step.action(), refusal.get());
        }
        return observed.jobs().values().stream()
                .filter(job -> !job.outcome().isFinal())
                .map(job -> job.hasStoodFor(WATCHED_CLOSELY, observed.now()) ? Requeue.LATER : Requeue.AFTER_JOB)
                .reduce(Requeue.AT_REST, Requeue::orSooner);
    }
}

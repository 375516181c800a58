package dev.quorate.cluster.facts;

import dev.quorate.cluster.state.EngineView.Report;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.cluster.state.PodState;
import java.util.Optional;

/** Says why a member is not healthy, as a clause. */
final class MemberTrouble {

    private MemberTrouble() {}

    static String of(ClusterFacts cluster, MemberRecord member) {
        Optional<PodState> pod = cluster.pod(member.name());
        if (cluster.hasLostData(member)) {
            return cluster.claim(member).isPresent() ? "its volume is empty" : "its claim is gone";
        }
        if (cluster.isLosingData(member) && (pod.isEmpty() || cluster.podIs(member.name(), PodState.Phase.FINISHED))) {
            return pod.isEmpty()
                    ? "its claim is being deleted"
                    : "its claim is being deleted, and goes with its ended pod";
        }
        return cluster.hasDiverged(member.name()) ? "its data has diverged" : ofPod(cluster, member.name());
    }

    static String ofPod(ClusterFacts cluster, String name) {
        Optional<PodState> pod = cluster.pod(name);
        if (pod.isEmpty()) {
            return "it has no pod";
        }

        if (!pod.get().runs()) {
            return pod.get().trouble().isEmpty()
                    ? "its pod is starting"
                    : pod.get().trouble();
        }
        return cluster.report(name)
                .filter(report -> !report.caughtUp())
                .map(Report::trouble)
                .orElse(cluster.entry(name).isPresent() ? "its pod is not ready" : "no quorum lists it");
    }
}

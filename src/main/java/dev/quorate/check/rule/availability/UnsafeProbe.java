package dev.quorate.check.rule.availability;

import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.StandingProblem;
import dev.quorate.check.rule.Rule;
import dev.quorate.model.change.Change;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.Workload;
import dev.quorate.model.ensemble.WorkloadWeakness;
import dev.quorate.model.value.Quorum;
import java.util.ArrayList;
import java.util.List;

/** A probe that needs a quorum turns a short outage into a lasting one. */
public final class UnsafeProbe implements Rule {
    @Override
    public String summary() {
        return "A probe can never pass, liveness needs a leader, or an ordered start waits for a quorum.";
    }

    @Override
    public List<Problem> checkChange(Change change) {
        List<Problem> problems = new ArrayList<>(StandingProblem.across(change, UnsafeProbe::faults));
        problems.addAll(StandingProblem.across(change, ensemble -> FailingProbes.of(ensemble, change)));
        return problems;
    }

    private static List<StandingProblem> faults(Ensemble ensemble) {
        if (ensemble.voters() < 2) {
            return List.of();
        }
        Workload workload = ensemble.workload();
        List<StandingProblem> faults = new ArrayList<>();
        workload.weakness(WorkloadWeakness.LIVENESS_NEEDS_QUORUM)
                .ifPresent(field -> faults.add(Problem.warning(
                                field,
                                "The liveness probe fails whenever there is no leader, so a slow election or a lost quorum restarts the healthy members too.",
                                "Probe only that the process answers, and leave the quorum to readiness.")
                        .comparedBy("liveness")));
        workload.weakness(WorkloadWeakness.START_NEEDS_QUORUM)
                .filter(field -> ensemble.members().size() > 1)
                .ifPresent(field -> faults.add(Problem.warning(
                                field,
                                "Each pod starts only once the last is ready, and none is ready without %d of %d voters: once all are down, the first waits for ever."
                                        .formatted(Quorum.majority(ensemble.voters()), ensemble.voters()),
                                "Start the pods together. An existing StatefulSet must be deleted with --cascade=orphan and created again for that.")
                        .comparedBy("start")));
        return faults;
    }
}

package dev.quorate.rule;

import dev.quorate.model.Change;
import dev.quorate.model.Ensemble;
import dev.quorate.model.Quorum;
import dev.quorate.model.Weakness;
import dev.quorate.model.Workload;
import java.util.ArrayList;
import java.util.List;

/** A probe that needs a quorum turns a short outage into a lasting one. */
final class UnsafeProbe implements Rule {
    @Override
    public String id() {
        return "unsafe-probe";
    }

    @Override
    public String summary() {
        return "Liveness needs a leader, or an ordered start waits for a quorum.";
    }

    @Override
    public List<Problem> checkChange(Change change) {
        return Fault.across(change, UnsafeProbe::faults);
    }

    private static List<Fault> faults(Ensemble ensemble) {
        if (ensemble.voters() < 2) {
            return List.of();
        }
        Workload workload = ensemble.workload();
        List<Fault> faults = new ArrayList<>();
        workload.weakness(Weakness.LIVENESS_NEEDS_QUORUM)
                .ifPresent(field -> faults.add(new Fault(
                        "liveness",
                        1,
                        Problem.of(
                                Severity.WARNING,
                                field,
                                "The liveness probe fails whenever there is no leader, so a slow election or a lost quorum restarts the healthy members too.",
                                "Probe only that the process answers, and leave the quorum to readiness."))));
        workload.weakness(Weakness.START_NEEDS_QUORUM)
                .filter(field -> ensemble.members().size() > 1)
                .ifPresent(
                        field -> faults.add(
                                new Fault(
                                        "start",
                                        1,
                                        Problem.of(
                                                Severity.WARNING,
                                                field,
                                                "Each pod starts only once the last is ready, and none is ready without %d of %d voters: once all are down, the first waits for ever."
                                                        .formatted(
                                                                Quorum.majority(ensemble.voters()), ensemble.voters()),
                                                "Start the pods together. An existing StatefulSet must be deleted with --cascade=orphan and created again for that."))));
        return faults;
    }
}

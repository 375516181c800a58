package dev.quorate.rule;

import dev.quorate.model.Change;
import dev.quorate.model.Ensemble;
import java.util.List;

/** The pods that run go on, and none of them can start again. */
final class MissingDependency implements Rule {
    @Override
    public String id() {
        return "missing-dependency";
    }

    @Override
    public String summary() {
        return "A ConfigMap or key that members need to start goes.";
    }

    /** An old one is set off by a restart. */
    @Override
    public List<Problem> checkChange(Change change) {
        return change.replacedVoters().isEmpty()
                ? Fault.across(change, MissingDependency::faults)
                : Fault.since(List.of(), faults(change.after()));
    }

    private static List<Fault> faults(Ensemble ensemble) {
        return ensemble.workload().missing().stream()
                .map(missing -> new Fault(
                        missing.value(),
                        1,
                        Problem.of(
                                Severity.ERROR,
                                missing.field(),
                                "The pods need %s, which would not exist: no member of %s that restarts can start again."
                                        .formatted(
                                                missing.value(),
                                                ensemble.engine().title()),
                                "Keep it, or stop referring to it in the same change.")))
                .toList();
    }
}

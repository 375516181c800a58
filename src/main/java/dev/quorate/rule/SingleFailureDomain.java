package dev.quorate.rule;

import dev.quorate.manifest.Field;
import dev.quorate.model.Change;
import dev.quorate.model.Ensemble;
import dev.quorate.model.Weakness;
import java.util.List;
import java.util.Optional;

/** All voters may share a node, and one drain may take them all. */
final class SingleFailureDomain implements Rule {
    @Override
    public String id() {
        return "single-failure-domain";
    }

    @Override
    public String summary() {
        return "Nothing spreads the voters or budgets their evictions.";
    }

    /** So many ensembles have this that an old one is not worth a line. */
    @Override
    public List<Problem> checkChange(Change change) {
        return exposure(change.after())
                .filter(field ->
                        change.before().flatMap(SingleFailureDomain::exposure).isEmpty())
                .map(field -> Problem.of(
                        Severity.WARNING,
                        field,
                        "Nothing spreads the %d voters over nodes or budgets their evictions, so one failure or drain can take them all."
                                .formatted(change.after().voters()),
                        "Add pod anti-affinity or a topology spread, and a disruption budget."))
                .stream()
                .toList();
    }

    private static Optional<Field> exposure(Ensemble ensemble) {
        return ensemble.workload()
                .weakness(Weakness.UNSPREAD)
                .filter(field -> ensemble.members().size() > 1
                        && ensemble.spare() > 0
                        && ensemble.budget().isEmpty());
    }
}

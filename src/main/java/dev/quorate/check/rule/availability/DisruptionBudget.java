package dev.quorate.check.rule.availability;

import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.StandingProblem;
import dev.quorate.check.rule.Phrases;
import dev.quorate.check.rule.Rule;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.edit.Edit;
import dev.quorate.model.change.Change;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.EvictionBudget;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A budget lets a drain take the quorum away, or lets no drain finish. */
public final class DisruptionBudget implements Rule {
    @Override
    public String summary() {
        return "A disruption budget allows more evictions than quorum spares, or none.";
    }

    @Override
    public boolean pointsAtNeighbours() {
        return true;
    }

    @Override
    public List<Problem> checkChange(Change change) {
        List<Problem> problems = new ArrayList<>(StandingProblem.across(change, DisruptionBudget::faults));
        problems.addAll(StandingProblem.across(change, ensemble -> doubled(ensemble, change)));
        lost(change).ifPresent(problems::add);
        return problems;
    }

    private static Optional<Problem> lost(Change change) {
        Ensemble after = change.after();
        return change.before()
                .filter(old -> old.budget().isPresent() && after.budget().isEmpty())
                .filter(old -> after.membership().hasPods() && after.spare() > 0)
                .map(old -> Problem.warning(
                        after.membership().size(),
                        "No disruption budget covers the members any more, so drains can evict more than the %d of %d voters that can be spared."
                                .formatted(after.spare(), after.voters()),
                        "Keep the budget, and check that its selector matches the pods' labels."));
    }

    /** It points at the one that the change brings. Whoever loosens the second expects an effect that it cannot have. */
    private static List<StandingProblem> doubled(Ensemble ensemble, Change change) {
        EvictionBudget budget = ensemble.budget().orElse(null);
        if (budget == null || budget.rival().isEmpty() || !ensemble.membership().hasPods()) {
            return List.of();
        }
        Field rival = budget.rival().get().field();
        boolean rivalIsOld = change.before()
                .flatMap(Ensemble::budget)
                .filter(old ->
                        old.field().manifest().id().equals(rival.manifest().id()))
                .isPresent();
        return List.of(Problem.warning(
                        rivalIsOld ? budget.field() : rival,
                        "Both %s and %s give the members a disruption budget. Kubernetes evicts no pod that has two, so every drain of a node that has one fails."
                                .formatted(budget.field().manifest(), rival.manifest()),
                        "Keep one of the two.")
                .orAt(ensemble.membership().size())
                .comparedBy("two", budget.rival().get().evictions()));
    }

    /** With one or two voters none can be spared, and a drain must still be able to move one. */
    private static List<StandingProblem> faults(Ensemble ensemble) {
        EvictionBudget budget = ensemble.budget().orElse(null);
        if (budget == null || ensemble.members().isEmpty()) {
            return List.of();
        }
        int bearable = Math.max(1, ensemble.spare());
        int evictions = Math.min(budget.evictions(), ensemble.voters());
        Problem problem;
        if (evictions > bearable) {
            problem = Problem.error(
                    budget.field(),
                    "The budget lets %d of %d voters be evicted together, and only %d can be spared: one drain can stop %s."
                            .formatted(evictions, ensemble.voters(), ensemble.spare(), ensemble.title()),
                    "Allow at most %s at a time.".formatted(Phrases.count(bearable, "eviction")));
        } else if (budget.evictions() == 0) {
            problem = Problem.warning(
                    budget.field(),
                    "The budget lets none of %s be evicted, so every drain of a node that has one hangs."
                            .formatted(Phrases.count(ensemble.members().size(), "member")),
                    ensemble.spare() > 0
                            ? "Allow one eviction at a time."
                            : "Run 3 voters, or allow one eviction and accept the downtime.");
        } else {
            return List.of();
        }
        Edit edit = new Edit.Set(budget.field(), budget.allowingOne());

        return List.of(
                problem.withFix(false, "Allow one eviction at a time", ensemble.spare() > 0 ? List.of(edit) : List.of())
                        .comparedBy(problem.severity().label(), evictions - bearable));
    }
}

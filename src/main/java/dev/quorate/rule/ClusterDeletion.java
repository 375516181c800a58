package dev.quorate.rule;

import static dev.quorate.rule.Phrases.count;

import dev.quorate.model.Ensemble;
import java.util.List;

/** An ensemble disappears. A rename looks the same, since the new name starts empty. */
final class ClusterDeletion implements Rule {
    @Override
    public String id() {
        return "cluster-deletion";
    }

    @Override
    public String summary() {
        return "An ensemble, a component or its namespace disappears.";
    }

    @Override
    public List<Problem> checkRemoval(Ensemble ensemble) {
        int members = ensemble.members().size();
        return List.of(Problem.of(
                ensemble.voters() == 1 ? Severity.WARNING : Severity.ERROR,
                ensemble.declaration(),
                members == 0
                        ? "This deletes a stopped ensemble of %s, and its volumes may go with it."
                                .formatted(ensemble.engine().title())
                        : "This deletes an ensemble of %s: %s stops serving, and its volumes may go with it."
                                .formatted(
                                        count(members, "member"),
                                        ensemble.engine().title()),
                "Keep it, under the same name. To retire it, take a snapshot and waive this rule on it first."));
    }
}

package dev.quorate.check.rule.membership;

import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.StandingProblem;
import dev.quorate.check.rule.Rule;
import dev.quorate.model.pod.Member;
import dev.quorate.model.reading.Reading;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An autoscaler changes the number of voters by load, in steps that no one has judged. */
public final class AutoscaledQuorum implements Rule {
    @Override
    public String summary() {
        return "An autoscaler targets the voters.";
    }

    @Override
    public List<Problem> checkObject(@Nullable Reading before, Reading after) {
        return StandingProblem.since(before == null ? List.of() : faults(before), faults(after));
    }

    private static List<StandingProblem> faults(Reading reading) {
        return reading.autoscaling().stream()
                .flatMap(scaling -> scaling.ensembles().stream()
                        .filter(ensemble -> ensemble.members().isEmpty()
                                || ensemble.members().stream().anyMatch(Member::votes))
                        .limit(1)
                        .map(ensemble -> Problem.error(
                                        scaling.target(),
                                        "This sets the number of voters of %s by their load, and a quiet hour can take it below quorum."
                                                .formatted(ensemble.title()),
                                        "Remove the autoscaler, and give the members more resources instead.")
                                .comparedBy(
                                        ensemble.declaration().manifest().id().name())))
                .toList();
    }
}

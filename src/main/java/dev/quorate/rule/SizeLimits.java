package dev.quorate.rule;

import static dev.quorate.rule.Phrases.count;

import dev.quorate.model.Ensemble;
import dev.quorate.model.Lifecycle;
import java.util.List;
import java.util.Optional;

/** A number of members that the API server stores, and that the operator then refuses to run. */
final class SizeLimits {
    private SizeLimits() {}

    /** For {@link InvalidManifest}. No members at all are for {@link ScaleToZero} to report. */
    static List<Fault> faults(Ensemble ensemble) {
        int members = ensemble.members().size();
        return refusing(ensemble).filter(sizes -> members > 0).stream()
                .map(sizes -> new Fault(
                        "size limit",
                        Math.max(sizes.fewest() - members, members - sizes.most()),
                        Problem.of(
                                Severity.ERROR,
                                ensemble.membership().size(),
                                "The definition allows %d to %s, so the operator refuses %d and applies nothing else either."
                                        .formatted(sizes.fewest(), count(sizes.most(), "member"), members),
                                "Stay within those bounds.")))
                .toList();
    }

    /** For {@link ScaleToZero}. */
    static Optional<Problem> zero(Ensemble ensemble) {
        return refusing(ensemble)
                .map(sizes -> Problem.of(
                        Severity.ERROR,
                        ensemble.membership().size(),
                        "The operator refuses to run no members unless the definition allows it: they keep running, and no later change reaches them.",
                        "Keep the members, and use the operator's own stop field."));
    }

    private static Optional<Lifecycle.Sizes> refusing(Ensemble ensemble) {
        int members = ensemble.members().size();
        return ensemble.lifecycle()
                .flatMap(Lifecycle::sizes)
                .filter(sizes -> members < sizes.fewest() || members > sizes.most());
    }
}

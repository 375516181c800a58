package dev.quorate.check.rule.membership;

import static dev.quorate.check.rule.Phrases.count;

import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.rule.Rule;
import dev.quorate.check.rule.data.EphemeralData;
import dev.quorate.manifest.Field;
import dev.quorate.model.change.Change;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.Membership;
import java.util.List;
import java.util.Optional;

/** Every member goes at once. That is a pause only if they keep their data and their place in the membership. */
public final class ScaleToZero implements Rule {
    @Override
    public String summary() {
        return "The size goes to zero, and the ensemble may not come back.";
    }

    @Override
    public List<Problem> checkChange(Change change) {
        Ensemble after = change.after();
        Ensemble before = change.before()
                .filter(it -> !it.members().isEmpty() && !it.isThrowaway())
                .orElse(null);
        if (before == null || !after.members().isEmpty() || after.membership().state() == Membership.State.UNKNOWN) {
            return List.of();
        }
        return List.of(SizeLimits.zero(after).orElseGet(() -> judge(before, after, change.elsewhere())));
    }

    /** The pods that stop are the old ones, and the claims go by the new policy, so both sides count. */
    private static Problem judge(Ensemble before, Ensemble after, Change.Elsewhere elsewhere) {
        Optional<String> loss =
                EphemeralData.reasons(before).or(before.workload()::lostAtZero).or(after.workload()::lostAtZero);
        if (!before.membership().outsideVoters().isEmpty()) {
            return ofPart(before, after, loss, elsewhere)
                    .withHint("was " + before.members().size());
        }
        String members = count(before.members().size(), "member");
        return loss.map(reason -> Problem.error(
                        after.membership().size(),
                        "This removes every one of %s, and %s: scaling up again will not bring the ensemble back."
                                .formatted(members, reason),
                        "Keep the members, or use the operator's own stop field if it has one. Take a snapshot first."))
                .orElseGet(() -> Problem.warning(
                        after.membership().size(),
                        "This stops every one of %s, and %s serves nothing until a quorum of them is back."
                                .formatted(members, after.title()),
                        "Bring them back together, at the same size."))
                .withHint("was " + before.members().size());
    }

    /** Other objects declare the rest of the voters, which run on. */
    private static Problem ofPart(Ensemble before, Ensemble after, Optional<String> loss, Change.Elsewhere elsewhere) {
        int stopped = before.voters() - before.membership().outsideVoters().size();
        String what = "This stops %d of %s of %s"
                .formatted(
                        stopped, count(before.voters(), "voter"), after.engine().title());
        Field size = after.membership().size();
        if (loss.isPresent()) {
            return Problem.error(
                    size,
                    "%s, and %s: what is stopped cannot safely rejoin.".formatted(what, loss.get()),
                    "Keep it running, or remove it from the membership with the engine's own tools first.");
        }
        int gone = stopped + elsewhere.leaving();
        if (elsewhere.leaving() > 0 && gone > before.spare()) {
            return Problem.of(
                    gone < before.voters() ? Severity.ERROR : Severity.WARNING,
                    size,
                    "%s, and the same change stops %d more in other workloads, so it serves nothing until a quorum is back."
                            .formatted(what, elsewhere.leaving()),
                    "Stop one workload at a time, or all of them for a pause.");
        }
        return Problem.warning(
                size,
                what
                        + (stopped > before.spare()
                                ? ", so the others lose their quorum."
                                : ", and the others survive %s until it is back."
                                        .formatted(count(before.spare() - stopped, "more failure"))),
                "Check that the other voters are up, and bring it back soon.");
    }
}

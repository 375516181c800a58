package dev.quorate.rule;

import static dev.quorate.rule.Phrases.count;

import dev.quorate.model.Action;
import dev.quorate.model.Change;
import dev.quorate.model.Ensemble;
import dev.quorate.model.Quorum;
import dev.quorate.model.Turnover;
import java.util.List;

/** Members that hold nothing could elect one of themselves, and overrule those that hold the data. */
final class UnsafeScaleOut implements Rule {
    @Override
    public String id() {
        return "unsafe-scale-out";
    }

    @Override
    public String summary() {
        return "New, empty members alone make a majority, and nothing adds them one at a time.";
    }

    @Override
    public List<Problem> checkChange(Change change) {
        if (!outvotes(change)) {
            return List.of();
        }
        Ensemble before = change.before().orElseThrow();
        Ensemble after = change.after();
        return List.of(Problem.of(
                        Severity.ERROR,
                        change.resizedBy(),
                        "%d of %d voters would start empty and quorum is %d: they can elect one of themselves, and overrule the data of %s."
                                .formatted(
                                        empty(change),
                                        after.voters(),
                                        Quorum.majority(after.voters()),
                                        after.engine().title()),
                        "Grow to at most %s in this change, and let the new ones catch up before the next."
                                .formatted(count(2 * before.voters(), "voter")))
                .withHint("was " + before.members().size()));
    }

    static boolean outvotes(Change change) {
        Ensemble after = change.after();
        Turnover.Joining joining = after.workload().turnover().joining();
        return change.resizes()
                && change.leaving().isEmpty()
                && after.engine().neededActions().contains(Action.JOIN)
                && (joining == Turnover.Joining.NEVER || joining == Turnover.Joining.TOGETHER)
                && empty(change) >= Quorum.majority(after.voters());
    }

    private static long empty(Change change) {
        return change.joining().stream()
                .filter(it -> it.voter() && !it.leftOut())
                .count();
    }
}

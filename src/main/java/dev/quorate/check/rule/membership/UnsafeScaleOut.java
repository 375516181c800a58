package dev.quorate.check.rule.membership;

import static dev.quorate.check.rule.Phrases.count;

import dev.quorate.check.finding.Problem;
import dev.quorate.check.rule.Rule;
import dev.quorate.model.change.Change;
import dev.quorate.model.change.VoterChange;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.pod.Member;
import dev.quorate.model.value.Quorum;
import java.util.List;
import java.util.stream.Stream;

/** Members that hold nothing could elect one of themselves, and overrule those that hold the data. */
public final class UnsafeScaleOut implements Rule {
    @Override
    public String summary() {
        return "New, empty members alone make a majority, and nothing adds them one at a time.";
    }

    @Override
    public List<Problem> checkChange(Change change) {
        VoterChange resize = new VoterChange(change);
        if (!resize.joinersCanOutvote()) {
            return List.of();
        }
        int joiners = resize.joining().size();
        Ensemble before = change.before().orElseThrow();
        Ensemble after = change.after();
        int quorum = Quorum.majority(after.voters());
        Stream<Member> empty = resize.joining().stream().filter(it -> change.originOf(it) == Change.Origin.EMPTY);
        if (empty.count() < quorum) {
            return change.bringsBack() && change.findsQuorumLost() ? List.of() : List.of(returning(change, joiners));
        }
        return List.of(Problem.error(
                        change.resizedBy(),
                        "%d of %d voters would start empty and quorum is %d: they can elect one of themselves, and overrule the data of %s."
                                .formatted(joiners, after.voters(), quorum, after.title()),
                        "Grow to at most %s in this change, and let the new ones catch up before the next."
                                .formatted(count(2 * before.voters(), "voter")))
                .withHint("was " + before.members().size()));
    }

    private static Problem returning(Change change, int joiners) {
        return Problem.warning(
                change.resizedBy(),
                "This brings back %s. If their claims are gone, or they were taken out of the membership, they can elect one of themselves and overrule the data."
                        .formatted(count(joiners, "former voter")),
                "Check that their claims are there, and that the engine still lists them. If not, add them one at a time.");
    }
}

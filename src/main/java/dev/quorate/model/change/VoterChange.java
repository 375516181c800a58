package dev.quorate.model.change;

import static java.util.stream.Collectors.joining;

import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.MembershipHandling;
import dev.quorate.model.pod.Member;
import dev.quorate.model.profile.LifecycleAction;
import dev.quorate.model.value.Quorum;
import java.util.List;

/** What a change does to the number of voters, as far as that decides whether their quorum lasts. */
public record VoterChange(Change change) {
    /** How many of the old voters still vote afterwards. */
    public int staying() {
        return before()
                - change.demoted().size()
                - change.elsewhere().leaving()
                - (int) change.leaving().stream().filter(Member::votes).count();
    }

    /** Whether it shrinks to fewer than the engine can run on. */
    public boolean endsTooSmall() {
        int voters = change.after().voters();
        return voters < change.after().engine().voting().fewestVoters() && voters < before();
    }

    /** Whether voters that go all at once leave too few. */
    private boolean leavesTooFew() {
        return takesVoters() && staying() != before() && (!Quorum.survives(before(), staying()) || endsTooSmall());
    }

    /** Voters that go one at a time always leave a quorum. Taking back a growth that added no voter removes none. */
    private boolean dropsBelowThree() {
        int voters = change.after().voters();
        return takesVoters()
                && mostBefore() >= Quorum.FEWEST_THAT_SPARE_ONE
                && voters < Math.min(Quorum.FEWEST_THAT_SPARE_ONE, Math.min(before(), running()));
    }

    public boolean shrinksTooFar() {
        return change.after().operator().checksEachStep() ? dropsBelowThree() : leavesTooFew();
    }

    /** The declared voters, or those that ran if they were more. */
    public int mostBefore() {
        return Math.max(before(), running());
    }

    /** The new voters that the engine's own list has. */
    public List<Member> joining() {
        return change.joining().stream()
                .filter(it -> it.votes() && !it.leftOut())
                .toList();
    }

    /** Whether those make a majority by themselves, and nothing adds them one at a time. */
    public boolean joinersCanOutvote() {
        Ensemble after = change.after();
        MembershipHandling.Joining joining =
                after.workload().membershipHandling().joining();
        return change.resizes()
                && change.leaving().isEmpty()
                && after.engine().neededActions().contains(LifecycleAction.JOIN)
                && (joining == MembershipHandling.Joining.NEVER || joining == MembershipHandling.Joining.TOGETHER)
                && joining().size() >= Quorum.majority(after.voters());
    }

    private boolean takesVoters() {
        return change.resizes() || !change.demoted().isEmpty();
    }

    private int before() {
        return change.before().map(Ensemble::voters).orElse(0);
    }

    private int running() {
        return change.reports().isEmpty()
                ? before()
                : (int) change.reports().stream()
                        .filter(it -> it.member().votes())
                        .count();
    }
}

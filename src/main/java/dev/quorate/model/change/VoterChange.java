package dev.quorate.model.change;

import static java.util.stream.Collectors.joining;

import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.Membership;
import dev.quorate.model.ensemble.MembershipHandling;
import dev.quorate.model.pod.Member;
import dev.quorate.model.profile.LifecycleAction;
import dev.quorate.model.value.Quorum;
import java.util.List;
import java.util.Optional;
import java.util.Set;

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
        if (change.after().operator().checksEachStep()) {
            return dropsBelowThree();
        }
        return isStepwise()
                ? dropsBelowThree() && !Quorum.survives(before(), change.after().voters())
                : leavesTooFew();
    }

    /** Whether an operator keeps the quorum through each removal. */
    public boolean isStepwise() {
        return change.after().operator().checksEachStep()
                || change.after().workload().membershipHandling().stepwise();
    }

    /** Why the voters that it adds or removes cannot be, as a clause. */
    public Optional<String> impossibility() {
        Ensemble old = change.before()
                .filter(it -> it.membership().hasPods() && it.voters() > 0 && !it.isThrowaway())
                .orElse(null);
        Membership now = change.after().membership();
        // With no size and no group left, all that declared the members is gone.
        boolean emptied = now.state() == Membership.State.UNKNOWN && !now.size().present();
        if (old == null || !(now.hasPods() || emptied)) {
            return Optional.empty();
        }
        MembershipHandling handling = old.workload().membershipHandling();
        if (handling.noGrowth().isEmpty() && handling.noShrinking().isEmpty()) {
            return Optional.empty();
        }
        Set<String> before = old.membership().listedVoters();
        Set<String> after = now.listedVoters();
        return handling.noShrinking()
                .filter(it -> !after.containsAll(before))
                .or(() -> handling.noGrowth().filter(it -> !before.containsAll(after)));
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

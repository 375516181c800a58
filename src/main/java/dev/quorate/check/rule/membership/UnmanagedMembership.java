package dev.quorate.check.rule.membership;

import static dev.quorate.check.rule.Phrases.count;

import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.finding.StandingProblem;
import dev.quorate.check.rule.Rule;
import dev.quorate.model.change.Change;
import dev.quorate.model.change.VoterChange;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.Membership;
import dev.quorate.model.ensemble.MembershipHandling;
import dev.quorate.model.ensemble.Workload;
import dev.quorate.model.ensemble.WorkloadWeakness;
import dev.quorate.model.pod.Member;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.profile.LifecycleAction;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Pods come or go, and the engine is not told. */
public final class UnmanagedMembership implements Rule {
    public static final String ID = Rule.idOf(UnmanagedMembership.class);
    static final String KEEP_VOTERS =
            "Keep the voters as they are. For other ones, build a new cluster and move the data there.";

    @Override
    public String summary() {
        return "The size changes, and nothing joins, removes or decommissions members.";
    }

    @Override
    public List<Problem> checkChange(Change change) {
        return Stream.of(
                        StandingProblem.across(change, UnmanagedMembership::unrelated),
                        StandingProblem.across(change, ensemble -> unlisted(ensemble, change)),
                        ofResize(change))
                .flatMap(List::stream)
                .toList();
    }

    /** The loss of a list that is read at every start is a change of identity. Members that have stored theirs go on without it. */
    private static List<StandingProblem> unlisted(Ensemble ensemble, Change change) {
        int pods = ensemble.members().size();
        boolean founded = change.before()
                .filter(old -> old.voters() > 1
                        && old.workload()
                                .weakness(WorkloadWeakness.NO_MEMBER_LIST)
                                .isEmpty())
                .isPresent();
        if (pods < 2 || (founded && ensemble.workload().identity().containsKey("list of members"))) {
            return List.of();
        }
        return ensemble
                .workload()
                .weakness(WorkloadWeakness.NO_MEMBER_LIST)
                .map(field -> Problem.of(
                                founded ? Severity.WARNING : Severity.ERROR,
                                field,
                                founded
                                        ? "The list of members is gone: a member that loses its data starts a database of its own, and clients may reach that."
                                        : "Nothing tells these %d pods of each other: each runs %s alone, and takes writes that the others never see."
                                                .formatted(pods, ensemble.title()),
                                "Give each the list of all members.")
                        .comparedBy("unlisted"))
                .stream()
                .toList();
    }

    private static List<StandingProblem> unrelated(Ensemble ensemble) {
        return ensemble.workload().weakness(WorkloadWeakness.UNRELATED_REPLICAS).stream()
                .map(field -> {
                    int pods = Membership.sizeIn(field).orElseThrow();
                    return Problem.error(
                                    field,
                                    "Nothing makes these %d pods the members of one ensemble of %s: they are separate servers, or copies of one member, and a client may reach any of them."
                                            .formatted(pods, ensemble.engine().title()),
                                    "Keep one replica. For an ensemble, use a StatefulSet with a list of its members.")
                            .comparedBy("unrelated", pods);
                })
                .toList();
    }

    /** Where the step is refused anyway, that finding says more. So does a definition's missing action. */
    private static List<Problem> ofResize(Change change) {
        VoterChange resize = new VoterChange(change);
        Optional<String> impossibility = resize.impossibility().filter(it -> !resize.shrinksTooFar());
        if (impossibility.isPresent()) {
            int from = change.before().orElseThrow().membership().listedVoters().size();
            int to = change.after().membership().listedVoters().size();
            return List.of(Problem.error(
                            change.resizedBy(),
                            "%s, and %s."
                                    .formatted(
                                            from == to
                                                    ? "This exchanges voters for others"
                                                    : "The voters go from %d to %d".formatted(from, to),
                                            impossibility.get()),
                            KEEP_VOTERS)
                    .perhapsUndoing(ID, ScaleInBelowQuorum.ID));
        }
        if (!change.resizes()
                || change.after().lifecycle().isPresent()
                || resize.joinersCanOutvote()
                || resize.shrinksTooFar()) {
            return List.of();
        }
        Workload before = change.before().orElseThrow().workload();
        EngineProfile engine = change.after().engine();
        int leaving = voters(change.leaving());
        int joining = voters(change.joining());
        // The pods that stop are the old ones, with the old hooks.
        boolean removed =
                (before.membershipHandling().removes() && before.lostAtZero().isPresent())
                        || change.after().workload().membershipHandling().removes();
        MembershipHandling.Joining joins =
                change.after().workload().membershipHandling().joining();
        if (leaving > 0 && engine.neededActions().contains(LifecycleAction.LEAVE) && !removed) {
            String removal = engine.voting().perRange() ? "decommissions them" : "takes them out of the membership";
            return List.of(Problem.warning(
                    change.resizedBy(),
                    "%s would stop, and nothing %s: %s goes on counting them as failed members."
                            .formatted(count(leaving, "voter"), removal, engine.title()),
                    engine.clustering()
                            .removing()
                            .orElse("Remove each with the engine's own tools first, one at a time.")));
        }
        if (joining > 0
                && engine.neededActions().contains(LifecycleAction.JOIN)
                && (joins == MembershipHandling.Joining.NEVER || joins == MembershipHandling.Joining.UNKNOWN)
                && !(change.findsQuorumLost() && change.bringsBack())) {
            return List.of(
                    Problem.warning(
                            change.resizedBy(),
                            "%s would start, and Quorate sees nothing that adds them to the membership: %s may never count them, or may count them before they hold any data."
                                    .formatted(count(joining, "new voter"), engine.title()),
                            engine.clustering()
                                    .adding()
                                    .orElse(
                                            "Add one at a time with the engine's own tools, and let each catch up before the next.")));
        }
        return List.of();
    }

    private static int voters(List<Member> members) {
        return (int) members.stream().filter(Member::votes).count();
    }
}

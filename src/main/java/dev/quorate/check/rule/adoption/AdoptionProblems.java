package dev.quorate.check.rule.adoption;

import dev.quorate.check.finding.Problem;
import dev.quorate.manifest.Field;
import dev.quorate.model.change.Change;
import dev.quorate.model.change.Disruption;
import dev.quorate.model.ensemble.AdoptionLink;
import dev.quorate.model.ensemble.AdoptionLink.Phase;
import dev.quorate.model.pod.Member;
import java.util.Optional;

/** What an adoption makes of a deletion or an eviction, for the rules on those. */
public final class AdoptionProblems {
    private static final String WAIT =
            "Wait until the adoption is Complete, which the status of the QuorumCluster %s shows.";

    private AdoptionProblems() {}

    /** Taking away the old StatefulSet, or some of its members. */
    public static Optional<Problem> ofRemoval(AdoptionLink link, Field field, String what) {
        if (link.phase() == Phase.UNSEEN) {
            return Optional.of(Problem.info(
                    field,
                    "This %s, which is safe once its adoption by %s is Complete. Only the webhook, and a hook whose Application holds that cluster, can tell whether it is."
                            .formatted(what, link.cluster()),
                    "Check the status of the QuorumCluster %s before you merge this.".formatted(link.cluster())));
        }
        return link.phase().isUnfinished()
                ? Optional.of(tooEarly(link, field, what, "the old members still hold the data"))
                : Optional.empty();
    }

    /** Deleting the cluster, or its request to adopt, before the adoption is complete. */
    public static Problem ofWithdrawal(AdoptionLink link, Field field) {
        return link.phase() == Phase.RETIRING
                ? Problem.error(
                        field,
                        "The adoption of %s is Retiring the old members, so it can no longer be withdrawn."
                                .formatted(link.statefulSet()),
                        WAIT.formatted(link.cluster()))
                : Problem.info(
                        field,
                        "This withdraws the adoption of %s, whose members go on serving.".formatted(link.statefulSet()),
                        "Keep the StatefulSet.");
    }

    /** While it is under way. A member that is down may go, but the old claims are kept to the end. */
    public static Optional<Problem> ofDisruption(Change change, Disruption disruption) {
        AdoptionLink link = change.after().adoption().orElseThrow();
        Member member = disruption.member();
        Field field = change.after().declaration();
        if (disruption.erases() && link.isOld(member)) {
            return Optional.of(
                    tooEarly(link, field, "erases the data of " + member.name(), "the old claims are kept until then"));
        }
        return change.health()
                .filter(it -> it.has(member))
                .map(it -> amid(link, field, "takes %s down".formatted(member.name())));
    }

    static Problem amid(AdoptionLink link, Field field, String what) {
        return tooEarly(
                link,
                field,
                what,
                "old and new members share one quorum, of which the operator may be stopping another");
    }

    private static Problem tooEarly(AdoptionLink link, Field field, String what, String why) {
        return Problem.error(
                field,
                "This %s before the adoption of %s by %s is Complete. It is %s, and %s."
                        .formatted(
                                what,
                                link.statefulSet(),
                                link.cluster(),
                                link.phase().label(),
                                why),
                WAIT.formatted(link.cluster()));
    }
}

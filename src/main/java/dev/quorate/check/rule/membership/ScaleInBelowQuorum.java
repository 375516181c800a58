package dev.quorate.check.rule.membership;

import static dev.quorate.check.rule.Phrases.count;

import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.rule.Rule;
import dev.quorate.manifest.edit.Edit;
import dev.quorate.model.change.Change;
import dev.quorate.model.change.Operation;
import dev.quorate.model.change.VoterChange;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.Resizer;
import dev.quorate.model.pod.Member;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.reading.Reading;
import dev.quorate.model.value.Quorum;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Too few of the old voters stay. New members do not count, since they hold nothing until they have joined. */
public final class ScaleInBelowQuorum implements Rule {
    public static final String ID = Rule.idOf(ScaleInBelowQuorum.class);

    @Override
    public String summary() {
        return "Fewer of the old voters remain than their quorum.";
    }

    @Override
    public List<Problem> checkObject(@Nullable Reading before, Reading after) {
        return UnmetReplication.byShrinking(before, after);
    }

    @Override
    public List<Problem> checkChange(Change change) {
        VoterChange resize = new VoterChange(change);
        if (!resize.shrinksTooFar()) {
            return List.of();
        }
        Optional<String> impossibility = resize.impossibility();
        if (impossibility.isPresent()) {
            return List.of(Problem.error(
                            change.resizedBy(),
                            "%s of %s would remain, and %s."
                                    .formatted(
                                            resize.staying() == 0 ? "None" : "Only " + resize.staying(),
                                            count(resize.mostBefore(), "voter"),
                                            impossibility.get()),
                            UnmanagedMembership.KEEP_VOTERS)
                    .perhapsUndoing(ID, UnmanagedMembership.ID));
        }
        if (resize.isStepwise()) {
            return List.of(belowThree(change, resize.mostBefore()));
        }
        Ensemble before = change.before().orElseThrow();
        Ensemble after = change.after();
        EngineProfile engine = after.engine();
        int voters = before.voters();
        int staying = resize.staying();
        int fewest = engine.voting().fewestVoters();
        int step = engine.voting().perRange() ? Quorum.majority(voters) : Quorum.smallestOddStep(voters);
        int keep = Math.min(voters, Math.max(fewest, step));
        String message = Quorum.survives(voters, staying)
                ? "Only %d of %d nodes would remain, and %s keeps %d copies of its data: the removal can never finish."
                        .formatted(after.voters(), voters, engine.title(), fewest)
                : "%s of %s would remain and quorum is %d: unless every removal succeeds first, %s stops serving."
                        .formatted(
                                staying == 0 ? "None" : "Only " + staying,
                                count(voters, "voter"),
                                Quorum.majority(voters),
                                engine.title());
        Severity severity = !resize.endsTooSmall() && removesOnlyTheDown(change) ? Severity.WARNING : Severity.ERROR;
        Problem loss = Problem.of(severity, change.resizedBy(), message, remedy(change, voters, keep));
        // Members that are exchanged for others may be the ones that a waived change took away.
        Problem problem = change.joining().isEmpty() ? loss : loss.perhapsUndoing(ID);
        if (!isPlainShrink(change)) {
            return List.of(problem);
        }
        int replicas = keep - before.membership().outsideVoters().size();
        Resizer resizer = change.request()
                .map(Operation.Request::resizer)
                .orElse(after.membership().resizer());
        int from = before.members().size();
        String hint =
                change.request().isPresent() ? from + " to " + after.members().size() : "was " + from;
        return List.of(stoppingAt(replicas, resizer, problem.withHint(hint)));
    }

    private static Problem stoppingAt(int members, Resizer resizer, Problem problem) {
        List<Edit> edits = resizer.to(members).stream().toList();
        return problem.withFix(false, "Stop at " + count(members, "member"), edits);
    }

    /** As when a growth is taken back whose members never joined, and the others serve without them. */
    private static boolean removesOnlyTheDown(Change change) {
        return change.demoted().isEmpty()
                && !change.keptMembers().isEmpty()
                && change.health()
                        .filter(health -> change.leaving().stream().noneMatch(health::has)
                                && change.keptMembers().stream().allMatch(it -> health.has(it.member())))
                        .isPresent();
    }

    private static Problem belowThree(Change change, int from) {
        Ensemble after = change.after();
        int declared = change.before().orElseThrow().voters();
        int to = after.voters();
        int keep = Quorum.FEWEST_THAT_SPARE_ONE;
        EngineProfile engine = after.engine();
        boolean impossible = to < engine.voting().fewestVoters();
        String message = to == 0
                ? "None of %s would remain, and %s cannot serve without one."
                        .formatted(count(from, "voter"), engine.title())
                : impossible
                        ? "Only %d of %d nodes would remain, and %s keeps %d copies of its data: that is never possible."
                                .formatted(
                                        to,
                                        from,
                                        engine.title(),
                                        engine.voting().fewestVoters())
                        : "Only %d of %d voters would remain. They leave safely, one at a time, but from then on %s stops serving whenever a member restarts or fails."
                                .formatted(to, from, engine.title());
        String remedy = impossible
                ? "Keep %d nodes.".formatted(keep)
                : "Keep %d voters. To run fewer on purpose, waive this rule.".formatted(keep);
        Problem problem = Problem.error(
                        after.membership().groups().size() > 1
                                ? change.resizedBy()
                                : after.membership().size(),
                        message,
                        remedy)
                .withHint("was " + declared);
        return stoppingAt(keep, after.membership().resizer(), impossible ? problem.beyondWaiver() : problem);
    }

    private static String remedy(Change change, int voters, int keep) {
        if (!change.joining().isEmpty()) {
            return "Replace one member at a time, and let each new one join before the next leaves.";
        }
        if (keep < voters) {
            return "Stop at %d voters, and shrink further in a later change once the others have left.".formatted(keep);
        }
        return change.after().engine().voting().fewestVoters() > 1
                ? "Keep %d nodes.".formatted(keep)
                : "Keep %s. To run fewer on purpose, waive this rule and remove one member at a time."
                        .formatted(count(keep, "voter"));
    }

    /** Whether the last members go and nothing else happens, so that a larger number brings them back. */
    private static boolean isPlainShrink(Change change) {
        Ensemble before = change.before().orElseThrow();
        List<Member> old = before.members();
        String size = before.membership().size().key();
        return change.elsewhere().leaving() == 0
                && before.membership().groups().size() <= 1
                && (change.request().isPresent()
                        || size.equals(change.after().membership().size().key()))
                && change.joining().isEmpty()
                && change.demoted().isEmpty()
                && old.subList(change.after().members().size(), old.size()).equals(change.leaving());
    }
}

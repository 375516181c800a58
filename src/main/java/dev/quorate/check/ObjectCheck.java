package dev.quorate.check;

import dev.quorate.check.baseline.ChangeSides;
import dev.quorate.check.baseline.RenameDetector;
import dev.quorate.check.finding.ChangeNames;
import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.FindingSubject;
import dev.quorate.check.finding.Problem;
import dev.quorate.check.policy.FindingAssessor;
import dev.quorate.check.rule.Rule;
import dev.quorate.check.rule.adoption.UnsafeAdoption;
import dev.quorate.check.rule.input.InvalidManifest;
import dev.quorate.check.rule.input.NotChecked;
import dev.quorate.check.rule.membership.ScaleInBelowQuorum;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.change.Change;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.pod.Member;
import dev.quorate.model.profile.EngineProfiles;
import dev.quorate.model.reading.ClusterUnavailableException;
import dev.quorate.model.reading.Reading;
import dev.quorate.model.value.Declared;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Asks every rule about one object, before and after. */
final class ObjectCheck {
    private final ChangeSides sides;
    private final FindingAssessor assessor;
    private final UnreadableInputCheck breakage;
    private final Manifest declared;
    private final ChangeSides.Comparison comparison;
    private final @Nullable Reading old;
    private final Reading now;
    private final FindingSubject whole;
    private final List<Finding> findings = new ArrayList<>();
    private final Confidentiality confidentiality;
    private final boolean revealing;

    ObjectCheck(
            ChangeSides sides,
            FindingAssessor assessor,
            UnreadableInputCheck breakage,
            Manifest declared,
            ChangeSides.Comparison comparison) {
        this(sides, assessor, breakage, declared, comparison, null);
    }

    private ObjectCheck(
            ChangeSides sides,
            FindingAssessor assessor,
            UnreadableInputCheck breakage,
            Manifest declared,
            ChangeSides.Comparison comparison,
            @Nullable Confidentiality earlier) {
        this.confidentiality = earlier == null ? new Confidentiality(comparison.confidentialSources()) : earlier;
        this.revealing = earlier != null;
        this.sides = sides;
        this.assessor = assessor;
        this.breakage = breakage;
        this.declared = declared;
        this.comparison = comparison;
        this.old = comparison.before() == null ? null : comparison.before().reading();
        this.now = comparison.after().reading();
        this.whole = FindingSubject.of(now.manifest())
                .naming((rule, problem) -> ChangeNames.ofObject(old == null ? null : old.manifest(), now.manifest()));
    }

    /** Whether the object has said all along that it is no ensemble, and may. */
    boolean isOptedOut() {
        return assessor.optsOut(now.manifest())
                && (old == null || old.ensembles().isEmpty() || assessor.optsOut(old.manifest()));
    }

    /** The same as {@link #findings}, for a comparison that may be repeated with the values of Secrets. */
    List<Finding> findingsWithSecrets(SchemaCheck schemas) {
        List<Finding> without = findings(schemas);
        if (comparison.confidentialSources().isEmpty()) {
            return without;
        }
        try {
            return Finding.distinct(new ObjectCheck(
                            sides, assessor, breakage, declared, sides.compareRevealing(declared), confidentiality)
                    .findings(schemas));
        } catch (ClusterUnavailableException e) {
            throw e;
        } catch (RuntimeException e) {
            throw Confidentiality.withheld(e);
        }
    }

    List<Finding> findings(SchemaCheck schemas) {
        if (assessor.isMarkedNone(now.manifest())
                && (old == null || !assessor.isMarkedNone(old.manifest()))
                && (!now.ensembles().isEmpty()
                        || (old != null && !old.ensembles().isEmpty()))) {
            findings.add(assessor.optOut(now.manifest()));
        }
        Reading validated = schemas.checkNew(comparison.after());
        // The old object's faults matter only for telling which of the new one's are old.
        ChangeSides.State before = comparison.before();
        Reading validatedOld = before == null || validated.malformed().isEmpty() ? old : schemas.checkOld(before);
        ask(whole, rule -> rule.checkObject(validatedOld, validated));
        for (Ensemble ensemble : now.ensembles()) {
            Ensemble was = old == null ? null : old.ensemble(ensemble.part()).orElse(null);
            Change change = Change.editing(
                    was,
                    ensemble,
                    sides.after()::health,
                    member -> originOf(member, was, ensemble),
                    () -> new SiblingChanges(sides).beside(declared, was, ensemble));
            ask(whole.part(ensemble.part(), ensemble.declaration()).in(change), rule -> {
                List<Problem> problems = rule.checkChange(change);
                return problems.isEmpty() || rule instanceof UnsafeAdoption || !change.isMoot() ? problems : List.of();
            });
        }
        if (old != null && !isNewlyMalformed(old)) {
            judgeRemovals(old);
        }
        doubts().forEach(problem ->
                assessor.assess(NotChecked.ID, problem, whole).ifPresent(findings::add));
        return findings;
    }

    /** Without a cluster to show the claim, the baseline may show that the member was there and has only lost its pod. */
    private Change.Origin originOf(Member joiner, @Nullable Ensemble was, Ensemble ensemble) {
        if (was == null || old == null) {
            return Change.Origin.EMPTY;
        }
        Optional<Boolean> claimed = sides.after().hasClaim(ensemble, joiner);
        if (claimed.isPresent()) {
            return claimed.get() ? Change.Origin.OLD_CLAIM : Change.Origin.EMPTY;
        }
        boolean wasThere = was.membership().awaited().contains(joiner.name())
                || assessor.wasWaived(ScaleInBelowQuorum.ID, old.manifest(), name -> ChangeNames.endsAt(name, was))
                || sides.pairing().droppedBeside(declared).isPresent();
        boolean keptData = was.workload().lostAtZero().isEmpty()
                && ensemble.templateOf(joiner).storage().ephemeral().isEmpty();
        return wasThere && keptData ? Change.Origin.PERHAPS_OLD_CLAIM : Change.Origin.EMPTY;
    }

    private void judgeRemovals(Reading before) {
        for (Ensemble gone : before.ensembles()) {
            if (!now.hasPart(gone.part())) {
                FindingSubject part = whole.part(gone.part(), whole.position())
                        .targeting(gone.declaration().manifest())
                        .removing(gone);
                int earlier = findings.size();
                ask(part, rule -> rule.checkRemoval(gone, assessor.now()));
                RenameDetector.among(
                                gone,
                                now.ensembles().stream().filter(it -> !before.hasPart(it.part())),
                                findings.subList(earlier, findings.size()))
                        .ifPresent(heir -> ask(part, rule -> rule.checkRename(gone, heir.part())));
            }
        }
    }

    /** Where the comparison itself rests on a guess. */
    private List<Problem> doubts() {
        List<Problem> doubts = new ArrayList<>();
        if (old == null && now.concernsQuorum()) {
            breakage.unreadBaseline(declared).ifPresent(doubts::add);
        }
        if (now.ensembles().isEmpty()) {
            return doubts;
        }
        Field name = declared.read().get("metadata", "name");
        sides.pairing()
                .rival(declared)
                .ifPresent(rival -> doubts.add(Problem.warning(
                        name,
                        "The baseline has this name more than once, also in %s, and nothing tells which one this is."
                                .formatted(rival.source().name()),
                        "Give only this object's own folder or file as the baseline.")));
        sides.pairing()
                .droppedBeside(declared)
                .filter(other -> !other.source().path().equals(declared.source().path()))
                .ifPresent(other -> doubts.add(Problem.warning(
                        name,
                        "The baseline declared this object in %s too. Quorate takes that for a repeat, and not for an ensemble that is deleted."
                                .formatted(other.source().name()),
                        "Check that both files went to the same cluster.")));
        for (Declared<String> part : comparison.presumed()) {
            String engine = now.ensemble(part.value()).orElseThrow().engine().id();
            doubts.add(Problem.warning(
                    part.field(),
                    "This was an ensemble of %s and is no longer recognised as one. This change was judged as if it still were, and later ones will not be."
                            .formatted(engine),
                    "If it still is one, add the annotation %s: %s.".formatted(EngineProfiles.ANNOTATION, engine)));
        }
        return doubts;
    }

    private void ask(FindingSubject subject, Function<Rule, List<Problem>> question) {
        for (Rule rule : assessor.rulesFor(subject)) {
            for (Problem problem : question.apply(rule)) {
                if (!revealing) {
                    Optional<Finding> finding = weigh(rule, problem, subject);
                    confidentiality.allow(rule.id(), subject.part(), problem, finding);
                    finding.ifPresent(findings::add);
                } else {
                    findings.addAll(confidentiality
                            .allowed(rule.id(), subject.part(), problem)
                            .orElseGet(() -> weigh(
                                            rule,
                                            confidentiality.withheld(rule, problem),
                                            subject.naming((id, it) -> Confidentiality.CHANGE_NAME))
                                    .map(Confidentiality::unquoted)
                                    .stream()
                                    .toList()));
                }
            }
        }
    }

    private Optional<Finding> weigh(Rule rule, Problem problem, FindingSubject subject) {
        boolean standing = old == null && breakage.heldLineOf(subject.locate(problem));
        Manifest holder = problem.fields().get(0).manifest();
        FindingSubject place = (rule.pointsAtNeighbours() || sides.isPart(holder))
                        && !subject.holds(problem.fields().get(0))
                        && sides.isEdited(holder)
                ? FindingSubject.of(holder).targeting(subject.object()).naming(subject.changeName())
                : subject;
        return assess(rule.id(), standing ? problem.asStanding() : problem, place)
                .map(finding -> old == null
                        ? finding
                        : assessor.allowingRevert(
                                finding,
                                undoneBy(problem, old),
                                old.manifest(),
                                now.manifest(),
                                (undone, name) -> isInverse(name, undone, problem, subject.part(), old)));
    }

    /** Whether the change of this name led from what is declared now to what was declared before. */
    private boolean isInverse(String name, String rule, Problem problem, String part, Reading before) {
        return name.equals(ChangeNames.ofObject(now.manifest(), before.manifest()))
                || now.ensemble(part)
                        .flatMap(from -> before.ensemble(part).map(to -> ChangeNames.between(rule, problem, from, to)))
                        .filter(name::equals)
                        .isPresent();
    }

    /** A new label does not excuse the change that brings it. */
    private Optional<Finding> assess(String rule, Problem problem, FindingSubject subject) {
        Function<FindingSubject, Optional<Finding>> weigh = it -> rule.equals(NotChecked.ID) && disappears()
                ? assessor.assessDisappearance(problem, it)
                : assessor.assess(rule, problem, it);
        Optional<Finding> found = weigh.apply(subject);
        if (old == null
                || subject.object() != now.manifest()
                || old.manifest().labels().equals(now.manifest().labels())) {
            return found;
        }
        return weigh.apply(subject.labelledAs(old.manifest()))
                .filter(former -> found.isEmpty()
                        || former.severity().compareTo(found.get().severity()) < 0)
                .map(former -> former.withNote("The new labels count in the policy from the next change on."))
                .or(() -> found);
    }

    private boolean disappears() {
        return old != null
                && now.otherParts().stream()
                        .anyMatch(part -> old.ensemble(part.value()).isPresent());
    }

    /** What its operator refused never ran, so the way back from it only seems to take something away. */
    private Set<String> undoneBy(Problem problem, Reading before) {
        Set<String> rules = new HashSet<>(problem.undoes());
        if (!before.malformed().isEmpty() && now.malformed().isEmpty()) {
            rules.add(InvalidManifest.ID);
        }
        return rules;
    }

    /** Such an object is refused anyway, and a part may only seem to be gone. */
    private boolean isNewlyMalformed(Reading before) {
        return now.malformed().stream()
                .anyMatch(fault ->
                        before.malformed().stream().noneMatch(it -> it.message().equals(fault.message())));
    }
}

package dev.quorate.check.policy;

import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.FindingSubject;
import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.rule.Rule;
import dev.quorate.check.rule.catalogue.RuleCatalogue;
import dev.quorate.check.rule.input.NotChecked;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.parse.SecretValues;
import dev.quorate.model.profile.EngineProfiles;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** Turns what a rule says into a finding, with the policy's severity and any waiver. */
public final class FindingAssessor {
    private final Policy policy;
    private final Waivers waivers;
    private final Instant now;

    private final Policy former;

    /** The former policy is that of the baseline. */
    public FindingAssessor(Policy policy, Policy former, Instant now) {
        this.now = now;
        this.former = former;
        this.policy = policy;
        this.waivers = new Waivers(policy, LocalDate.ofInstant(now, ZoneOffset.UTC));
    }

    public Instant now() {
        return now;
    }

    public Policy policy() {
        return policy;
    }

    /** Nothing if the policy turns the rule off there, or lets the object opt out of it. */
    public Optional<Finding> assess(String rule, Problem problem, FindingSubject subject) {
        if (!policy.forbiddenInAnnotations().isEmpty()
                && !policy.forbiddenInAnnotations().contains(rule)
                && subject.scope().stream().anyMatch(waivers::isMarkedNone)) {
            return Optional.empty();
        }
        return policy.severity(rule, problem.severity(), subject.scope())
                .map(severity -> finding(rule, severity, problem, subject))
                .map(finding ->
                        problem.standing() || !problem.waivable() ? finding : waivers.apply(finding, subject.scope()));
    }

    /** For what hides an ensemble from every rule, so that no annotation gets round those that it may not waive. */
    public Optional<Finding> assessDisappearance(Problem problem, FindingSubject subject) {
        return policy.forbiddenInAnnotations().isEmpty() || problem.severity() != Severity.ERROR
                ? assess(NotChecked.ID, problem, subject)
                : policy.severity(NotChecked.ID, problem.severity(), subject.scope())
                        .map(
                                severity -> waivedByPolicy(
                                        finding(NotChecked.ID, severity, problem, subject)
                                                .withNote(
                                                        "While the policy forbids some waivers by annotation, only the policy can waive this.")));
    }

    public List<Rule> rulesFor(FindingSubject subject) {
        return policy.rules().size() == RuleCatalogue.ALL.size()
                ? RuleCatalogue.ALL
                : policy.rules().stream()
                        .filter(rule -> policy.covers(rule.id(), subject.scope()))
                        .toList();
    }

    /** Whether no rule applies to the object. One that the policy keeps from annotations always does. */
    public boolean optsOut(Manifest manifest) {
        return policy.forbiddenInAnnotations().isEmpty() && waivers.isMarkedNone(manifest);
    }

    public boolean isMarkedNone(Manifest manifest) {
        return waivers.isMarkedNone(manifest);
    }

    /** Whether the baseline shows that the rule was waived for the object, though that may have expired. */
    public boolean wasWaived(String rule, Manifest old, Predicate<String> change) {
        return waivers.onceAnnotated(old, rule, change)
                || former.waivers(rule, List.of(old)).stream().anyMatch(it -> it.isFor(change));
    }

    /**
     * A revert takes a waiver away together with the harm that it let through. That waiver would have covered the way
     * back too, so the revert gains nothing by passing. One that names its change lets only the exact way back pass.
     *
     * @param isInverse whether a name is that of the opposite change, as a rule has it
     */
    public Finding allowingRevert(
            Finding finding, Set<String> undoes, Manifest old, Manifest now, BiPredicate<String, String> isInverse) {
        boolean reverts = finding.severity() == Severity.ERROR
                && finding.waivable()
                && undoes.stream()
                        .anyMatch(
                                undone -> waivers.isWithdrawn(old, now, undone, name -> isInverse.test(undone, name)));
        return reverts && !policy.forbiddenInAnnotations().contains(finding.rule())
                ? finding.with(Severity.WARNING, finding.status())
                        .withNote(
                                "This passes as a revert, since it also removes the waiver that let the last change through.")
                : finding;
    }

    public Finding waivedByPolicy(Finding finding) {
        return finding.waivable() ? waivers.applyPolicy(finding) : finding;
    }

    /** Opting an ensemble out waives every rule for good, so it is held to a waiver's conditions. */
    public Finding optOut(Manifest manifest) {
        Optional<String> refusal = waivers.refusalOfOptOut(manifest);
        Problem problem = Problem.of(
                refusal.isPresent() ? Severity.ERROR : Severity.INFO,
                manifest.read().get("metadata", "annotations", EngineProfiles.ANNOTATION),
                "This annotation stops every later check of an ensemble, so it counts as a waiver."
                        + refusal.map(reason -> " " + reason).orElse(""),
                "Remove it unless this really is no ensemble.");
        Finding finding = finding(NotChecked.ID, problem.severity(), problem, FindingSubject.of(manifest));
        return refusal.isPresent() ? waivedByPolicy(finding) : finding;
    }

    private static Finding finding(String rule, Severity severity, Problem problem, FindingSubject subject) {
        Field field = subject.locate(problem);
        String hint = subject.holds(problem.fields().get(0)) ? problem.hint() : "";
        return new Finding(
                rule,
                severity,
                problem.standing() ? Finding.Status.STANDING : Finding.Status.OPEN,
                problem.message(),
                problem.remedy(),
                new Finding.Place(
                        subject.object().source(),
                        field.offset(),
                        field.path(),
                        hint,
                        !SecretValues.shareLineWith(subject.object().document(), field.offset())),
                subject.scope(),
                subject.part(),
                problem.fix(),
                List.of(),
                problem.waivable(),
                severity == Severity.INFO || !problem.waivable()
                        ? ""
                        : subject.changeName().apply(rule, problem),
                Optional.empty());
    }
}

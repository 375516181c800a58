package dev.quorate.policy;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.Engines;
import dev.quorate.rule.Finding;
import dev.quorate.rule.NotChecked;
import dev.quorate.rule.Problem;
import dev.quorate.rule.Rule;
import dev.quorate.rule.Rules;
import dev.quorate.rule.Severity;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** Turns what a rule says into a finding, with the policy's severity and any waiver. */
final class Assessor {
    private final Policy policy;
    private final Waivers waivers;

    Assessor(Policy policy, LocalDate today) {
        this.policy = policy;
        this.waivers = new Waivers(policy, today);
    }

    /** Nothing if the policy turns the rule off there. */
    Optional<Finding> assess(String rule, Problem problem, Subject subject) {
        return policy.severity(rule, problem.severity(), subject.scope())
                .map(severity -> finding(rule, severity, problem, subject))
                .map(finding ->
                        problem.standing() || !problem.waivable() ? finding : waivers.apply(finding, subject.scope()));
    }

    List<Rule> rulesFor(Subject subject) {
        return policy.rules().size() == Rules.ALL.size()
                ? Rules.ALL
                : policy.rules().stream()
                        .filter(rule -> policy.covers(rule.id(), subject.scope()))
                        .toList();
    }

    boolean optsOut(Manifest manifest) {
        return waivers.optsOut(manifest);
    }

    /** Opting an ensemble out waives every rule for good, so it is held to a waiver's conditions. */
    Finding optOut(Manifest manifest) {
        Optional<String> refusal = waivers.refusalOfOptOut(manifest);
        Problem problem = Problem.of(
                refusal.isPresent() ? Severity.ERROR : Severity.INFO,
                manifest.read().get("metadata", "annotations", Engines.ANNOTATION),
                "This annotation stops every later check of an existing ensemble, so it counts as a waiver."
                        + refusal.map(reason -> " " + reason).orElse(""),
                "Remove it unless this really is no ensemble.");
        return finding(NotChecked.ID, problem.severity(), problem, Subject.of(manifest));
    }

    private static Finding finding(String rule, Severity severity, Problem problem, Subject subject) {
        Field field = subject.locate(problem);
        String hint = subject.holds(problem.fields().get(0)) ? problem.hint() : "";
        return new Finding(
                rule,
                severity,
                problem.standing() ? Finding.Status.STANDING : Finding.Status.OPEN,
                problem.message(),
                problem.remedy(),
                new Finding.Place(subject.object().source(), field.offset(), field.path(), hint, true),
                subject.scope(),
                subject.part(),
                problem.fix(),
                List.of(),
                problem.waivable(),
                Optional.empty());
    }
}

package dev.quorate.check;

import dev.quorate.check.baseline.ChangeSides;
import dev.quorate.check.finding.ChangeNames;
import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.FindingSubject;
import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.policy.FindingAssessor;
import dev.quorate.check.reader.Readers;
import dev.quorate.check.rule.Rule;
import dev.quorate.check.rule.catalogue.RuleCatalogue;
import dev.quorate.check.rule.input.NotChecked;
import dev.quorate.manifest.FieldErrorListener;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.change.Change;
import dev.quorate.model.change.Operation;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.Membership;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.reading.Reading;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Judges new operations by applying them to their targets. With a baseline they arrive together, so each is applied
 * on top of the last, and what they come to with the target's own edit is judged as well.
 */
final class OperationCheck {
    private final Readers readers;
    private final FindingAssessor assessor;
    private final ObjectLookup context;
    private final ChangeSides sides;
    private final boolean together;
    private final Map<ObjectId, List<Operation>> happened;
    private final Map<Manifest, Reading> latest = new HashMap<>();
    private final List<Finding> findings = new ArrayList<>();

    OperationCheck(
            Readers readers, FindingAssessor assessor, ChangeSides sides, boolean together, List<Reading> happened) {
        this.happened = happened.stream()
                .map(it -> it.operation().orElseThrow())
                .collect(Collectors.groupingBy(it -> it.target().value()));
        this.readers = readers;
        this.assessor = assessor;
        this.sides = sides;
        this.context = sides.after();
        this.together = together;
    }

    List<Finding> judge(List<Reading> pending) {
        for (Reading reading : pending) {
            Operation operation = reading.operation().orElseThrow();
            FindingSubject subject = FindingSubject.of(reading.manifest());
            List<Manifest> targets =
                    context.find(operation.target().value(), reading.manifest()).copies();
            boolean judged = false;
            for (Manifest target : targets) {
                judged |= isNoEnsemble(target) || apply(operation, subject.targeting(target), target);
            }
            targets.stream()
                    .filter(target -> !isNoEnsemble(target)
                            && !readers.read(target, context).ensembles().isEmpty())
                    .findFirst()
                    .ifPresent(target -> NotChecked.ofOperation(reading)
                            .forEach(problem -> report(NotChecked.ID, subject.targeting(target), problem)));
            if (targets.isEmpty()) {
                report(
                        NotChecked.ID,
                        subject,
                        Problem.warning(
                                operation.target().field(),
                                "%s was not found, so what this operation does to its quorum was not judged."
                                        .formatted(operation.target().value()),
                                "Lint that manifest too, or give it in --before. If it names no namespace, pass --namespace."));
            }
            if (!judged) {
                FindingSubject alone = targets.isEmpty() ? subject : subject.targeting(targets.get(0));
                RuleCatalogue.ALL.forEach(
                        rule -> rule.checkAlone(operation).forEach(problem -> report(rule.id(), alone, problem)));
            }
        }
        // Equally near targets often give the same finding.
        return Finding.distinct(findings);
    }

    /** An opt-out that arrives with this change is only a waiver. */
    private boolean isNoEnsemble(Manifest target) {
        return assessor.optsOut(target)
                && sides.baselineOf(target)
                        .filter(old -> !assessor.optsOut(old.manifest()))
                        .isEmpty();
    }

    /** Says whether it reached an ensemble. */
    private boolean apply(Operation operation, FindingSubject subject, Manifest target) {
        Reading declared = readers.read(target, context);
        Reading from = latest.getOrDefault(target, declared);
        Reading.Builder remarks = new Reading.Builder(subject.object());
        Operation.Outcome outcome = operation.applyTo(from.manifest(), remarks);
        Reading to = readers.read(outcome.target(), context);
        if (together) {
            latest.put(target, to);
        }
        if (!declared.ensembles().isEmpty()) {
            remarks.build()
                    .unknown()
                    .forEach(remark -> report(NotChecked.ID, subject, Problem.of(Severity.WARNING, remark)));
        }
        doubtSize(operation, subject, declared);
        Reading origin = sides.baselineOf(target).orElse(declared);
        boolean reached = false;
        for (Operation.Request request : outcome.requests()) {
            Optional<Ensemble> result = to.ensemble(request.part());
            Optional<Ensemble> previous = from.ensemble(request.part());
            FindingSubject part = subject.part(request.part(), request.field());
            if (previous.isEmpty()) {
                continue;
            }
            if (!to.hasPart(request.part())) {
                reached = true;
                ask(part.removing(previous.get()), rule -> rule.checkRemoval(previous.get(), assessor.now()));
                continue;
            }
            List<Ensemble> states = Stream.of(
                            Stream.of(from),
                            request.stages().stream().map(it -> readers.read(it, context)),
                            Stream.of(to))
                    .flatMap(Function.identity())
                    .flatMap(state -> state.ensemble(request.part()).stream())
                    .toList();
            if (result.isEmpty()
                    || states.stream().skip(1).anyMatch(it -> it.membership().state() == Membership.State.UNKNOWN)) {
                report(
                        NotChecked.ID,
                        part,
                        Problem.warning(
                                request.field(),
                                "The members that this operation leaves in %s cannot be worked out, so it was not judged."
                                        .formatted(target.id()),
                                "Check its numbers and names against that manifest."));
                continue;
            }
            reached = true;
            if (!request.stages().isEmpty()) {
                ask(
                        part.naming(
                                (rule, problem) -> ChangeNames.between(rule, problem, previous.get(), result.get())),
                        new OperationStages(states, request, context)::problems);
                continue;
            }
            Ensemble start = origin.ensemble(request.part()).orElse(previous.get());
            judge(part, start, previous.get(), result.get(), request);
        }
        return reached;
    }

    /**
     * An operation edits its target in the cluster, and the target's manifest may or may not have caught up. The
     * manifest is believed; but if the other reading would be refused, that must be said.
     */
    private void doubtSize(Operation operation, FindingSubject subject, Reading declared) {
        Manifest resized = declared.manifest();
        for (Operation earlier : happened.getOrDefault(declared.manifest().id(), List.of())) {
            resized = earlier.applyTo(resized, FieldErrorListener.IGNORED).target();
        }
        if (resized == declared.manifest()) {
            return;
        }
        Reading from = readers.read(resized, context);
        Operation.Outcome outcome = operation.applyTo(resized, FieldErrorListener.IGNORED);
        Reading to = readers.read(outcome.target(), context);
        for (Operation.Request request : outcome.requests()) {
            Optional<Ensemble> before = from.ensemble(request.part());
            Optional<Ensemble> after = to.ensemble(request.part());
            int written = declared.ensemble(request.part())
                    .map(it -> it.members().size())
                    .orElse(0);
            if (before.isEmpty()
                    || after.isEmpty()
                    || !request.stages().isEmpty()
                    || before.get().members().size() == written) {
                continue;
            }
            Change change = new Change(before.get(), after.get(), request, unasked -> Optional.empty());
            if (RuleCatalogue.ALL.stream()
                    .anyMatch(rule -> !errors(rule.checkChange(change)).isEmpty())) {
                report(
                        NotChecked.ID,
                        subject.part(request.part(), request.field()),
                        Problem.warning(
                                request.field(),
                                "The manifest gives %d members. If earlier operations have since made that %d, this one is unsafe."
                                        .formatted(
                                                written, before.get().members().size()),
                                "Check the running size. Keep the manifest up to date, and delete operations that have run."));
            }
        }
    }

    /** The sum of all steps counts only where it breaks a rule that neither this step nor the earlier ones break. */
    private void judge(
            FindingSubject subject, Ensemble start, Ensemble previous, Ensemble result, Operation.Request request) {
        Change step = new Change(previous, result, request, context::health);
        Change earlier = new Change(start, previous, null, unasked -> Optional.empty());
        Change sum = new Change(start, result, null, unasked -> Optional.empty());
        for (Rule rule : assessor.rulesFor(subject)) {
            List<Problem> problems =
                    rule.checkChange(step).stream().filter(it -> !it.standing()).toList();
            if (together
                    && errors(problems).isEmpty()
                    && errors(rule.checkChange(earlier)).isEmpty()) {
                errors(rule.checkChange(sum))
                        .forEach(problem -> report(rule.id(), subject.in(sum), problem.withoutFix()));
            }
            problems.forEach(problem -> report(rule.id(), subject.in(step), problem));
        }
    }

    private void ask(FindingSubject subject, Function<Rule, List<Problem>> question) {
        assessor.rulesFor(subject)
                .forEach(rule -> question.apply(rule).forEach(problem -> report(rule.id(), subject, problem)));
    }

    private static List<Problem> errors(List<Problem> problems) {
        return problems.stream().filter(it -> it.severity() == Severity.ERROR).toList();
    }

    private void report(String rule, FindingSubject subject, Problem problem) {
        assessor.assess(rule, problem, subject).ifPresent(findings::add);
    }
}

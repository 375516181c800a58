package dev.quorate.check.rule.input;

import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.finding.StandingProblem;
import dev.quorate.check.rule.Rule;
import dev.quorate.check.rule.membership.SizeLimits;
import dev.quorate.check.rule.membership.UnmetReplication;
import dev.quorate.check.rule.version.FinalizeVersion;
import dev.quorate.manifest.Document;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.Nodes;
import dev.quorate.model.api.FieldEffect;
import dev.quorate.model.change.Change;
import dev.quorate.model.change.VoterChange;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.OperatorTraits;
import dev.quorate.model.pod.PodDependency;
import dev.quorate.model.profile.QuorateAnnotations;
import dev.quorate.model.reading.Reading;
import dev.quorate.model.server.Listener;
import dev.quorate.model.server.Listeners;
import dev.quorate.model.value.Declared;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A value that a reader needs is malformed, a key is written twice, or a member cannot start. */
public final class InvalidManifest implements Rule {
    public static final String ID = Rule.idOf(InvalidManifest.class);

    @Override
    public String summary() {
        return "A file cannot be read, a value is malformed, or a member cannot start.";
    }

    @Override
    public boolean pointsAtNeighbours() {
        return true;
    }

    @Override
    public List<Problem> checkObject(@Nullable Reading before, Reading after) {
        List<Problem> problems =
                new ArrayList<>(StandingProblem.since(before == null ? List.of() : faults(before), faults(after)));
        problems.addAll(UnmetReplication.bySettings(before, after));
        // One that was there before has had its turn, and must not block an edit to its cluster.
        after.impossible()
                .filter(it -> before == null)
                .ifPresent(it -> problems.add(Problem.of(Severity.ERROR, it).beyondWaiver()));
        return problems;
    }

    @Override
    public List<Problem> checkChange(Change change) {
        Map<String, Declared<String>> before =
                change.before().map(it -> it.operator().fixed()).orElse(Map.of());
        List<Problem> problems = new ArrayList<>(StandingProblem.across(change, InvalidManifest::tooFew));
        // A shrink to that size is told once.
        if (!problems.isEmpty() && new VoterChange(change).shrinksTooFar()) {
            problems.clear();
        }
        problems.addAll(StandingProblem.across(change, SizeLimits::faults));
        problems.addAll(StandingProblem.across(change, ensemble -> obstacles(ensemble, change)));
        shutsOutClients(change).ifPresent(problems::add);
        lateRestore(change).ifPresent(problems::add);
        FinalizeVersion.problem(change).ifPresent(problems::add);
        change.after().operator().fixed().forEach((name, now) -> {
            Declared<String> old = before.get(name);
            if (old != null && !old.value().equals(now.value())) {
                problems.add(Problem.error(
                                now.field(),
                                "%s is fixed at creation, and cannot go from %s to %s."
                                        .formatted(name, old.value(), now.value()),
                                "Change it back, or create another ensemble and move the data there.")
                        .beyondWaiver());
            }
        });
        // The rules on identity and on storage tell of their own.
        change.refusedEdits(FieldEffect.INERT)
                .forEach(field -> problems.add(Problem.warning(
                        field,
                        "The API server refuses to change %s, so nothing of this object would be applied."
                                .formatted(field.path()),
                        "Change it back, or delete the object with --cascade=orphan and apply it again.")));
        change.before().ifPresent(old -> problems.addAll(editsToImmutable(old, change.after())));
        return problems;
    }

    private static Optional<Problem> lateRestore(Change change) {
        return change.before()
                .flatMap(old -> old.operator().backups())
                .filter(old -> !old.awaitsRestore())
                .flatMap(old -> change.after()
                        .operator()
                        .backups()
                        .map(OperatorTraits.Backups::restore)
                        .filter(now -> now.present()
                                && !Nodes.same(now.node(), old.restore().node())))
                .map(now -> Problem.warning(
                        now,
                        "%s counts only until the cluster is founded, so this edit restores nothing to one that runs."
                                .formatted(now.path()),
                        "Unless this corrects a restore that has failed, create a new cluster to restore to."));
    }

    private static List<Problem> editsToImmutable(Ensemble before, Ensemble after) {
        Map<String, PodDependency.Contents> earlier = new HashMap<>();
        before.workload().dependencies().forEach(old -> old.contents().ifPresent(it -> earlier.put(old.name(), it)));
        List<Problem> problems = new ArrayList<>();
        for (PodDependency dependency : after.workload().dependencies()) {
            PodDependency.Contents old = earlier.remove(dependency.name());
            dependency
                    .contents()
                    .filter(now -> old != null && now.cannotFollow(old))
                    .ifPresent(now -> problems.add(Problem.warning(
                                    now.field(),
                                    "The API server refuses to change %s, which is immutable, so the members would keep their old settings."
                                            .formatted(dependency.name()),
                                    "Give it a new name, and refer to that.")
                            .orAt(dependency.field())));
        }
        return problems;
    }

    private static List<StandingProblem> obstacles(Ensemble ensemble, Change change) {
        boolean startsEmpty = change.before().isEmpty() || !change.joining().isEmpty();
        return ensemble.workload().server().obstacles().stream()
                .map(it -> Problem.of(
                                it.certain() && (startsEmpty || !it.onlyWhenEmpty())
                                        ? Severity.ERROR
                                        : Severity.WARNING,
                                it.field(),
                                it.cause(),
                                it.remedy())
                        .comparedBy(it.cause()))
                .toList();
    }

    /** One that was always so may serve a program on its node, and one with a sidecar may stand behind a proxy. */
    private static Optional<Problem> shutsOutClients(Change change) {
        Listeners now = change.after().workload().server().listeners();
        return change.before()
                .map(old -> old.workload().server().listeners())
                .filter(old -> old.of(Listener.Role.CLIENT).stream().anyMatch(it -> !it.loopback())
                        && now.shutOutClients()
                        && now.exhaustive())
                .map(old -> Problem.error(
                        now.of(Listener.Role.CLIENT).get(0).field(),
                        "The members would listen for clients only on loopback: once they restart, no client reaches %s."
                                .formatted(change.after().title()),
                        "Listen on 0.0.0.0."));
    }

    private static List<StandingProblem> tooFew(Ensemble ensemble) {
        int fewest = ensemble.engine().voting().fewestVoters();
        if (!ensemble.operator().refusesTooFew() || ensemble.members().isEmpty() || ensemble.voters() >= fewest) {
            return List.of();
        }
        Problem problem = Problem.error(
                ensemble.membership().size(),
                "%s needs at least %d nodes, so the operator refuses %d."
                        .formatted(ensemble.title(), fewest, ensemble.voters()),
                "Set it to %d or more.".formatted(fewest));
        return List.of(problem.beyondWaiver().comparedBy("too few", fewest - ensemble.voters()));
    }

    private static List<StandingProblem> faults(Reading reading) {
        List<StandingProblem> faults = new ArrayList<>();
        for (Reading.InputError remark : reading.malformed()) {
            // Without indexes, since the items of a list move.
            String key = remark.field().steps().stream()
                            .filter(String.class::isInstance)
                            .toList()
                    + remark.message();
            faults.add(Problem.of(Severity.ERROR, remark).comparedBy(key));
        }
        Manifest manifest = reading.manifest();
        for (Field annotation : reading.concernsQuorum() ? QuorateAnnotations.unknownOn(manifest) : List.<Field>of()) {
            faults.add(Problem.warning(
                            annotation,
                            "Quorate has no annotation %.100s, and no waiver beside it counts."
                                    .formatted(annotation.key()),
                            "Did you mean %s?".formatted(QuorateAnnotations.nearestTo(annotation.key())))
                    .comparedBy(annotation.key()));
        }
        for (Document.Duplicate duplicate :
                reading.concernsQuorum() ? manifest.duplicates() : List.<Document.Duplicate>of()) {
            int line = manifest.source().position(duplicate.earlierOffset()).line();
            String message = "The key %s is also on line %d. kubectl silently takes this later one."
                    .formatted(duplicate.key(), line);
            faults.add(Problem.warning(manifest.read().at(duplicate.offset()), message, "Delete one of the two.")
                    .comparedBy("duplicate " + duplicate.key()));
        }
        return faults;
    }
}

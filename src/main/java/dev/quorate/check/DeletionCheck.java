package dev.quorate.check;

import dev.quorate.check.baseline.ChangeSides;
import dev.quorate.check.baseline.RenameDetector;
import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.FindingSubject;
import dev.quorate.check.finding.Problem;
import dev.quorate.check.policy.FindingAssessor;
import dev.quorate.check.rule.catalogue.RuleCatalogue;
import dev.quorate.check.rule.input.NotChecked;
import dev.quorate.manifest.Baseline;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.ensemble.AdoptionLink;
import dev.quorate.model.ensemble.AdoptionLink.Phase;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.reading.Reading;
import dev.quorate.model.value.GroupKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Judges the objects of the baseline that the change no longer has, and tells deleted from merely out of view. */
final class DeletionCheck {

    private final FindingAssessor assessor;
    private final Baseline baseline;
    private final Map<String, ManifestFile> unread = new HashMap<>();
    private final Set<String> namespaces = new HashSet<>();
    private final List<Finding> findings = new ArrayList<>();

    DeletionCheck(FindingAssessor assessor, List<ManifestFile> files, Baseline baseline) {

        this.assessor = assessor;
        this.baseline = baseline;
        for (ManifestFile file : files) {
            if (file.content() == ManifestFile.Content.TEMPLATE
                    || !file.broken().isEmpty()) {
                unread.put(file.path(), file);
            }
            file.manifests().stream()
                    .filter(Checker::isNamespace)
                    .forEach(it -> namespaces.add(it.id().name()));
        }
    }

    /** An object that a new operation names was given as its target, and is not gone. */
    List<Finding> judge(
            ChangeSides sides,
            List<Manifest> oldObjects,
            List<Reading> operations,
            Function<Manifest, Stream<Ensemble>> newcomers) {
        Set<ObjectId> targets = operations.stream()
                .map(it -> it.operation().orElseThrow().target().value())
                .collect(Collectors.toSet());
        Set<String> lostNamespaces = oldObjects.stream()
                .filter(old -> Checker.isNamespace(old)
                        && isInView(old)
                        && !namespaces.contains(old.id().name()))
                .map(old -> old.id().name())
                .collect(Collectors.toSet());
        for (Manifest old : oldObjects) {
            boolean missing = !sides.pairing().hasSuccessor(old) && !targets.contains(old.id());
            ManifestFile file = unread.get(old.source().path());
            if ((missing && isInView(old)) || lostNamespaces.contains(old.id().namespace())) {
                for (Ensemble was : ensemblesOf(old, sides)) {
                    Ensemble gone = was.isStatefulSet() ? was.withAdoption(() -> adoptionOf(was, old, sides)) : was;
                    int earlier = findings.size();
                    RuleCatalogue.ALL.forEach(
                            rule -> report(old, gone, rule.id(), rule.checkRemoval(gone, assessor.now())));
                    RenameDetector.among(
                                    gone,
                                    newcomers.apply(old).filter(it -> it.part().equals(gone.part())),
                                    findings.subList(earlier, findings.size()))
                            .map(heir -> heir.declaration().manifest().toString())
                            .ifPresent(name -> RuleCatalogue.ALL.forEach(
                                    rule -> report(old, gone, rule.id(), rule.checkRename(gone, name))));
                }
            } else if (missing && file != null && file.content() == ManifestFile.Content.TEMPLATE) {
                for (Ensemble ensemble : ensemblesOf(old, sides)) {
                    report(
                            old,
                            ensemble,
                            NotChecked.ID,
                            List.of(Problem.warning(
                                    ensemble.declaration(),
                                    "This ensemble has become an unrendered template, so the change was not judged.",
                                    "Lint what the template renders, with this file as --before.")));
                }
            }
        }
        return findings;
    }

    /** The same change may delete the cluster that adopts a StatefulSet, or only now bring it. */
    private Optional<AdoptionLink> adoptionOf(Ensemble set, Manifest old, ChangeSides sides) {
        if (set.adoptionPhase() == Phase.NONE) {
            return sides.readAfter(old)
                    .ensemble(set.part())
                    .flatMap(Ensemble::adoption)
                    .filter(it -> it.phase() == Phase.UNSEEN)
                    .map(it -> it.at(Phase.PENDING));
        }
        return set.adoption().filter(it -> {
            Manifest cluster = it.request().manifest();
            return it.phase() != Phase.UNSEEN
                    || GroupKind.STATEFUL_SET.isKindOf(cluster)
                    || sides.pairing().hasSuccessor(cluster)
                    || !isInView(cluster);
        });
    }

    boolean isInView(Manifest old) {
        return !unread.containsKey(old.source().path())
                && !baseline.mayLiveElsewhere().test(old);
    }

    private List<Ensemble> ensemblesOf(Manifest old, ChangeSides sides) {
        return assessor.optsOut(old) || sides.isPatch(old)
                ? List.of()
                : sides.readBefore(old).ensembles();
    }

    private void report(Manifest old, Ensemble ensemble, String rule, List<Problem> problems) {
        FindingSubject subject = FindingSubject.of(old)
                .part(ensemble.part(), ensemble.declaration())
                .removing(ensemble);
        problems.forEach(problem -> assessor.assess(rule, problem, subject).ifPresent(findings::add));
    }
}

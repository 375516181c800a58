package dev.quorate.check;

import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.policy.Waivers;
import dev.quorate.check.rule.adoption.UnsafeAdoption;
import dev.quorate.check.rule.catalogue.RuleCatalogue;
import dev.quorate.check.rule.membership.UnmanagedMembership;
import dev.quorate.manifest.Baseline;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.GraftedValue;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.Nodes;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.profile.QuorateAnnotations;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.reading.RelatedKind;
import dev.quorate.model.value.GroupKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The verdict on one request to a running cluster. A request often reaches an ensemble through another object, such as
 * its budget or its CRD, and then only some of the ensemble's findings are the request's.
 */
public record RequestVerdicts(Checker checker, ObjectLookup cluster) {
    private static final String JUDGED_ALONE =
            "The %s is judged with the ensemble as it is now. If this change edits or deletes that too, do so first.";

    /** One object is created, edited or deleted, while others that bear on it stay as they are. */
    public List<Finding> ofEdit(Optional<Manifest> before, Optional<Manifest> after, List<Manifest> unchanged) {
        return check(
                Stream.concat(before.stream(), unchanged.stream()).toList(),
                Stream.concat(after.stream(), unchanged.stream()).toList());
    }

    public List<Finding> ofDeletion(List<Manifest> objects) {
        return check(objects, List.of());
    }

    /**
     * An object that ensembles lean on, such as a ConfigMap or a budget. Their old problems are not its own. Tools delete a
     * release's objects in any order, so it may go whenever its ensemble may.
     *
     * @param advice the notes for a refused deletion, given the errors of deleting the ensemble itself
     */
    public List<Finding> ofRelated(
            Optional<Manifest> before,
            Optional<Manifest> after,
            List<Manifest> users,
            Function<List<Finding>, List<String>> advice) {
        GroupKind kind = GroupKind.of(after.or(() -> before).orElseThrow().id());
        List<Finding> findings = ofEdit(before, after, users).stream()
                .filter(finding -> finding.status() != Finding.Status.STANDING)
                .filter(finding -> !RelatedKind.selectsPods(kind) || isOfNeighbours(finding))
                .toList();
        Map<ObjectId, List<Finding>> againstDeletion =
                after.isPresent() ? Map.of() : againstDeletingThoseHarmedBy(findings);
        List<Finding> weighed = new ArrayList<>();
        for (Finding finding : findings) {
            List<Finding> against = againstDeletion.get(finding.holder().id());
            if (finding.severity() != Severity.ERROR) {
                weighed.add(finding);
            } else if (after.isEmpty() && against == null) {
                weighed.add(finding.with(Severity.INFO, Finding.Status.WAIVED)
                        .withNote("This passes, since %s may itself be deleted.".formatted(finding.holder())));
            } else {
                Finding noted = finding.withNote(JUDGED_ALONE.formatted(kind.kind()));
                for (String note : against == null ? List.<String>of() : advice.apply(against)) {
                    noted = noted.withNote(note);
                }
                weighed.add(noted);
            }
        }
        return weighed;
    }

    /** For a request that may be one step of a change that is safe as a whole, and so must not be held up. */
    public static Finding asAdvice(Finding finding) {
        return finding.severity() == Severity.ERROR ? finding.with(Severity.WARNING, finding.status()) : finding;
    }

    /** An operation comes after those that are still waiting, whose findings are not its own. */
    public List<Finding> ofOperation(Optional<Manifest> before, Manifest after, List<Manifest> waiting) {
        return about(
                after,
                check(
                        before.stream().toList(),
                        Stream.concat(waiting.stream(), Stream.of(after)).toList()));
    }

    /**
     * A new object. Only the size of what it adopts is known, so the rest of it is still judged as new.
     *
     * @param waiting operations that arrived before it, and could not be judged then
     * @param adopted the object as it would have to be to keep the pods that it finds
     */
    public List<Finding> ofCreation(Manifest object, List<Manifest> waiting, List<Manifest> adopted) {
        List<Finding> asNew = check(
                List.of(), Stream.concat(Stream.of(object), waiting.stream()).toList());
        Stream<Finding> asResize = adopted.stream()
                .flatMap(running -> check(List.of(running), List.of(object)).stream())
                .filter(finding -> asNew.stream().noneMatch(it -> it.rule().equals(finding.rule())));
        return Stream.concat(asResize, asNew.stream()).toList();
    }

    /** The number in one field of an object changes, and nothing else. */
    public List<Finding> ofResize(Field size, int replicas) {
        return check(List.of(size.manifest()), List.of(resized(size, replicas)));
    }

    /** A Job takes members out of the engine ahead of a resize. A waiver that comes with the resize is so far only on it. */
    public List<Finding> ofRemovalByJob(Field size, int replicas, Manifest job) {
        return check(List.of(size.manifest()), List.of(withWaiverOf(job, resized(size, replicas)))).stream()
                .filter(it -> !it.rule().equals(UnmanagedMembership.ID))
                .map(it -> it.withNote("The Job %s would remove those members before the upgrade."
                        .formatted(job.id().name())))
                .toList();
    }

    /** Such a Job is made beside a StatefulSet that may be one half of an adoption. */
    public List<Finding> ofJobBeside(Manifest statefulSet, Manifest job) {
        List<Manifest> halves =
                statefulSet.annotation(QuorateAnnotations.ADOPTED_BY).isPresent()
                        ? List.of(statefulSet)
                        : cluster.adopters(statefulSet.id().name(), statefulSet);
        return ofEdit(Optional.empty(), Optional.of(job), halves).stream()
                .filter(it -> it.rule().equals(UnsafeAdoption.ID) && it.status() != Finding.Status.STANDING)
                .toList();
    }

    /** What an object's own waiver leaves refused is the CRD's to waive, which takes one command however many there are. */
    public List<Finding> ofCrdDeletion(Manifest crd, List<Manifest> objects) {
        List<Finding> own = ofDeletion(objects);
        Set<ObjectId> refused = own.stream()
                .filter(finding -> finding.severity() == Severity.ERROR)
                .map(finding -> finding.holder().id())
                .collect(Collectors.toSet());
        List<Manifest> borrowers = objects.stream()
                .filter(object -> refused.contains(object.id()))
                .map(object -> withWaiverOf(crd, object))
                .toList();
        return Stream.concat(
                        ofDeletion(borrowers).stream()
                                .map(finding -> finding.at(finding.place(), List.of(finding.holder(), crd))),
                        own.stream()
                                .filter(finding ->
                                        !refused.contains(finding.holder().id())))
                .toList();
    }

    private List<Finding> check(List<Manifest> before, List<Manifest> after) {
        return checker.check(List.of(ManifestFile.of(after)), Baseline.of(List.of(ManifestFile.of(before))), cluster)
                .findings();
    }

    private Map<ObjectId, List<Finding>> againstDeletingThoseHarmedBy(List<Finding> findings) {
        Map<ObjectId, Manifest> harmed = new HashMap<>();
        findings.stream()
                .filter(it -> it.severity() == Severity.ERROR)
                .forEach(it -> harmed.put(it.holder().id(), it.holder()));
        return ofDeletion(List.copyOf(harmed.values())).stream()
                .filter(it -> it.severity() == Severity.ERROR)
                .collect(Collectors.groupingBy(it -> it.holder().id()));
    }

    /** What selects pods is judged with every ensemble of its namespace, on which few rules can blame it. */
    private static boolean isOfNeighbours(Finding finding) {
        return RuleCatalogue.ALL.stream()
                .anyMatch(rule -> rule.pointsAtNeighbours() && rule.id().equals(finding.rule()));
    }

    private static List<Finding> about(Manifest object, List<Finding> findings) {
        return findings.stream()
                .filter(it -> it.object().filter(object::isVersionOf).isPresent())
                .toList();
    }

    private static Manifest resized(Field size, int replicas) {
        return size.manifest().with(size.steps(), GraftedValue.of(replicas, size));
    }

    /** The object with the lender's waiver in place of its own, if the lender has one. */
    private static Manifest withWaiverOf(Manifest lender, Manifest object) {
        Manifest waived = object;
        if (lender.annotation(Waivers.RULES).isPresent()) {
            for (String key : List.of(Waivers.RULES, Waivers.CHANGE, Waivers.REASON, Waivers.UNTIL)) {
                waived = waived.with(
                        List.of("metadata", "annotations", key),
                        lender.annotation(key).map(Nodes::nodeOf).orElse(null));
            }
        }
        return waived;
    }
}

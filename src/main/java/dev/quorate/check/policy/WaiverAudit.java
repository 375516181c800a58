package dev.quorate.check.policy;

import dev.quorate.check.baseline.ObjectTransition;
import dev.quorate.check.finding.ChangeNames;
import dev.quorate.check.finding.DeclaredWaiver;
import dev.quorate.check.finding.Finding;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.SourceText;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Lists the waivers of a run, and says which can excuse nothing any more. It says so only where the run shows it.
 *
 * @param files of the change, as they were judged
 * @param baseline its files, likewise
 * @param transitions asked for only if a waiver names a change; none without a baseline
 */
public record WaiverAudit(
        Policy policy,
        LocalDate today,
        List<ManifestFile> files,
        List<ManifestFile> baseline,
        Supplier<List<ObjectTransition>> transitions) {
    private static final String LANDED = "The change that it names has landed.";

    /**
     * Those of the policy, and then those of the objects.
     *
     * @param sawAll whether the run saw all that the policy's waivers could select
     */
    public List<DeclaredWaiver> waivers(boolean sawAll) {
        List<Manifest> annotated = ManifestFile.manifestsIn(files).stream()
                .filter(it -> it.annotation(Waivers.RULES).isPresent())
                .toList();
        if (annotated.isEmpty() && policy.waivers().isEmpty()) {
            return List.of();
        }
        boolean namesChanges =
                annotated.stream().anyMatch(it -> it.annotation(Waivers.CHANGE).isPresent())
                        || (sawAll
                                && policy.waivers().stream()
                                        .anyMatch(it -> !it.waiver().changes().isEmpty()));
        List<ObjectTransition> steps = namesChanges ? transitions.get() : List.of();
        return Stream.concat(
                        policy.waivers().stream().map(it -> ofPolicy(it, sawAll, steps)),
                        annotated.stream().map(it -> ofObject(it, steps)))
                .toList();
    }

    private DeclaredWaiver ofPolicy(Policy.ScopedWaiver scoped, boolean sawAll, List<ObjectTransition> steps) {
        Predicate<Manifest> selected = it -> policy.maySelect(scoped.selector(), it);
        if (sawAll && !scoped.waiver().hasExpired(today) && subjects().noneMatch(selected)) {
            return listed(
                    scoped.entry(),
                    Optional.empty(),
                    scoped.waiver(),
                    DeclaredWaiver.Status.UNMATCHED,
                    "Its match selects no object or file here.");
        }
        return standing(
                scoped.entry(),
                Optional.empty(),
                scoped.waiver(),
                sawAll && hasLanded(scoped.waiver(), selected, steps));
    }

    /** All that a finding could be about. */
    private Stream<Manifest> subjects() {
        return Stream.concat(files.stream(), baseline.stream())
                .flatMap(file -> Stream.concat(
                        file.manifests().stream(),
                        Stream.of(Manifest.standingFor(SourceText.decode(file.name(), file.path(), new byte[0])))));
    }

    private DeclaredWaiver ofObject(Manifest object, List<ObjectTransition> steps) {
        Field field = object.read().get("metadata", "annotations", Waivers.RULES);
        List<String> faults = new ArrayList<>();
        Waiver waiver = Waivers.read(object, faults)
                .orElseGet(() -> new Waiver(
                        Waivers.listed(object, Waivers.RULES),
                        Waivers.listed(object, Waivers.CHANGE),
                        object.annotation(Waivers.REASON).orElse(""),
                        Optional.empty()));
        // A name with a slash may be a rule of the cluster's own policy.
        if (waiver.rules().stream()
                .noneMatch(rule -> rule.contains("/") || policy.ruleIds().contains(rule))) {
            return listed(
                    field,
                    Optional.of(object),
                    waiver,
                    DeclaredWaiver.Status.UNMATCHED,
                    "It names no rule that exists.");
        }
        if (policy.forbiddenInAnnotations().containsAll(waiver.rules())) {
            faults.add("The policy does not let an annotation waive that.");
        }
        return faults.isEmpty()
                ? standing(field, Optional.of(object), waiver, hasLanded(waiver, object::isVersionOf, steps))
                : listed(field, Optional.of(object), waiver, DeclaredWaiver.Status.INVALID, faults.get(0));
    }

    private DeclaredWaiver standing(Field field, Optional<Manifest> object, Waiver waiver, boolean landed) {
        if (waiver.hasExpired(today)) {
            return listed(
                    field,
                    object,
                    waiver,
                    DeclaredWaiver.Status.EXPIRED,
                    "It expired after %s.".formatted(waiver.until().orElseThrow()));
        }
        return listed(
                field,
                object,
                waiver,
                landed ? DeclaredWaiver.Status.LANDED : DeclaredWaiver.Status.ACTIVE,
                landed ? LANDED : "");
    }

    /** Whether each ensemble that it selects was already where each of its changes leads. */
    private static boolean hasLanded(Waiver waiver, Predicate<Manifest> selected, List<ObjectTransition> steps) {
        List<ObjectTransition> own = steps.stream()
                .filter(it -> selected.test(it.manifest())
                        && it.after()
                                .or(it::before)
                                .filter(reading -> !reading.ensembles().isEmpty())
                                .isPresent())
                .toList();
        return !waiver.changes().isEmpty()
                && !own.isEmpty()
                && own.stream()
                        .allMatch(step -> waiver.changes().stream()
                                .allMatch(name -> step.before().stream()
                                        .flatMap(it -> it.ensembles().stream())
                                        .anyMatch(it -> ChangeNames.endsAt(name, it))));
    }

    private static DeclaredWaiver listed(
            Field field, Optional<Manifest> object, Waiver waiver, DeclaredWaiver.Status status, String remark) {
        return new DeclaredWaiver(
                new Finding.Place(field.manifest().source(), field.offset(), field.path(), "", false),
                object,
                waiver.rules(),
                waiver.changes(),
                waiver.reason(),
                waiver.until(),
                status,
                remark);
    }
}

package dev.quorate.check.rule.data;

import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.finding.StandingProblem;
import dev.quorate.check.rule.Rule;
import dev.quorate.model.api.FieldEffect;
import dev.quorate.model.change.Change;
import dev.quorate.model.pod.DataDirectory;
import dev.quorate.model.pod.PodTemplate;
import dev.quorate.model.pod.VolumeClaim;
import dev.quorate.model.reading.Reading;
import dev.quorate.model.server.ProcessUser;
import dev.quorate.model.value.Declared;
import dev.quorate.model.value.Quantity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The members' claims exist, and cannot become what the change declares. */
public final class StorageChange implements Rule {
    static final String ID = Rule.idOf(StorageChange.class);

    @Override
    public String summary() {
        return "A volume shrinks, a data claim goes, or a claim template is edited.";
    }

    @Override
    public List<Problem> checkObject(@Nullable Reading before, Reading after) {
        return Optional.ofNullable(before)
                .flatMap(it -> it.data().backend())
                .flatMap(old -> after.data()
                        .backend()
                        .filter(now -> !now.name().equals(old.name()))
                        .map(now -> Problem.error(
                                        now.field(),
                                        "%s goes from %.60s to %.60s, which does not read what the other wrote: the servers start without their data."
                                                .formatted(now.title(), old.name(), now.name()),
                                        "Change it back, or migrate the data in the way that the makers of %s describe and then waive this rule."
                                                .formatted(now.title()))
                                .perhapsUndoing(ID)))
                .stream()
                .toList();
    }

    @Override
    public List<Problem> checkChange(Change change) {
        // The new members get claims of their own, and the operator moves the data there.
        if (change.resizes()
                && change.keptMembers().isEmpty()
                && change.after().workload().membershipHandling().stepwise()) {
            return List.of();
        }
        List<Problem> problems = new ArrayList<>();
        for (Change.TemplateChange step : change.templateChanges()) {
            PodTemplate.Storage before = step.before().storage();
            PodTemplate.Storage after = step.after().storage();
            for (VolumeClaim old : before.claims()) {
                Optional<VolumeClaim> now = after.claim(old.name());
                if (now.isPresent()) {
                    existingSize(change, old)
                            .ifPresent(size ->
                                    problems.addAll(StandingProblem.since(shrink(size, old), shrink(size, now.get()))));
                    newClass(old, now.get()).ifPresent(problems::add);
                } else {
                    dataOn(old, before)
                            .ifPresent(directory -> problems.add(
                                    lost(change, old, directory, step).perhapsUndoing(ID, EphemeralData.ID)));
                }
            }
        }
        if (problems.stream().noneMatch(it -> it.severity() == Severity.ERROR)) {
            Optional<Problem> refused = refusedEdit(change);
            if (refused.isPresent()) {
                return List.of(refused.get());
            }
        }
        newOwner(change).ifPresent(problems::add);
        return Problem.distinct(problems);
    }

    private static Optional<Problem> newOwner(Change change) {
        Optional<ProcessUser> before =
                change.before().flatMap(old -> old.workload().server().user());
        boolean hasData = change.templateChanges().stream()
                .flatMap(step -> step.before().storage().directories().stream())
                .anyMatch(directory -> directory.backing() instanceof DataDirectory.Persistent);
        return change.after()
                .workload()
                .server()
                .user()
                .filter(now -> hasData
                        && before.filter(old -> !now.canOpenFilesOf(old)).isPresent())
                .map(now -> Problem.warning(
                        now.field(),
                        "The data belongs to the user %d, and the engine would run as %d: a member that restarts cannot open it."
                                .formatted(before.orElseThrow().id(), now.id()),
                        "Set fsGroup too, or change the files' owner in an init container."));
    }

    private static Optional<Problem> refusedEdit(Change change) {
        return change.refusedEdits(FieldEffect.STORAGE)
                .findFirst()
                .map(
                        field -> Problem.warning(
                                field,
                                "The API server refuses any edit to a claim template, so this cannot be applied, and no claim that exists changes.",
                                "Edit each claim itself, or replace the members one at a time for a new class. For the template, delete the StatefulSet with --cascade=orphan and apply it again."));
    }

    /** A growth that was asked for may never have happened, so the claims themselves count where they are known. */
    private static Optional<Quantity> existingSize(Change change, VolumeClaim old) {
        return change.reports().isEmpty()
                ? old.size().map(Declared::value)
                : change.reports().stream()
                        .flatMap(report -> report.claimSize().stream())
                        .max(Comparator.naturalOrder());
    }

    /** A size with no unit is a slip, which {@code ImplausibleResources} reports. */
    private static List<StandingProblem> shrink(Quantity existing, VolumeClaim claim) {
        Declared<Quantity> size = claim.size().orElse(null);
        if (size == null || !size.value().isBelow(existing) || size.value().isBelow(Quantity.MEBIBYTE)) {
            return List.of();
        }
        String was = existing.bytes();
        Problem problem = Problem.error(
                size.field(),
                "The volume %s would shrink from %s to %s, and Kubernetes cannot shrink a claim: only destroying the volumes gives that size."
                        .formatted(claim.name(), was, size.value().bytes()),
                "Keep at least %s. For smaller volumes, restore a snapshot into a new ensemble.".formatted(was));
        return List.of(
                problem.withHint("was " + was).perhapsUndoing(ID).comparedBy("shrink", existing.over(size.value())));
    }

    private static Optional<Problem> newClass(VolumeClaim old, VolumeClaim now) {
        if (className(old).equals(className(now))) {
            return Optional.empty();
        }
        return Optional.of(Problem.warning(
                now.storageClass(),
                "The volume %s goes from %s to %s, but a claim keeps its class: only members that join later get the new one."
                        .formatted(now.name(), className(old), className(now)),
                "To move the data, replace the members one at a time, and let each catch up before the next."));
    }

    private static String className(VolumeClaim claim) {
        return claim.storageClass().text().map(name -> "the class " + name).orElse("the default class");
    }

    /** Where the paths are not in view, a member's only claim is taken to hold its data. */
    private static Optional<DataDirectory> dataOn(VolumeClaim claim, PodTemplate.Storage storage) {
        return storage.directories().stream()
                .filter(directory -> directory.isOn(claim)
                        || (directory.backing() instanceof DataDirectory.Unknown
                                && storage.claims().size() == 1))
                .findFirst();
    }

    private static Problem lost(Change change, VolumeClaim old, DataDirectory directory, Change.TemplateChange step) {
        PodTemplate.Storage after = step.after().storage();
        String fate = after.claims().stream()
                .filter(claim -> step.before().storage().claim(claim.name()).isEmpty())
                .findFirst()
                .map(claim -> "gives way to " + claim.name())
                .orElse("is removed");
        return Problem.error(
                after.directory(directory.role())
                        .map(DataDirectory::field)
                        .orElse(change.after().declaration()),
                "The claim %s holds the %s and %s: the members start again without it, and cannot safely rejoin."
                        .formatted(old.name(), directory.role(), fate),
                "Keep the claim %s. To move the data, restore a snapshot into a new ensemble.".formatted(old.name()));
    }
}

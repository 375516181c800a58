package dev.quorate.check.rule.data;

import static dev.quorate.check.rule.Phrases.count;

import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.rule.Phrases;
import dev.quorate.check.rule.Rule;
import dev.quorate.check.rule.adoption.AdoptionProblems;
import dev.quorate.manifest.Field;
import dev.quorate.model.change.Change;
import dev.quorate.model.ensemble.AdoptionLink;
import dev.quorate.model.ensemble.AdoptionLink.Phase;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.Membership;
import dev.quorate.model.ensemble.OperatorTraits;
import dev.quorate.model.ensemble.Workload;
import dev.quorate.model.ensemble.WorkloadWeakness;
import dev.quorate.model.profile.QuorateAnnotations;
import dev.quorate.model.reading.Reading;
import dev.quorate.model.value.Declared;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An ensemble disappears. A rename looks the same, since the new name starts empty. */
public final class ClusterDeletion implements Rule {
    public static final String ID = Rule.idOf(ClusterDeletion.class);

    private static final String RETIRE =
            "Keep it, under the same name. To retire it, take a snapshot and waive this rule on it first.";

    @Override
    public String summary() {
        return "An ensemble, a component or its namespace disappears.";
    }

    @Override
    public List<Problem> checkObject(@Nullable Reading before, Reading after) {
        return Recreations.of(before, after).stream().toList();
    }

    @Override
    public List<Problem> checkRemoval(Ensemble ensemble, Instant now) {
        AdoptionLink link =
                ensemble.adoption().filter(it -> it.phase() != Phase.NONE).orElse(null);
        if (link == null) {
            return removal(ensemble, now);
        }
        if (ensemble.isStatefulSet()) {
            return AdoptionProblems.ofRemoval(link, ensemble.declaration(), "deletes the StatefulSet").stream()
                    .toList();
        }
        if (link.phase() == Phase.COMPLETE
                || ensemble.operator()
                        .deletion()
                        .filter(it -> it.value() == OperatorTraits.Deletion.REFUSES)
                        .isPresent()) {
            return removal(ensemble, now);
        }
        if (link.phase() == Phase.UNSEEN) {
            return removal(ensemble, now).stream()
                    .map(it -> Problem.of(
                            it.severity(),
                            it.fields().get(0),
                            it.message(),
                            "To withdraw the adoption, first remove the annotation %s from the StatefulSet %s. Otherwise: %s"
                                    .formatted(QuorateAnnotations.ADOPTED_BY, link.statefulSet(), it.remedy())))
                    .toList();
        }
        return List.of(AdoptionProblems.ofWithdrawal(link, ensemble.declaration()));
    }

    private static List<Problem> removal(Ensemble ensemble, Instant now) {
        if (ensemble.workload().weakness(WorkloadWeakness.HANDING_OVER).isPresent()) {
            return List.of();
        }
        if (ensemble.operator().deletion().isPresent()) {
            return List.of(underPolicy(ensemble, ensemble.operator().deletion().get(), lastBackup(ensemble, now)));
        }
        String title = ensemble.title();
        Workload workload = ensemble.workload();
        Optional<Field> wipes = workload.weakness(WorkloadWeakness.DELETION_ERASES_BACKUPS);
        if (wipes.isPresent()) {
            return List.of(Problem.error(
                    ensemble.declaration(),
                    "This deletes an ensemble of %s, and as %s is %s, its volumes and its backups are erased too."
                            .formatted(title, wipes.get().key(), wipes.get().orEmpty()),
                    RETIRE));
        }
        int members = ensemble.members().size();
        String volumes =
                workload.weakness(WorkloadWeakness.DELETION_ERASES_DATA).isPresent()
                        ? "its volumes are set to be erased with it"
                        : "its volumes may go with it";
        if (members > 0 && !ensemble.membership().outsideVoters().isEmpty()) {
            return List.of(Problem.error(
                    ensemble.declaration(),
                    "This deletes %s of an ensemble of %s, and %s: %s goes on counting what is gone towards its quorum."
                            .formatted(count(members, "member"), count(ensemble.voters(), "voter"), volumes, title),
                    "Remove each from the membership with the engine's own tools first, and then waive this rule."));
        }
        return List.of(deletion(
                ensemble,
                members == 0
                        ? "This deletes a stopped ensemble of %s, and %s.".formatted(title, volumes)
                        : "This deletes an ensemble of %s: %s stops serving, and %s."
                                .formatted(count(members, "member"), title, volumes)));
    }

    private static Problem deletion(Ensemble ensemble, String message) {
        return Problem.of(severity(ensemble), ensemble.declaration(), message, RETIRE);
    }

    @Override
    public List<Problem> checkChange(Change change) {
        return change.before().flatMap(before -> ShardChanges.deleted(change, severity(before))).stream()
                .toList();
    }

    private static Problem underPolicy(Ensemble ensemble, Declared<OperatorTraits.Deletion> policy, String backup) {
        String title = ensemble.title();
        String deletes = ensemble.membership().state() == Membership.State.STOPPED
                ? "This deletes a stopped ensemble of %s".formatted(title)
                : "This deletes the ensemble, so %s stops serving".formatted(title);
        Field field = policy.field();
        return switch (policy.value()) {
            case REFUSES ->
                Problem.error(
                                field,
                                "%s is %s, so the operator would keep the members running and the deletion would never finish."
                                                .formatted(field.key(), field.orEmpty())
                                        + backup,
                                "To retire it, change %s first.".formatted(field.path()))
                        .beyondWaiver();
            case KEEPS_DATA ->
                deletion(
                        ensemble,
                        deletes + ". Its claims stay for a new one of the same name, unless the namespace goes too."
                                + backup);
            case ERASES_DATA ->
                deletion(ensemble, deletes + ". Its claims are deleted too, and all data with them." + backup);
        };
    }

    /** A sentence to add, if the operator's status is in view. */
    private static String lastBackup(Ensemble ensemble, Instant now) {
        return ensemble.operator()
                .backups()
                .filter(OperatorTraits.Backups::reported)
                .map(backups -> backups.last()
                        .map(it -> " Its last backup, %s, is %s old."
                                .formatted(it.name(), Phrases.span(Duration.between(it.started(), now))))
                        .orElse(" The operator has no backup of it."))
                .orElse("");
    }

    static Severity severity(Ensemble ensemble) {
        if (ensemble.isThrowaway()) {
            return Severity.INFO;
        }
        return ensemble.asRunning().voters() == 1 ? Severity.WARNING : Severity.ERROR;
    }
}

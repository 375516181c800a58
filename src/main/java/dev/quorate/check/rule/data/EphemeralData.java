package dev.quorate.check.rule.data;

import static dev.quorate.check.rule.Phrases.capitalised;
import static dev.quorate.check.rule.Phrases.changeAt;

import com.google.common.collect.Iterables;
import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.finding.StandingProblem;
import dev.quorate.check.rule.Rule;
import dev.quorate.check.rule.resources.ResourceProblems;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.edit.Edit;
import dev.quorate.model.change.Change;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.Membership;
import dev.quorate.model.ensemble.WorkloadWeakness;
import dev.quorate.model.pod.DataDirectory;
import dev.quorate.model.pod.Member;
import dev.quorate.model.pod.PodTemplate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Members keep their data where a new pod will not find it. */
public final class EphemeralData implements Rule {
    static final String ID = Rule.idOf(EphemeralData.class);
    private static final String MIGRATE =
            "Take a snapshot and restore it into an ensemble with claims, or replace the members one at a time, "
                    + "removing each from the membership first.";

    @Override
    public String summary() {
        return "Members keep their data off a persistent volume of their own.";
    }

    @Override
    public List<Problem> checkChange(Change change) {
        List<Problem> problems = new ArrayList<>(offVolume(change));
        problems.addAll(StandingProblem.across(change, EphemeralData::shared));
        problems.addAll(StandingProblem.across(change, EphemeralData::readOnly));
        problems.addAll(erased(change));
        return problems;
    }

    /** An old one is set off by each restart. */
    private static List<Problem> erased(Change change) {
        boolean old = change.replacedVoters().isEmpty()
                && change.before()
                        .flatMap(it -> it.workload().weakness(WorkloadWeakness.ERASED_AT_START))
                        .isPresent();
        return change.after().workload().weakness(WorkloadWeakness.ERASED_AT_START).stream()
                .map(field -> Problem.of(
                        severity(change.after()),
                        field,
                        "This command erases the data at every start: %s.".formatted(harm(change.after())),
                        "Erase only what is not the engine's, such as lost+found."))
                .map(problem -> old ? problem.asStanding() : problem)
                .toList();
    }

    private static List<StandingProblem> readOnly(Ensemble ensemble) {
        return ensemble.workload().weakness(WorkloadWeakness.READ_ONLY_DIRECTORY).stream()
                .map(field -> Problem.error(
                                field,
                                "The members keep their data or log on this volume, and cannot start while it is read-only.",
                                "Remove readOnly.")
                        .comparedBy("read-only"))
                .toList();
    }

    private static List<StandingProblem> shared(Ensemble ensemble) {
        int members = ensemble.members().size();
        return ensemble.workload().weakness(WorkloadWeakness.SHARED_DIRECTORY).filter(field -> members > 1).stream()
                .map(field -> Problem.error(
                                field,
                                "All %d members would keep their data in one directory of this volume, where they lock each other out or overwrite each other's logs."
                                        .formatted(members),
                                "Give each member a claim of its own.")
                        .comparedBy("shared", members))
                .toList();
    }

    private static List<Problem> offVolume(Change change) {
        Optional<Problem> loss = loss(change)
                .filter(it -> !ResourceProblems.fixesUnstartablePods(change)
                        && change.before().filter(Ensemble::isThrowaway).isEmpty());
        if (loss.isPresent()) {
            boolean ontoVolumes = worst(change.after()).isEmpty();
            return List.of(ontoVolumes ? loss.get().perhapsUndoing(ID, StorageChange.ID) : loss.get());
        }
        boolean holdsData =
                change.before().filter(before -> !before.members().isEmpty()).isPresent();
        return StandingProblem.across(change, ensemble -> faults(ensemble, holdsData));
    }

    /** The change itself takes the data away, by removing pods that hold it or by pointing new ones elsewhere. */
    private static Optional<Problem> loss(Change change) {
        Ensemble after = change.after();
        if (change.stops()) {
            return worst(change.before().orElseThrow())
                    .map(template -> Problem.of(
                            severity(after),
                            after.declaration(),
                            "Stopping removes every pod, and %s: all data is lost.".formatted(reasons(template)),
                            MIGRATE));
        }
        for (Change.KeptMember member : restarting(change)) {
            Field cause = member.replacedBy().or(member::outdatedBy).orElseThrow();
            Optional<DataDirectory> moved =
                    member.after().storage().movedFrom(member.before().storage());
            if (!member.before().storage().ephemeral().isEmpty()) {
                String message = moved.isPresent()
                        ? "Until now %s, so adding a volume restarts the members on empty disks: %s."
                                .formatted(reasons(member.before()), harm(after))
                        : "%s replaces pods, and %s: %s."
                                .formatted(changeAt(cause), reasons(member.before()), harm(after));
                Field field = moved.map(DataDirectory::field).orElse(cause);
                return Optional.of(
                        Problem.of(severity(after), field, message, MIGRATE).orAt(cause));
            }
            if (moved.isPresent() && !isOnNewClaim(moved.get(), member)) {
                String where = member.after().storage().ephemeral().isEmpty()
                        ? "The %s would be looked for on another volume, or at another path of its own"
                                .formatted(moved.get().role())
                        : "After this change " + reasons(member.after());
                // Whoever gave even a single member a volume meant to keep its data.
                return Optional.of(Problem.error(
                                cause,
                                "%s. The members restart without their data: %s.".formatted(where, harm(after)),
                                "Keep the %s where it is.".formatted(moved.get().role()))
                        .orAt(moved.get().field()));
            }
        }
        return Optional.empty();
    }

    /** Where a person replaces the pods as a matter of course, nothing else tells them that the data would be left behind. */
    private static List<Change.KeptMember> restarting(Change change) {
        return change.after().rollout().manual().isEmpty()
                        || !change.after().engine().restarts().byHand()
                ? change.replacedVoters()
                : change.keptMembers().stream()
                        .filter(it -> it.member().votes() && it.outdatedBy().isPresent())
                        .toList();
    }

    /** A claim that gives way to another is for {@link StorageChange} to report. */
    private static boolean isOnNewClaim(DataDirectory moved, Change.KeptMember member) {
        PodTemplate.Storage before = member.before().storage();
        PodTemplate.Storage after = member.after().storage();
        return after.ephemeral().isEmpty()
                && before.claims().stream()
                        .anyMatch(claim -> after.claim(claim.name()).isEmpty()
                                && before.directory(moved.role())
                                        .filter(it -> it.isOn(claim))
                                        .isPresent());
    }

    private static List<StandingProblem> faults(Ensemble ensemble, boolean holdsData) {
        PodTemplate template = worst(ensemble).orElse(null);
        if (template == null) {
            return List.of();
        }
        List<DataDirectory> ephemeral = template.storage().ephemeral();
        Severity severity = severity(ensemble);
        String message =
                "%s. Whenever a pod is replaced, %s.".formatted(capitalised(reasons(template)), harm(ensemble));
        String remedy = holdsData ? MIGRATE : "Put the %s on a volume claim.".formatted(roles(ephemeral));
        List<Edit> edits = holdsData ? List.of() : template.storage().persist();
        return List.of(Problem.of(severity, ephemeral.get(0).field(), message, remedy)
                .withFix(false, "Put the data on a claim", edits)
                .comparedBy("ephemeral", ephemeral.size() + (severity == Severity.ERROR ? 100 : 0)));
    }

    /** An observer that loses its data only has to catch up again, so its template does not count. */
    private static Optional<PodTemplate> worst(Ensemble ensemble) {
        if (Iterables.all(ensemble.templates(), it -> it.storage().ephemeral().isEmpty())) {
            return Optional.empty();
        }
        List<PodTemplate> templates = ensemble.membership().state() == Membership.State.UNKNOWN
                ? ensemble.templates()
                : ensemble.members().stream()
                        .filter(Member::votes)
                        .map(Member::template)
                        .distinct()
                        .map(ensemble.templates()::get)
                        .toList();
        return templates.stream()
                .filter(template -> !template.storage().ephemeral().isEmpty())
                .max(Comparator.comparingInt(
                        template -> template.storage().ephemeral().size()));
    }

    private static Severity severity(Ensemble ensemble) {
        if (ensemble.isThrowaway()) {
            return Severity.INFO;
        }
        return ensemble.voters() == 1 ? Severity.WARNING : Severity.ERROR;
    }

    private static String harm(Ensemble ensemble) {
        return ensemble.voters() == 1
                ? "the only member comes back empty, and all data is lost"
                : "a member that comes back empty under its old name cannot safely rejoin, and with a majority of them the data is lost";
    }

    /** Why its voters' data would not outlive their pods, as a clause. */
    public static Optional<String> reasons(Ensemble ensemble) {
        return worst(ensemble).map(EphemeralData::reasons);
    }

    private static String reasons(PodTemplate template) {
        return template.storage().ephemeral().stream()
                .map(directory -> ((DataDirectory.Ephemeral) directory.backing()).reason())
                .distinct()
                .collect(Collectors.joining("; "));
    }

    private static String roles(List<DataDirectory> directories) {
        return directories.stream().map(DataDirectory::role).collect(Collectors.joining(" and the "));
    }
}

package dev.quorate.check.rule.adoption;

import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.finding.StandingProblem;
import dev.quorate.check.rule.Phrases;
import dev.quorate.check.rule.Rule;
import dev.quorate.manifest.Field;
import dev.quorate.model.change.Change;
import dev.quorate.model.ensemble.AdoptionLink;
import dev.quorate.model.ensemble.AdoptionLink.Phase;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.Membership;
import dev.quorate.model.ensemble.WorkloadWeakness;
import dev.quorate.model.profile.OperatorProfile;
import dev.quorate.model.profile.QuorateAnnotations;
import dev.quorate.model.value.Declared;
import dev.quorate.model.value.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** An adoption is known not to work, or an edit to either half would get in its way. */
public final class UnsafeAdoption implements Rule {
    public static final String ID = Rule.idOf(UnsafeAdoption.class);

    @Override
    public String summary() {
        return "An adoption cannot work, or a change would get in its way.";
    }

    @Override
    public List<Problem> checkChange(Change change) {
        return change.after().isStatefulSet() ? ofStatefulSet(change) : ofCluster(change);
    }

    private static List<Problem> ofCluster(Change change) {
        Ensemble after = change.after();
        Ensemble before = change.before().orElse(null);
        AdoptionLink now = after.adoption().orElse(null);
        if (before == null) {
            return now == null ? List.of() : StandingProblem.since(List.of(), faults(after, true));
        }
        AdoptionLink old = before.adoption().orElse(null);
        if (old == null) {
            return now == null
                    ? List.of()
                    : List.of(Problem.warning(
                            now.request(),
                            "A cluster adopts only as it is founded, so this edit does nothing to one that exists.",
                            "Create a new QuorumCluster to adopt %s, and keep that StatefulSet until then."
                                    .formatted(now.statefulSet())));
        }
        if (now == null || !now.request().present()) {
            return old.request().present() && old.phase().isUnfinished()
                    ? List.of(AdoptionProblems.ofWithdrawal(old, after.declaration()))
                    : List.of();
        }
        Field request = now.request();
        if (request.is(old.statefulSet())
                || request.scalar().equals(old.request().scalar())) {
            // With no status in view it may be complete, and the cluster free to differ.
            boolean compares = old.phase().isUnfinished();
            return StandingProblem.since(earlier(before, faults(before, compares)), faults(after, compares));
        }
        List<Problem> problems = new ArrayList<>(
                StandingProblem.since(List.of(), faults(after, !old.phase().hasBegun())));
        if (old.phase() != Phase.PENDING) {
            problems.add(
                    Problem.of(
                            old.phase().isUnderWay() ? Severity.ERROR : Severity.WARNING,
                            request,
                            "Once the adoption of %s has begun, the cluster cannot turn to %s."
                                    .formatted(old.statefulSet(), request.orEmpty()),
                            "Change it back, unless the adoption is still Pending. Each StatefulSet needs a cluster of its own."));
        }
        return problems;
    }

    private static List<Problem> ofStatefulSet(Change change) {
        Ensemble after = change.after();
        List<Problem> problems = new ArrayList<>();
        if (after.consent().present()) {
            Optional<Ensemble> consenting = change.before()
                    .filter(it -> it.consent().scalar().equals(after.consent().scalar()));
            // A cluster that comes with the consent is told of its own faults.
            boolean starts = consenting.isEmpty()
                    && change.before().flatMap(Ensemble::adoption).isPresent();
            problems.addAll(StandingProblem.since(
                    consenting.map(it -> earlier(it, faults(it, false))).orElse(List.of()), faults(after, starts)));
        }
        if (!change.leaving().isEmpty()
                || !change.joining().isEmpty()
                || !change.replacedVoters().isEmpty()) {
            interference(change, change.before().orElseThrow()).ifPresent(problems::add);
        }
        return problems;
    }

    private static Optional<Problem> interference(Change change, Ensemble before) {
        Ensemble after = change.after();
        AdoptionLink link = before.adoption()
                .filter(it -> it.phase() != Phase.NONE)
                .or(() -> after.adoption()
                        .filter(it -> it.phase() == Phase.UNSEEN)
                        .map(it -> it.at(Phase.PENDING)))
                .orElse(null);
        if (link == null || after.membership().state() == Membership.State.UNKNOWN) {
            return Optional.empty();
        }
        int size = Math.max(link.size(), before.members().size());
        boolean grows = size > 0
                && !change.joining().isEmpty()
                && (after.members().size() > size || !change.leaving().isEmpty());
        if (grows && link.phase() != Phase.PENDING) {
            return Optional.of(Problem.of(
                    link.phase().hasBegun() ? Severity.ERROR : Severity.WARNING,
                    change.resizedBy(),
                    "Once %s has begun to adopt the StatefulSet, a pod beyond its %d could found a second ensemble behind the clients' Service."
                            .formatted(link.cluster(), size),
                    "Change it back, and resize the QuorumCluster instead."));
        }
        if (!change.leaving().isEmpty()) {
            return AdoptionProblems.ofRemoval(link, change.resizedBy(), "scales the StatefulSet down");
        }
        return change.replacedVoters().stream()
                .flatMap(it -> it.replacedBy().stream())
                .findFirst()
                .filter(field -> link.phase().isUnderWay())
                .map(field -> AdoptionProblems.amid(link, field, "restarts the old members"));
    }

    /** The Job runs in each sync, so it is never an old problem once there are new members for it to remove. */
    private static List<StandingProblem> earlier(Ensemble before, List<StandingProblem> faults) {
        return faults.stream()
                .filter(it -> !(it.key().equals("job") && before.adoptionPhase().hasBegun()))
                .toList();
    }

    /**
     * What stands in the way, as one half sees it.
     *
     * @param compares whether the two halves must be alike
     */
    private static List<StandingProblem> faults(Ensemble half, boolean compares) {
        AdoptionLink link = half.adoption().orElse(null);
        if (link == null) {
            return List.of();
        }
        Field field = half.isStatefulSet() ? half.consent() : link.request();
        Optional<Ensemble> set =
                half.isStatefulSet() ? Optional.of(half) : link.otherHalf().get();
        List<StandingProblem> faults = new ArrayList<>();
        link.removalJob()
                .ifPresent(job -> faults.add(Problem.error(
                                field,
                                "The Job %s runs before each upgrade or sync, and removes every member that the StatefulSet does not list, so it would remove the new ones."
                                        .formatted(job.orEmpty()),
                                "Set preUpgradeJob.enabled to false in the chart's values.")
                        .comparedBy("job")));
        if (link.phase() == Phase.COMPLETE) {
            return faults;
        }
        if (half.engine().managed().filter(OperatorProfile::adopts).isEmpty()) {
            faults.add(Problem.error(
                            field,
                            "The operator cannot adopt %s.".formatted(half.title()),
                            "Create an empty cluster, and move the data with the engine's own tools.")
                    .beyondWaiver()
                    .comparedBy("unsupported"));
        }
        if (link.cluster().equals(link.statefulSet())) {
            faults.add(Problem.error(
                            field,
                            "The cluster has the name of the StatefulSet %s, so their pods and claims would have the same names."
                                    .formatted(link.statefulSet()),
                            "Give the QuorumCluster another name.")
                    .beyondWaiver()
                    .comparedBy("name"));
            return faults;
        }
        link.rivals()
                .forEach(rival -> faults.add(Problem.error(
                                field,
                                "The QuorumCluster %s adopts %s too, and only one can."
                                        .formatted(rival, link.statefulSet()),
                                "Keep one of the two.")
                        .comparedBy("rival " + rival)));
        set.flatMap(it -> it.workload().weakness(WorkloadWeakness.RESTORES_BY_ITSELF))
                .ifPresent(setting -> faults.add(Problem.error(
                                setting,
                                "%s has disaster recovery on, so an old member that restarts during the adoption may count too few peers and erase its data."
                                        .formatted(link.statefulSet()),
                                "Set disasterRecovery.enabled to false in the chart's values, and let the pods restart first.")
                        .orAt(field)
                        .comparedBy("recovery")));
        if (compares) {
            link.otherHalf()
                    .get()
                    .ifPresent(other -> faults.addAll(
                            half.isStatefulSet() ? differences(half, other, field) : differences(other, half, field)));
        }
        return faults;
    }

    private static List<StandingProblem> differences(Ensemble set, Ensemble cluster, Field field) {
        String name = set.id().object().name();
        if (!set.engine().id().equals(cluster.engine().id())) {
            return List.of(Problem.error(
                            field,
                            "%s runs %s, and the cluster runs %s.".formatted(name, set.title(), cluster.title()),
                            "Start from what `quorate adopt %s` prints.".formatted(name))
                    .comparedBy("engine"));
        }
        List<StandingProblem> faults = new ArrayList<>();
        versionOf(set)
                .ifPresent(old -> versionOf(cluster)
                        .filter(it -> !it.value().sameSeries(old.value()))
                        .ifPresent(now -> faults.add(Problem.error(
                                        now.field(),
                                        "%s runs release %s, and the cluster asks for %s."
                                                .formatted(
                                                        name,
                                                        old.value().series(),
                                                        now.value().series()),
                                        "Adopt it at the release that it runs, and upgrade afterwards.")
                                .orAt(field)
                                .comparedBy("release"))));
        if (!cluster.members().isEmpty() && cluster.spare() < set.spare()) {
            faults.add(Problem.error(
                            cluster.membership().size(),
                            "%s survives %s, and the cluster would survive %d."
                                    .formatted(name, Phrases.count(set.spare(), "failure"), cluster.spare()),
                            "Give the cluster %d members.".formatted(set.voters()))
                    .orAt(field)
                    .comparedBy("size", set.spare() - cluster.spare()));
        }
        set.consent()
                .scalar()
                .filter(it -> !it.equals(cluster.id().object().name()))
                .ifPresent(other -> faults.add(Problem.warning(
                                field,
                                "%s consents to adoption by %s, so this cluster would wait for ever."
                                        .formatted(name, other),
                                "Name this cluster in its annotation %s.".formatted(QuorateAnnotations.ADOPTED_BY))
                        .comparedBy("consent")));
        return faults;
    }

    private static Optional<Declared<Version>> versionOf(Ensemble ensemble) {
        return ensemble.templates().get(0).release().version();
    }
}

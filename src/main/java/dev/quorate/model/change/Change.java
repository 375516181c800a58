package dev.quorate.model.change;

import static java.util.stream.Collectors.joining;

import dev.quorate.manifest.Field;
import dev.quorate.model.api.FieldEffect;
import dev.quorate.model.api.SpecDiff;
import dev.quorate.model.ensemble.AdoptionLink;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.EnsembleHealth;
import dev.quorate.model.ensemble.Membership;
import dev.quorate.model.ensemble.OperatorTraits;
import dev.quorate.model.ensemble.RolloutStrategy;
import dev.quorate.model.ensemble.Workload;
import dev.quorate.model.pod.Member;
import dev.quorate.model.pod.PodTemplate;
import dev.quorate.model.profile.LifecycleAction;
import dev.quorate.model.value.Declared;
import dev.quorate.model.value.Quorum;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An ensemble before and after, and what becomes of each member. With no "before", it is being created. */
public final class Change {
    private final @Nullable Ensemble before;
    private final Ensemble after;
    private final Operation.@Nullable Request request;
    private final Function<Ensemble, Optional<EnsembleHealth>> healthOf;
    private final Function<Member, Origin> originOf;
    private final @Nullable Disruption disruption;
    private final Supplier<Elsewhere> elsewhere;
    private final List<KeptMember> keptMembers = new ArrayList<>();
    private final List<KeptMember> replacedVoters = new ArrayList<>();
    private final List<TemplateChange> templateChanges = new ArrayList<>();
    private final List<Member> leaving = new ArrayList<>();
    private final List<Member> demoted = new ArrayList<>();
    private final List<Member> joining = new ArrayList<>();

    /**
     * A member that is there before and after.
     *
     * @param outdatedBy the field that asks for a new pod
     * @param replacedBy the field that makes the operator replace the pod now
     */
    public record KeptMember(
            Member member,
            PodTemplate before,
            PodTemplate after,
            Optional<Field> outdatedBy,
            Optional<Field> replacedBy) {

        /** The field that asks for another version. */
        public Optional<Field> newRelease() {
            return after.release().changedFrom(before.release());
        }

        /** The field that asks for other resources. */
        public Optional<Field> newResources() {
            return after.resizedFrom(before);
        }
    }

    /** What a joining member starts on. */
    public enum Origin {
        EMPTY,
        /** The baseline suggests that it was a member before, and nothing shows whether its claim is left. */
        PERHAPS_OLD_CLAIM,
        OLD_CLAIM
    }

    /**
     * What the same change does to the voters that other objects declare.
     *
     * @param restarting how many their rollouts may have down at one time
     */
    public record Elsewhere(int restarting, int leaving) {
        public static final Elsewhere NOTHING = new Elsewhere(0, 0);
    }

    /** A template, and the one that its members go on to. */
    public record TemplateChange(PodTemplate before, PodTemplate after) {}

    public Change(
            @Nullable Ensemble before,
            Ensemble after,
            Operation.@Nullable Request request,
            Function<Ensemble, Optional<EnsembleHealth>> healthOf) {
        this(before, after, request, healthOf, member -> Origin.EMPTY, null, () -> Elsewhere.NOTHING);
    }

    /** An edit to the object, of which it may be known that joining members were there before. */
    public static Change editing(
            @Nullable Ensemble before,
            Ensemble after,
            Function<Ensemble, Optional<EnsembleHealth>> healthOf,
            Function<Member, Origin> originOf,
            Supplier<Elsewhere> elsewhere) {
        return new Change(before, after, null, healthOf, originOf, null, elsewhere);
    }

    /** An eviction, or the deletion of a claim: one member goes down, and nothing declared changes. */
    public static Change disrupting(Ensemble ensemble, Disruption disruption, EnsembleHealth health) {
        return new Change(
                ensemble,
                ensemble,
                null,
                it -> Optional.of(health),
                member -> Origin.EMPTY,
                disruption,
                () -> Elsewhere.NOTHING);
    }

    private Change(
            @Nullable Ensemble before,
            Ensemble after,
            Operation.@Nullable Request request,
            Function<Ensemble, Optional<EnsembleHealth>> healthOf,
            Function<Member, Origin> originOf,
            @Nullable Disruption disruption,
            Supplier<Elsewhere> elsewhere) {
        this.elsewhere = elsewhere;
        this.originOf = originOf;
        this.healthOf = healthOf;
        this.disruption = disruption;
        this.before = before;
        this.after = after;
        this.request = request;
        if (before != null) {
            follow(before);
        }
    }

    private void follow(Ensemble old) {
        Set<String> rebuilt = request == null ? Set.of() : request.rebuilt();
        Map<String, Member> remaining = new LinkedHashMap<>();
        after.members().forEach(member -> remaining.put(member.name(), member));
        Map<List<Integer>, Optional<Field>> causes = new HashMap<>();
        for (Member member : old.members()) {
            Member now = rebuilt.contains(member.name()) ? null : remaining.remove(member.name());
            if (now == null) {
                leaving.add(member);
                continue;
            }
            if (member.votes() && (!now.votes() || (now.leftOut() && !member.leftOut()))) {
                demoted.add(member);
            }
            PodTemplate from = old.templateOf(member);
            PodTemplate to = after.templateOf(now);
            Optional<Field> outdatedBy = causes.computeIfAbsent(List.of(member.template(), now.template()), key -> {
                templateChanges.add(new TemplateChange(from, to));
                return to.outdates(from);
            });
            KeptMember kept = new KeptMember(now, from, to, outdatedBy, replacement(old, now, outdatedBy));
            keptMembers.add(kept);
            if (now.votes() && kept.replacedBy.isPresent()) {
                replacedVoters.add(kept);
            }
        }
        joining.addAll(remaining.values());
    }

    /** Lifting a hold replaces whatever earlier edits left out of date, which no manifest shows. */
    private Optional<Field> replacement(Ensemble old, Member member, Optional<Field> outdatedBy) {
        RolloutStrategy rollout = after.rollout();
        if (!old.membership().hasPods() || !after.membership().hasPods() || rollout.holds(member.name())) {
            return Optional.empty();
        }
        if (outdatedBy.isEmpty() && old.rollout().holds(member.name())) {
            return old.rollout().manual().or(() -> rollout.held().map(Declared::field));
        }
        return outdatedBy;
    }

    public Optional<Ensemble> before() {
        return Optional.ofNullable(before);
    }

    public Ensemble after() {
        return after;
    }

    /** What the operation asks of this ensemble, if it is one that makes the change. */
    public Optional<Operation.Request> request() {
        return Optional.ofNullable(request);
    }

    /** Asking may cost reads from the cluster, so rules ask only of a change that moves members. */
    public Optional<EnsembleHealth> health() {
        return before().flatMap(healthOf);
    }

    public Optional<Disruption> disruption() {
        return Optional.ofNullable(disruption);
    }

    public List<KeptMember> keptMembers() {
        return keptMembers;
    }

    /** One for each way that members go on. With no member on one side, the data that waits on the claims goes on. */
    public List<TemplateChange> templateChanges() {
        if (before == null
                || (before.members().isEmpty() && before.workload().lostAtZero().isPresent())) {
            return List.of();
        }
        return templateChanges.isEmpty()
                ? List.of(new TemplateChange(ownTemplate(before), ownTemplate(after)))
                : templateChanges;
    }

    /** Readers list the templates of special members first. */
    private static PodTemplate ownTemplate(Ensemble ensemble) {
        return ensemble.templates().get(ensemble.templates().size() - 1);
    }

    /** What the operator says of the members as the change finds them. Either side may carry that, or neither. */
    public List<OperatorTraits.ReportedMember> reports() {
        if (before == null) {
            return List.of();
        }
        Ensemble reporting = before.operator().reports().isEmpty() ? after : before;
        // The members that it adopts are replaced, and never take on what it declares.
        List<OperatorTraits.ReportedMember> reports = reporting.operator().reports();
        return reports.isEmpty()
                ? reports
                : reports.stream()
                        .filter(it -> reporting
                                .adoption()
                                .filter(link -> link.isOld(it.member()))
                                .isEmpty())
                        .toList();
    }

    public List<Member> leaving() {
        return leaving;
    }

    /** Voters whose pods stay, but which the engine will no longer count. */
    public List<Member> demoted() {
        return demoted;
    }

    public List<Member> joining() {
        return joining;
    }

    /** Asking may cost a read from the cluster. */
    public Origin originOf(Member joiner) {
        return originOf.apply(joiner);
    }

    /** Whether it only brings members back onto the claims that they left. */
    public boolean bringsBack() {
        return leaving.isEmpty()
                && !joining.isEmpty()
                && joining.stream().allMatch(it -> originOf(it) == Origin.OLD_CLAIM);
    }

    /** Whether the cluster shows that too few voters are healthy to serve. */
    public boolean findsQuorumLost() {
        Ensemble old = before;
        return old != null
                && health().filter(health -> health.allVotersDown(old).size() > Quorum.spare(old.voters()))
                        .isPresent();
    }

    public List<KeptMember> replacedVoters() {
        return replacedVoters;
    }

    /** How many of this object's voters its rollout may have down at one time. An arbiter has no data to load, and is back at once. */
    public int downTogether() {
        return (int) Math.min(
                after.rollout().together().value(),
                replacedVoters.stream()
                        .filter(it -> it.member().role() != Member.Role.ARBITER)
                        .count());
    }

    /** Asking reads the other objects again. */
    public Elsewhere elsewhere() {
        return elsewhere.get();
    }

    /** Whether members come or go. A change from or to no members at all is a start or a stop instead. */
    public boolean resizes() {
        return before != null
                && !before.members().isEmpty()
                && !after.members().isEmpty()
                && !(leaving.isEmpty() && joining.isEmpty());
    }

    /**
     * Whether it is to a StatefulSet whose members an adoption has replaced, so that no quorum depends on it. With no status in view,
     * a scale-in is taken for that. Asking may cost a read from the cluster.
     */
    public boolean isMoot() {
        if (before == null || !before.isStatefulSet()) {
            return false;
        }
        AdoptionLink.Phase phase = before.adoptionPhase();
        return phase == AdoptionLink.Phase.COMPLETE
                || (phase == AdoptionLink.Phase.UNSEEN
                        && !leaving.isEmpty()
                        && joining.isEmpty()
                        && after.membership().state() != Membership.State.UNKNOWN);
    }

    /** Whether the operator's own switch removes every pod. */
    public boolean stops() {
        return before != null
                && before.membership().hasPods()
                && after.membership().state() == Membership.State.STOPPED;
    }

    /** The actions that the operator would call to carry it out. */
    public Set<LifecycleAction> actions() {
        Set<LifecycleAction> actions = EnumSet.noneOf(LifecycleAction.class);
        if (request != null) {
            actions.addAll(request.actions());
        }
        if (resizes() && (request == null || request.rebuilt().isEmpty())) {
            if (!joining.isEmpty()) {
                actions.add(LifecycleAction.JOIN);
            }
            if (!leaving.isEmpty()) {
                actions.add(LifecycleAction.LEAVE);
            }
            if (leaving.stream().anyMatch(Member::votes)) {
                actions.addAll(List.of(LifecycleAction.ROLE_PROBE, LifecycleAction.HAND_OVER));
            }
        }
        return actions;
    }

    /** The fields of this kind whose edits the API server refuses. */
    public Stream<Field> refusedEdits(FieldEffect subject) {
        return before == null
                ? Stream.empty()
                : after.workload().refusedEditsTo(before.workload()).stream()
                        .filter(edit -> edit.subject() == subject)
                        .map(Workload.Immutable::field);
    }

    /** The field that makes members come or go. */
    public Field resizedBy() {
        Membership now = after.membership();
        if (request != null && !request.rebuilt().isEmpty()) {
            return request.field();
        }
        if (before != null && now.groups().size() > 1) {
            return Stream.concat(
                            demoted.stream()
                                    .flatMap(it -> now.groupOf(it.name()).stream())
                                    .map(Membership.Group::role),
                            Stream.concat(leaving.stream(), joining.stream())
                                    .sorted(Comparator.comparing(it -> !it.votes()))
                                    .flatMap(it -> now.groupOf(it.name()).stream())
                                    .map(Membership.Group::size))
                    .findFirst()
                    .orElse(now.size());
        }
        if (before == null || before.members().size() != now.members().size()) {
            return now.size();
        }
        List<Field> old = before.membership().selection();
        for (int i = 0; i < Math.min(old.size(), now.selection().size()); i++) {
            Optional<Field> changed =
                    SpecDiff.difference(old.get(i), now.selection().get(i));
            if (changed.isPresent()) {
                return changed.get();
            }
        }
        return now.size();
    }
}

package dev.quorate.check.reader.custom;

import dev.quorate.check.reader.pod.IntOrPercent;
import dev.quorate.check.reader.pod.PodSpreading;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.edit.Edit;
import dev.quorate.model.ensemble.EvictionBudget;
import dev.quorate.model.ensemble.IdentityValue;
import dev.quorate.model.ensemble.Membership;
import dev.quorate.model.ensemble.MembershipHandling;
import dev.quorate.model.ensemble.OperatorTraits;
import dev.quorate.model.ensemble.RolloutStrategy;
import dev.quorate.model.ensemble.Workload;
import dev.quorate.model.ensemble.WorkloadWeakness;
import dev.quorate.model.pod.Member;
import dev.quorate.model.value.Declared;
import dev.quorate.model.value.Version;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How an operator runs an ensemble's pods, by its API's description.
 *
 * @param voting the first group that has votes, or any other
 */
record DescribedWorkload(Scope scope, Field layout, List<MemberGroup> groups, Optional<MemberGroup> voting) {
    /** Reads the workload.
     *
     * @param namesPods whether the members' names are those of their pods
     * @param founded whether its members may have formed a cluster by now
     */
    Workload.Builder read(boolean namesPods, boolean founded) {
        Map<String, String> labels = namesPods ? layout.get("podLabels").scalars() : new HashMap<>();
        labels.replaceAll((key, value) -> scope.expand(value));
        Workload.Builder workload = new Workload.Builder(labels, handling(founded))
                .lostAtZero(layout.get("lostAtZero").text())
                .under(OperatorTraits.holdingDataAt(scope.find(layout.get("dataVersion"))
                        .flatMap(Field::scalar)
                        .flatMap(Version::parse)))
                .with(
                        WorkloadWeakness.UNSPREAD,
                        voting.flatMap(it -> it.scope().find(it.key("spreading")))
                                .flatMap(PodSpreading::missingIn));
        layout.get("identity").entries().forEach(entry -> workload.identifiedBy(entry.key(), identity(entry)));
        groups.forEach(group -> group.firstId()
                .ifPresent(id -> workload.identifiedBy(
                        group.scope().expand("first server id of {group}"),
                        id.value().toString(),
                        id.field())));
        Scope inGroup = voting.map(MemberGroup::scope).orElse(scope);
        layout.get("weaknesses").entries().forEach(entry -> {
            WorkloadWeakness weakness = constant(WorkloadWeakness.class, entry.key());
            // Members with no vote lose their data too.
            Stream<MemberGroup> others =
                    groups.stream().filter(it -> weakness == WorkloadWeakness.DELETION_ERASES_DATA);
            workload.with(
                    weakness,
                    inGroup.where(entry)
                            .or(() -> others.flatMap(it -> it.scope().where(entry).stream())
                                    .findFirst()));
        });
        Field ignored = layout.get("ignored");
        for (Field path : ignored.get("fields").items()) {
            workload.ignoring(
                    scope.at(path),
                    ignored.get("reason").text().orElseThrow(),
                    ignored.get("certain").isTrue());
        }
        return workload;
    }

    private MembershipHandling handling(boolean founded) {
        Field membership = layout.get("membership");
        return new MembershipHandling(
                constant(
                        MembershipHandling.Joining.class,
                        membership.get("joining").text().orElseThrow()),
                membership.get("removes").isTrue(),
                membership.get("waitsForRollouts").isTrue(),
                membership.get("stepwise").isTrue(),
                membership.get("noGrowth").text().filter(it -> founded),
                membership.get("noShrinking").text().filter(it -> founded));
    }

    RolloutStrategy rollout(Membership membership) {
        Field spec = scope.root().get("spec");
        Field rollout = layout.get("rollout");
        if (rollout.is("never")) {
            Set<String> everyone =
                    membership.members().stream().map(Member::name).collect(Collectors.toSet());
            return new RolloutStrategy(
                    new Declared<>(1, spec),
                    Optional.empty(),
                    Optional.of(new Declared<>(everyone, spec)),
                    Optional.empty(),
                    Optional.empty());
        }
        Optional<Field> together =
                scope.find(rollout.get("maxUnavailable")).filter(it -> scope.allows(rollout.get("when")));
        return new RolloutStrategy(
                together.map(it -> new Declared<>(
                                Math.max(
                                        1,
                                        IntOrPercent.of(it, membership.members().size(), RoundingMode.DOWN)
                                                .orElse(1)),
                                it))
                        .orElse(new Declared<>(1, spec)),
                scope.where(rollout.get("manual")),
                Optional.empty(),
                Optional.empty(),
                together.map(it -> new Edit.Set(it, 1)));
    }

    /** The one that the operator makes. That of a group is for its own pods. */
    Optional<EvictionBudget> budget(Membership membership) {
        Field budget = voting.map(it -> it.key("budget")).orElse(layout.get("budget"));
        if (budget.is("keeps-quorum")) {
            return MemberFields.keepingQuorum(membership);
        }
        Scope inGroup = voting.map(MemberGroup::scope).orElse(scope);
        int template = voting.filter(it -> it.own().get("budget").present())
                .map(groups::indexOf)
                .orElse(-1);
        boolean onlyVoters = budget.get("onlyVoters").present() && inGroup.allows(budget.get("onlyVoters"));
        int pods = (int) membership.members().stream()
                .filter(it -> template < 0 || it.template() == template)
                .filter(it -> it.votes() || !onlyVoters)
                .count();
        return inGroup.find(budget.get("field"))
                .filter(it -> inGroup.allows(budget.get("when")))
                .flatMap(spec -> budget.get("fixed").present()
                        ? Optional.of(EvictionBudget.maxUnavailable(
                                budget.get("fixed").countOr(1), spec))
                        : IntOrPercent.budget(spec, pods)
                                .or(() -> budget.get("default").count(Integer.MAX_VALUE).stream()
                                        .mapToObj(it -> EvictionBudget.maxUnavailable(it, spec.get("maxUnavailable")))
                                        .findFirst()));
    }

    private IdentityValue identity(Field entry) {
        Field field = scope.at(entry.get("field"));
        Optional<String> value = entry.get("whenSet")
                .text()
                .filter(it -> field.present())
                .or(field::scalar)
                .filter(it -> !it.isEmpty());
        return new IdentityValue(
                value.orElseGet(() -> scope.expand(entry.get("default").text().orElseThrow())),
                field,
                constant(IdentityValue.Effect.class, entry.get("effect").text().orElse("breaks-peering")));
    }

    private static <E extends Enum<E>> E constant(Class<E> type, String word) {
        return Enum.valueOf(type, word.toUpperCase(Locale.ROOT).replace('-', '_'));
    }
}

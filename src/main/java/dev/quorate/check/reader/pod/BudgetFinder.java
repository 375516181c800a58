package dev.quorate.check.reader.pod;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.ensemble.EvictionBudget;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.reading.RelatedKind;
import dev.quorate.model.value.LabelSelector;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;

/** Finds the PodDisruptionBudget that selects an ensemble's pods. */
public final class BudgetFinder {
    private BudgetFinder() {}

    /**
     * The tightest one, if there are several.
     *
     * @param elsewhere the ensemble's voters in other objects, which are taken to be selected too
     */
    public static Optional<EvictionBudget> covering(
            Map<String, String> labels, int pods, int elsewhere, Manifest owner, ObjectLookup context) {
        return tightest(
                labels, owner, context, spec -> pods + Math.max(elsewhere, others(spec, labels, owner, context)));
    }

    /** The same for a reader that counts by itself the pods that a budget's {@code spec} selects. */
    public static Optional<EvictionBudget> tightest(
            Map<String, String> labels, Manifest owner, ObjectLookup context, ToIntFunction<Field> pods) {
        List<Manifest> selecting = context.selecting(RelatedKind.BUDGET, labels, owner);
        if (selecting.isEmpty()) {
            return Optional.empty();
        }
        List<EvictionBudget> budgets = selecting.stream()
                .map(budget -> budget.read().get("spec"))
                .flatMap(spec -> IntOrPercent.budget(spec, pods.applyAsInt(spec)).stream())
                .sorted(Comparator.comparingInt(EvictionBudget::evictions))
                .toList();
        List<EvictionBudget> sure = budgets.stream()
                .filter(it -> RelatedKind.isSurelyBeside(it.field().manifest(), owner))
                .toList();
        return sure.size() < 2
                ? budgets.stream().findFirst()
                : Optional.of(budgets.get(0).beside(sure.get(1)));
    }

    /** Whether it surely lies beside the object, and no controller has made it. */
    public static boolean isWrittenFor(EvictionBudget budget, Manifest object) {
        Manifest written = budget.field().manifest();
        return written.metadata("ownerReferences").items().isEmpty() && RelatedKind.isSurelyBeside(written, object);
    }

    /** A plain {@code maxUnavailable} means the same for any number of pods. */
    private static int others(Field spec, Map<String, String> labels, Manifest owner, ObjectLookup context) {
        return spec.get("maxUnavailable").count(Integer.MAX_VALUE).isPresent()
                ? 0
                : context.otherPods(new LabelSelector(spec.get("selector")), labels, owner);
    }
}

package dev.quorate.reader.pod;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.Budget;
import dev.quorate.model.Context;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;

/** Finds the PodDisruptionBudget that selects an ensemble's pods. */
public final class Budgets {
    private Budgets() {}

    /** The tightest one, if there are several. */
    public static Optional<Budget> covering(Map<String, String> labels, int pods, Manifest owner, Context context) {
        return context.budgets(labels, owner).stream()
                .map(budget -> budget.read().get("spec"))
                .filter(budget -> selects(budget.get("selector"), labels))
                .flatMap(budget -> Share.budget(budget, pods).stream())
                .min(Comparator.comparingInt(Budget::evictions));
    }

    private static boolean selects(Field selector, Map<String, String> labels) {
        return selector.present()
                && selector.get("matchLabels").entries().stream()
                        .allMatch(label -> label.scalar().equals(Optional.ofNullable(labels.get(label.key()))))
                && selector.get("matchExpressions").items().stream().allMatch(it -> holds(it, labels));
    }

    private static boolean holds(Field expression, Map<String, String> labels) {
        String value = labels.get(expression.get("key").scalar().orElse(""));
        boolean listed = value != null && expression.get("values").texts().contains(value);
        return switch (expression.get("operator").scalar().orElse("")) {
            case "In" -> listed;
            case "NotIn" -> !listed;
            case "Exists" -> value != null;
            case "DoesNotExist" -> value == null;
            default -> false;
        };
    }
}

package dev.quorate.model.value;

import dev.quorate.manifest.Field;
import java.util.Map;
import java.util.function.Predicate;

/**
 * A selector of pods, with {@code matchLabels} and {@code matchExpressions}. An empty one selects every pod.
 *
 * @param allIfAbsent whether an absent one does so too, rather than none
 */
public record LabelSelector(Field field, boolean allIfAbsent) {
    public LabelSelector(Field field) {
        this(field, false);
    }

    public boolean selects(Map<String, String> labels) {
        return maySelect(labels, key -> false);
    }

    /** Whether it would select the pod with the right values for the labels that are in doubt. */
    public boolean maySelect(Map<String, String> labels, Predicate<String> inDoubt) {
        return (field.present() || allIfAbsent)
                && required().entrySet().stream()
                        .allMatch(
                                it -> inDoubt.test(it.getKey()) || it.getValue().equals(labels.get(it.getKey())))
                && field.get("matchExpressions").items().stream()
                        .allMatch(it -> inDoubt.test(it.get("key").orEmpty()) || holds(it, labels));
    }

    /** Whether it selects the pod whatever the labels in doubt are. */
    public boolean surelySelects(Map<String, String> labels, Predicate<String> inDoubt) {
        return selects(labels)
                && field.get("matchExpressions").items().stream()
                        .noneMatch(it -> inDoubt.test(it.get("key").orEmpty()));
    }

    public boolean selectsAll() {
        return required().isEmpty() && field.get("matchExpressions").items().isEmpty();
    }

    /** Labels that each of its pods has. */
    public Map<String, String> required() {
        return field.get("matchLabels").scalars();
    }

    private static boolean holds(Field expression, Map<String, String> labels) {
        String value = labels.get(expression.get("key").orEmpty());
        boolean listed = value != null && expression.get("values").texts().contains(value);
        return switch (expression.get("operator").orEmpty()) {
            case "In" -> listed;
            case "NotIn" -> !listed;
            case "Exists" -> value != null;
            case "DoesNotExist" -> value == null;
            default -> false;
        };
    }
}

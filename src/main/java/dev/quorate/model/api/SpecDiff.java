package dev.quorate.model.api;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Mapping;
import dev.quorate.manifest.Node;
import dev.quorate.manifest.Nodes;
import dev.quorate.manifest.Scalar;
import dev.quorate.manifest.Sequence;
import dev.quorate.model.value.GroupKind;
import dev.quorate.model.value.Quantity;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Compares parts of two objects as the API server would store them: key order and spelt-out defaults make no
 * difference. The order of a list does, since it makes a new revision.
 */
public final class SpecDiff {
    public static final String RESTARTED_AT = "kubectl.kubernetes.io/restartedAt";

    private final Optional<ApiFields> api;
    private final Predicate<Field> counts;

    /** A StatefulSet's controller compares the stored text, and an operator its own idea of the values. */
    private final boolean literal;

    /** Null unless every difference is wanted. */
    private @Nullable List<ValueChange> changes;

    /** A value as it is stored before and after; empty where it is absent or the default. */
    public record ValueChange(String key, String before, String after) {}

    private SpecDiff(Field after, Predicate<Field> counts, boolean ofTemplate) {
        this.api = ApiFields.of(after.manifest());
        this.counts = counts;
        this.literal = ofTemplate && GroupKind.STATEFUL_SET.isKindOf(after.manifest());
    }

    /** The innermost field of {@code after} that differs. */
    public static Optional<Field> difference(Field before, Field after) {
        return first(before, after, false, field -> true);
    }

    /** Likewise, among the fields for which pods are replaced. */
    public static Optional<Field> restartingDifference(Field before, Field after) {
        Predicate<Field> restarts =
                field -> isClassed(field, entry -> entry.classes().contains(FieldEffect.RESTART));
        return first(
                before, after, true, field -> ApiFields.of(field.manifest()).isEmpty() || restarts.test(field));
    }

    /** Likewise, among the fields whose only purpose is to ask for a restart. */
    public static Optional<Field> requestedRestart(Field before, Field after) {
        Predicate<Field> asks = field -> field.key().equals(RESTARTED_AT) || isClassed(field, ApiFields.Entry::trigger);
        return first(before, after, false, field -> field.present() && asks.test(field));
    }

    private static boolean isClassed(Field field, Predicate<ApiFields.Entry> test) {
        return ApiFields.of(field.manifest())
                .flatMap(api -> api.at(field.steps()))
                .filter(test)
                .isPresent();
    }

    /** Every value that differs. Annotations and requests for a restart are left out, since each attempt may have its own. */
    public static List<ValueChange> valueChanges(Field before, Field after) {
        List<ValueChange> found = new ArrayList<>();
        SpecDiff diff = new SpecDiff(after, field -> false, false);
        diff.changes = found;
        diff.between(before, after, "", keyOf(after));
        return found;
    }

    private static Optional<Field> first(Field before, Field after, boolean ofTemplate, Predicate<Field> counts) {
        return before.node() == after.node() || Nodes.same(before.node(), after.node())
                ? Optional.empty()
                : new SpecDiff(after, counts, ofTemplate).between(before, after, "", keyOf(after));
    }

    private Optional<Field> between(Field before, Field after, String parent, String key) {
        Node old = before.node();
        Node now = after.node();
        if (old == now || isNoRequest(before, after)) {
            return Optional.empty();
        }
        boolean oneSided = old == null || now == null;
        if (isOrAbsent(old, Mapping.class) && isOrAbsent(now, Mapping.class)) {
            return inMappings(before, after, key)
                    .or(() -> counted(after, literal && oneSided && KubernetesDefaults.storesEmpty(parent, key)));
        }
        if (isOrAbsent(old, Sequence.class) && isOrAbsent(now, Sequence.class)) {
            return inLists(before, after, key);
        }
        boolean same = isOrAbsent(old, Scalar.class)
                && isOrAbsent(now, Scalar.class)
                && ((!oneSided && before.scalar().equals(after.scalar()))
                        || value(before, parent, key).equals(value(after, parent, key)));
        if (changes != null
                && !same
                && !parent.equals("annotations")
                && api.flatMap(it -> it.at(after.steps()))
                        .filter(ApiFields.Entry::trigger)
                        .isEmpty()) {
            changes.add(new ValueChange(
                    key,
                    value(before, parent, key).orElse(""),
                    value(after, parent, key).orElse("")));
        }
        return counted(after, !same);
    }

    private boolean isNoRequest(Field before, Field after) {
        if (api.isEmpty() || (before.present() && after.present() && !after.is("false"))) {
            return false;
        }
        return api.get()
                .at(after.steps())
                .filter(entry -> (entry.trigger() && (!after.present() || after.is("false")))
                        || (entry.writtenBack() && !(before.present() && after.present())))
                .isPresent();
    }

    private Optional<Field> counted(Field after, boolean differs) {
        return differs && counts.test(after) ? Optional.of(after) : Optional.empty();
    }

    private Optional<Field> inMappings(Field before, Field after, String key) {
        Set<String> keys = new LinkedHashSet<>();
        after.entries().forEach(entry -> keys.add(entry.key()));
        before.entries().forEach(entry -> keys.add(entry.key()));
        boolean own = KubernetesDefaults.isFreeForm(key);
        for (String child : keys) {
            Optional<String> old = own ? Optional.empty() : KubernetesDefaults.derived(before, child);
            Optional<String> now = own ? Optional.empty() : KubernetesDefaults.derived(after, child);
            Optional<Field> changed = old.isEmpty() || now.isEmpty()
                    ? between(before.get(child), after.get(child), key, child)
                    : counted(after.get(child), !old.equals(now));
            if (changed.isPresent()) {
                return changed;
            }
        }
        return Optional.empty();
    }

    private Optional<Field> inLists(Field before, Field after, String key) {
        int old = before.items().size();
        int now = after.items().size();
        for (int i = 0; i < Math.max(old, now); i++) {
            Field was = before.item(i);
            Field item = after.item(i);
            // An item that comes or goes counts as a whole, or else by those of its fields that count.
            Optional<Field> changed =
                    counted(i < now ? item : after, i >= Math.min(old, now)).or(() -> between(was, item, key, key));
            if (changed.isPresent()) {
                return changed;
            }
        }
        return Optional.empty();
    }

    private Optional<String> value(Field field, String parent, String key) {
        Optional<String> text = field.scalar();
        Optional<ApiFields.Entry> entry = api.flatMap(it -> it.at(field.steps()));
        // An empty class asks for none, and an absent one for the default.
        if (KubernetesDefaults.isFreeForm(parent)
                || key.equals("storageClassName")
                || entry.filter(ApiFields.Entry::freeForm).isPresent()) {
            return text;
        }
        if (KubernetesDefaults.isQuantity(parent, key)) {
            text = text.map(it -> Quantity.parse(it)
                    .map(amount -> literal ? amount.asStored(it) : amount.toString())
                    .orElse(it));
        }
        String defaultValue = api.flatMap(it -> it.exactlyAt(field.steps()))
                .flatMap(ApiFields.Entry::defaultValue)
                .orElseGet(() -> KubernetesDefaults.of(parent, key));
        return text.filter(it -> !it.isEmpty() && !it.equals(defaultValue));
    }

    private static String keyOf(Field field) {
        return field.key().split("\\[", 2)[0];
    }

    private static boolean isOrAbsent(@Nullable Node node, Class<? extends Node> type) {
        return node == null || type.isInstance(node);
    }
}

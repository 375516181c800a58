package dev.quorate.model.pod;

import dev.quorate.manifest.Field;
import dev.quorate.model.value.Regexes;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The labels that a pod requires of its node. What a label selector cannot say is left out, so more nodes may meet this than will take the pod.
 *
 * @param selectors as the API server takes them. A node must meet one
 */
public record NodeRequirement(List<String> selectors, Field field) {
    /** Each costs a read. */
    private static final int MOST_TERMS = 8;

    private static final String KEY = "[\\w./-]{1,317}";
    private static final String VALUE = "[\\w.-]{1,63}";

    /** Nothing if any node may do. */
    public static Optional<NodeRequirement> of(Field pod) {
        Field labels = pod.get("nodeSelector");
        Field terms = pod.get(
                "affinity", "nodeAffinity", "requiredDuringSchedulingIgnoredDuringExecution", "nodeSelectorTerms");
        if (!labels.present() && !terms.present()) {
            return Optional.empty();
        }
        List<String> common = labels.entries().stream()
                .filter(label ->
                        Regexes.matches(label.key(), KEY) && label.is(it -> it.isEmpty() || Regexes.matches(it, VALUE)))
                .map(label -> label.key() + "=" + label.orEmpty())
                .toList();
        List<List<String>> alternatives =
                terms.items().isEmpty() || terms.items().size() > MOST_TERMS
                        ? List.of(List.of())
                        : terms.mapItems(term -> term.get("matchExpressions").items().stream()
                                .flatMap(it -> requirement(it).stream())
                                .toList());
        List<String> selectors = alternatives.stream()
                .map(own ->
                        Stream.concat(common.stream(), own.stream()).sorted().collect(Collectors.joining(",")))
                .distinct()
                .sorted()
                .toList();
        return selectors.contains("")
                ? Optional.empty()
                : Optional.of(new NodeRequirement(selectors, common.isEmpty() ? terms : labels));
    }

    private static Optional<String> requirement(Field expression) {
        String key = expression.get("key").orEmpty();
        List<String> values = expression.get("values").mapItems(Field::orEmpty);
        Optional<String> set = Optional.of(values)
                .filter(all -> !all.isEmpty() && all.stream().allMatch(it -> Regexes.matches(it, VALUE)))
                .map(all -> all.stream().sorted().collect(Collectors.joining(",", "(", ")")));
        Optional<String> text = switch (expression.get("operator").orEmpty()) {
            case "In" -> set.map(it -> key + " in " + it);
            case "NotIn" -> set.map(it -> key + " notin " + it);
            case "Exists" -> Optional.of(key);
            case "DoesNotExist" -> Optional.of("!" + key);
            default -> Optional.empty();
        };
        return text.filter(it -> Regexes.matches(key, KEY));
    }
}

package dev.quorate.webhook.configuration;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.quorate.webhook.known.KnownEnsembles;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps the names of the guarded objects in the validating configuration. A replica adds a name at once, and drops one
 * only when it has long seen no reason for it, so that two whose caches differ by a moment do not undo each other.
 */
final class GuardedNames {
    static final Duration DROP_AFTER = Duration.ofSeconds(10);

    /** By default etcd stores no object above 1.5 MiB. */
    static final int MOST_CHARACTERS = 1_200_000;

    private static final Set<String> GUARDED_FROM_DELETION =
            Set.of("persistentvolumeclaims", "namespaces", "customresourcedefinitions");

    /** The resources of which no other entry is sent anything. */
    private static final List<String> WRITTEN = List.of("configmaps", "services");

    /** Their deletion never fails closed, since it may be a repair. */
    private static final String PODS = "pods";

    private final Map<String, Instant> unwantedSince = new HashMap<>();
    private int namesLeftOut;

    /** How many names found no room. */
    int namesLeftOut() {
        return namesLeftOut;
    }

    boolean hasNamesToDrop(Instant now) {
        return unwantedSince.values().stream().anyMatch(since -> isDue(since, now));
    }

    void update(WebhookConfiguration configuration, KnownEnsembles.Snapshot known, Instant now) {
        // The chart knows which kinds can be scaled, and leaves CRDs out unless its default mode is enforce.
        List<JsonNode> closedRules = new ArrayList<>(configuration.rules(WebhookEntry.ENFORCE_OPEN));
        closedRules.removeIf(
                rule -> !resourceOf(rule).endsWith("/scale") && !GUARDED_FROM_DELETION.contains(resourceOf(rule)));
        List<JsonNode> openRules = new ArrayList<>();
        WRITTEN.forEach(resource -> openRules.add(rule(resource, "CREATE", "UPDATE", "DELETE")));
        closedRules.addAll(openRules);
        openRules.add(rule(PODS, "DELETE"));
        Set<String> resources = Stream.concat(closedRules.stream(), openRules.stream())
                .map(GuardedNames::resourceOf)
                .collect(Collectors.toSet());
        SortedSet<String> keys = known.guarded().stream()
                .filter(object -> resources.contains(object.resource()))
                .flatMap(object -> NameConditions.keyOf(object).stream())
                .collect(Collectors.toCollection(TreeSet::new));

        SortedSet<String> unwanted = NameConditions.keysIn(configuration.ownConditions(WebhookEntry.ENFORCE_KNOWN));
        unwanted.addAll(NameConditions.keysIn(configuration.ownConditions(WebhookEntry.ADVISE_KNOWN)));
        unwanted.removeAll(keys);
        unwantedSince.keySet().retainAll(unwanted);
        for (String key : unwanted) {
            if (!known.complete() || !isDue(unwantedSince.computeIfAbsent(key, it -> now), now)) {
                keys.add(key);
            }
        }

        SortedSet<String> closedKeys = new TreeSet<>(keys);
        closedKeys.removeIf(key -> NameConditions.isOf(PODS, key));
        SortedSet<String> openKeys = new TreeSet<>(keys);
        openKeys.removeIf(key ->
                closedKeys.contains(key) && WRITTEN.stream().noneMatch(resource -> NameConditions.isOf(resource, key)));
        namesLeftOut = 0;
        List<String> closed = conditionsWithin(MOST_CHARACTERS, closedKeys);
        List<String> open = conditionsWithin(MOST_CHARACTERS - lengthOf(closed), openKeys);
        configuration.restrict(WebhookEntry.ENFORCE_KNOWN, closedRules, closed);
        configuration.restrict(WebhookEntry.ADVISE_KNOWN, openRules, open);
    }

    /** Cuts the list from its end, so that every replica leaves out the same. */
    private List<String> conditionsWithin(int characters, SortedSet<String> keys) {
        List<String> all = NameConditions.matching(keys);
        if (lengthOf(all) <= characters) {
            return all;
        }
        List<String> fitting = new ArrayList<>(all);
        while (!fitting.isEmpty() && lengthOf(fitting) > characters) {
            fitting.remove(fitting.size() - 1);
        }
        SortedSet<String> kept = NameConditions.keysIn(fitting);
        namesLeftOut += keys.size() - kept.size();
        return NameConditions.matching(kept);
    }

    static int lengthOf(List<String> expressions) {
        return expressions.stream().mapToInt(String::length).sum();
    }

    private static boolean isDue(Instant since, Instant now) {
        return !now.isBefore(since.plus(DROP_AFTER));
    }

    private static String resourceOf(JsonNode rule) {
        return rule.at("/resources/0").asText();
    }

    private static JsonNode rule(String resource, String... operations) {
        ObjectNode rule = JsonNodeFactory.instance.objectNode().put("scope", "Namespaced");
        rule.putArray("apiGroups").add("");
        rule.putArray("apiVersions").add("*");
        rule.putArray("resources").add(resource);
        Stream.of(operations).forEach(rule.putArray("operations")::add);
        return rule;
    }
}

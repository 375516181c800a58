package dev.quorate.check.finding;

import com.google.common.base.CharMatcher;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.text.Digests;
import dev.quorate.model.api.SpecDiff;
import dev.quorate.model.change.Change;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.IdentityValue;
import dev.quorate.model.pod.PodDependency;
import dev.quorate.model.profile.QuorateAnnotations;
import dev.quorate.model.value.Quantity;
import dev.quorate.model.value.Regexes;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Names a change, so that a waiver can be for it alone. A name holds only what differs, and of that only what the rule
 * is about, so that lint, a sync and a request agree on it in every environment. Users store these names, so what one
 * stands for must not change. Each starts with a letter, and needs no quotes in YAML or in a shell.
 */
public final class ChangeNames {
    private static final int LONGEST = 60;
    private static final int DIGEST_LENGTH = 8;
    private static final String NEW = "new";
    private static final String EDIT = "edit";
    private static final String RESTART = "restart";
    private static final String AND = "_";

    private static final List<ChangeAspect> GENERAL =
            List.of(ChangeAspect.SIZE, ChangeAspect.VERSION, ChangeAspect.RESOURCES, ChangeAspect.STORAGE);

    /** The API server derives these from their neighbours. */
    private static final Set<String> DERIVED = Set.of("imagePullPolicy", "serviceAccount");

    private ChangeNames() {}

    /** Such as {@code voters-3-to-1}. */
    public static String of(String rule, Problem problem, Change change) {
        Optional<String> named = change.disruption()
                .map(it -> (it.erases() ? "erase-" : "evict-") + it.member().name())
                .or(() -> change.request()
                        .filter(it -> !it.rebuilt().isEmpty())
                        .map(it -> "rebuild-" + String.join("-", new TreeSet<>(it.rebuilt()))));
        return named.map(it -> name(change.after().part(), it))
                .orElseGet(() -> between(rule, problem, change.before().orElse(null), change.after()));
    }

    /** With no "before", the ensemble is being created. */
    public static String between(String rule, Problem problem, @Nullable Ensemble before, Ensemble after) {
        return name(
                after.part(),
                missing(problem, after)
                        .orElseGet(() -> before == null ? creation(rule, after) : edit(rule, problem, before, after)));
    }

    public static String ofRemoval(Ensemble gone) {
        return name(gone.part(), "delete");
    }

    /** For a problem of an object as a whole. */
    public static String ofObject(@Nullable Manifest before, Manifest after) {
        return before == null ? NEW : differences(before, after).orElse(EDIT);
    }

    /** Where nothing is known but the value that a problem points at. */
    static String ofField(Field field) {
        String value = field.scalar()
                .map(text -> Quantity.parse(text).map(Quantity::toString).orElse(text))
                .or(() -> digestOf(SpecDiff.valueChanges(
                        Manifest.standingFor(field.manifest().source()).read().get("spec"), field)))
                .orElse("");
        return EDIT + "-" + digest(value);
    }

    /** For what no reader could make sense of. The lines of a waiver are no part of the change that it is for. */
    public static String ofTexts(String before, String after) {
        Function<String, List<String>> lines = text -> text.lines()
                .map(String::strip)
                .filter(line ->
                        !line.isEmpty() && !line.contains(QuorateAnnotations.WAIVE) && !line.equals("annotations:"))
                .toList();
        return EDIT + "-" + digest(difference(lines.apply(before), lines.apply(after)));
    }

    /** Whether a waiver with this name is for the change. One for {@code restart} is for a restart of any cause. */
    public static boolean covers(String name, String change) {
        return change.equals(name)
                || ((name.equals(RESTART) || name.endsWith("." + RESTART)) && change.startsWith(name + "-"));
    }

    /** Whether the name is that of a step to a value that the ensemble has. */
    public static boolean endsAt(String name, Ensemble ensemble) {
        return !name.contains(AND)
                && Stream.of(ChangeAspect.values())
                        .flatMap(aspect -> aspect.of(ensemble).entrySet().stream())
                        .anyMatch(it -> name.startsWith(name(ensemble.part(), it.getKey()) + "-")
                                && !name.startsWith(name(ensemble.part(), it.getKey()) + "-request-")
                                && name.endsWith("-to-" + slug(it.getValue())));
    }

    private static List<ChangeAspect> aspectsOf(String rule) {
        return switch (rule) {
            case "scale-in-below-quorum",
                    "scale-to-zero",
                    "unsafe-scale-out",
                    "unmanaged-membership",
                    "even-voters",
                    "missing-lifecycle-action",
                    "cluster-deletion" -> List.of(ChangeAspect.SIZE);
            case "version-path" -> List.of(ChangeAspect.VERSION);
            case "implausible-resources" -> List.of(ChangeAspect.RESOURCES, ChangeAspect.STORAGE);
            case "storage-change", "ephemeral-data" -> List.of(ChangeAspect.STORAGE);
            case "disruption-budget" -> List.of(ChangeAspect.SIZE, ChangeAspect.BUDGET);
            case "recovery-flag" -> List.of(ChangeAspect.RECOVERY);
            default -> List.of();
        };
    }

    private static String creation(String rule, Ensemble ensemble) {
        String state = aspectsOf(rule).stream()
                .flatMap(aspect -> aspect.of(ensemble).entrySet().stream())
                .map(it -> it.getKey() + "-" + it.getValue())
                .collect(Collectors.joining(AND));
        return state.isEmpty() ? NEW : NEW + "-" + state;
    }

    /** By what the rule is about if that changes, and otherwise by whatever sets the problem off. */
    private static String edit(String rule, Problem problem, Ensemble before, Ensemble after) {
        Manifest object = after.declaration().manifest();
        Field field = problem.fields().get(0);
        return (rule.equals("identity-change") ? identity(before, after) : steps(aspectsOf(rule), before, after))
                .or(() -> steps(GENERAL, before, after))
                .or(() -> differences(before.declaration().manifest(), object))
                .orElseGet(() -> ofNeighbour(rule, field)
                        .orElseGet(() -> restart(before.declaration().manifest(), object)));
    }

    /** Where the ensemble's own object stays as it is. */
    private static Optional<String> ofNeighbour(String rule, Field field) {
        ObjectId holder = field.manifest().id();
        if (holder.kind().equals("ConfigMap")) {
            return Optional.of(ofField(field));
        }
        if (holder.kind().equals("NetworkPolicy")) {
            return Optional.of("network-policy-" + holder.name());
        }
        return Optional.of("peer-service").filter(it -> rule.equals("peer-connectivity"));
    }

    /** By the keys of the annotations that cause it. Their values differ with each attempt, and between lint and a cluster. */
    private static String restart(Manifest before, Manifest after) {
        Set<String> keys = new TreeSet<>();
        addEditedAnnotations(before.read().get("spec"), after.read().get("spec"), keys);
        keys.remove(SpecDiff.RESTARTED_AT);
        return keys.isEmpty() ? RESTART : RESTART + "-" + String.join(AND, keys);
    }

    private static void addEditedAnnotations(Field before, Field after, Set<String> keys) {
        Stream.concat(before.entries().stream(), after.entries().stream())
                .map(Field::key)
                .distinct()
                .forEach(key -> {
                    if (!after.key().matches("annotations|podAnnotations")) {
                        addEditedAnnotations(before.get(key), after.get(key), keys);
                    } else if (!before.get(key).scalar().equals(after.get(key).scalar())) {
                        keys.add(key);
                    }
                });
        for (int i = 0; i < after.items().size(); i++) {
            addEditedAnnotations(before.item(i), after.item(i), keys);
        }
    }

    private static Optional<String> missing(Problem problem, Ensemble ensemble) {
        return ensemble.workload().dependencies().stream()
                .filter(it -> it.field() == problem.fields().get(0) && it.presence() != PodDependency.Presence.PRESENT)
                .findFirst()
                .map(it -> "without-" + it.name().replace("the ", ""));
    }

    private static Optional<String> steps(List<ChangeAspect> aspects, Ensemble before, Ensemble after) {
        List<String> steps = new ArrayList<>();
        for (ChangeAspect aspect : aspects) {
            Map<String, String> old = aspect.of(before);
            Map<String, String> now = aspect.of(after);
            Stream.concat(old.keySet().stream(), now.keySet().stream())
                    .distinct()
                    .sorted()
                    .filter(key -> !Objects.equals(old.get(key), now.get(key)))
                    .forEach(key -> steps.add(
                            key + "-" + old.getOrDefault(key, "none") + "-to-" + now.getOrDefault(key, "none")));
        }
        return Optional.of(String.join(AND, steps)).filter(it -> !it.isEmpty());
    }

    /** Only the words that differ, since the rest of an address belongs to its environment. */
    private static Optional<String> identity(Ensemble before, Ensemble after) {
        Set<String> lost = new TreeSet<>();
        Set<String> gained = new TreeSet<>();
        after.workload().identity().forEach((name, now) -> {
            IdentityValue old = before.workload().identity().get(name);
            if (old != null && now.fit() != IdentityValue.Fit.IMPLIED) {
                lost.addAll(without(words(old.value()), words(now.value())));
                gained.addAll(without(words(now.value()), words(old.value())));
            }
        });
        return Optional.of("identity-%s-to-%s"
                        .formatted(
                                lost.isEmpty() ? "none" : String.join("-", lost),
                                gained.isEmpty() ? "none" : String.join("-", gained)))
                .filter(it -> !lost.isEmpty() || !gained.isEmpty());
    }

    /** Not spelt out, since any value may be a password. */
    private static Optional<String> differences(Manifest before, Manifest after) {
        return digestOf(Stream.of("spec", "metadata.labels")
                        .flatMap(path ->
                                SpecDiff.valueChanges(
                                        before.read().follow(path), after.read().follow(path))
                                        .stream())
                        .toList())
                .map(it -> EDIT + "-" + it);
    }

    /** What only moves, as the items after a new one do, cancels out. */
    private static Optional<String> digestOf(List<SpecDiff.ValueChange> changes) {
        List<String> old = new ArrayList<>();
        List<String> now = new ArrayList<>();
        for (SpecDiff.ValueChange change : changes) {
            if (!DERIVED.contains(change.key())) {
                words(change.before()).forEach(word -> old.add(change.key() + "=" + word));
                words(change.after()).forEach(word -> now.add(change.key() + "=" + word));
            }
        }
        return old.isEmpty() && now.isEmpty() ? Optional.empty() : Optional.of(digest(difference(old, now)));
    }

    private static String difference(List<String> before, List<String> after) {
        return String.join("\n", without(before, after)) + "\n\n" + String.join("\n", without(after, before));
    }

    /** Sorted, and each of the others takes away one like it. */
    private static List<String> without(List<String> all, List<String> others) {
        Map<String, Integer> spare = new HashMap<>();
        others.forEach(it -> spare.merge(it, 1, Integer::sum));
        List<String> left = new ArrayList<>();
        for (String item : all) {
            if (spare.merge(item, -1, Integer::sum) < 0) {
                left.add(item);
            }
        }
        left.sort(Comparator.naturalOrder());
        return left;
    }

    private static List<String> words(String text) {
        return Stream.of(Regexes.of("[^\\p{L}\\p{N}]+").split(text, -1))
                .filter(it -> !it.isEmpty())
                .toList();
    }

    /** A part such as {@code component etcd} leads the name, since one object may have several ensembles. */
    private static String name(String part, String text) {
        String name = slug(part.isEmpty() ? text : part.substring(part.indexOf(' ') + 1) + "." + text);
        String word = name.isEmpty() || !Character.isLetter(name.charAt(0)) ? EDIT + "-" + name : name;
        return word.length() <= LONGEST ? word : word.substring(0, LONGEST - DIGEST_LENGTH - 1) + AND + digest(word);
    }

    private static String slug(String text) {
        return CharMatcher.is('-')
                .trimFrom(Regexes.of("[^A-Za-z0-9._]+").matcher(text).replaceAll("-"));
    }

    private static String digest(String text) {
        return Digests.sha256(text.getBytes(StandardCharsets.UTF_8)).substring(0, DIGEST_LENGTH);
    }
}

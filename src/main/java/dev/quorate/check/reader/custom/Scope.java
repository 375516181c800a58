package dev.quorate.check.reader.custom;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Mapping;
import dev.quorate.manifest.Sequence;
import dev.quorate.model.value.LazyPattern;
import dev.quorate.model.value.Memoizer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Where the paths, conditions and texts of an API's description are evaluated: in one object, and in the list items that are bound to names such
 * as {@code $group}. {@code policies/schemas/api.schema.json} has the grammar.
 */
record Scope(Field root, Map<String, Field> items, Map<String, String> names) {
    private static final Pattern STEP = Pattern.compile("\\[\"([^\"]*)\"]|\\[([\\w.]+)=([^]]*)]|([^.\\[]+)");
    private static final Memoizer<List<MatchResult>> STEPS =
            new Memoizer<>(path -> STEP.matcher(path).results().toList());
    private static final Memoizer<LazyPattern> PATTERNS = new Memoizer<>(LazyPattern::new);
    private static final Pattern VARIABLE = Pattern.compile("\\{(\\w+)}");

    static Scope of(Field root, String name) {
        return new Scope(root, Map.of(), Map.of("name", name, "nameWithoutDots", name.replace('.', '-')));
    }

    /** With the item as {@code $variable}, and its name as {@code {variable}}. */
    Scope with(String variable, Field item, String name) {
        Map<String, Field> more = new HashMap<>(items);
        Map<String, String> moreNames = new HashMap<>(names);
        more.put("$" + variable, item);
        moreNames.put(variable, name);
        return new Scope(root, more, moreNames);
    }

    /** One for each item that the entry's {@code each} or {@code eachKey} gives. With neither there is one, whose item is the fallback. */
    List<Scope> each(Field entry, String variable, Field fallback) {
        List<Field> found = find(entry.get("eachKey"))
                .map(Field::entries)
                .orElseGet(() -> entry.get("each").present() ? items(entry.get("each")) : List.of(fallback));
        return found.stream()
                .map(item -> named(entry, variable, item, item.key()))
                .toList();
    }

    private List<Field> items(Field paths) {
        return all(paths)
                .flatMap(list -> list.node() instanceof Mapping ? Stream.of(list) : list.items().stream())
                .toList();
    }

    /** The item goes by the entry's {@code name}. */
    Scope named(Field entry, String variable, Field item, String key) {
        return with(
                variable,
                item,
                with(variable, item, key).text(entry.get("name")).orElse(key));
    }

    /** Of a list of paths, the first that has a value. Nothing if the description gives none. */
    Optional<Field> find(Field paths) {
        return all(paths).reduce(Field::or);
    }

    private Stream<Field> all(Field paths) {
        return (paths.node() instanceof Sequence ? paths.texts().stream() : paths.scalar().stream()).map(this::at);
    }

    Field at(Field paths) {
        return find(paths).orElseThrow();
    }

    /** Unlike {@link Field#follow}, it reports a value on the way that has another type. */
    Field at(String path) {
        Field field = root;
        for (MatchResult step : STEPS.of(path)) {
            if (step.group(2) != null) {
                Field list = field;
                field = list.items().stream()
                        .filter(item -> item.follow(step.group(2)).is(step.group(3)))
                        .findFirst()
                        .orElseGet(list::end);
            } else if (step.start() == 0 && path.startsWith("$")) {
                field = items.getOrDefault(step.group(), root);
            } else {
                field = field.get(Objects.requireNonNullElse(step.group(1), step.group(4)));
            }
        }
        return field;
    }

    /** The text of an entry's {@code field}, or else its {@code default}. */
    Optional<String> text(Field entry) {
        return find(entry.get("field"))
                .flatMap(field -> field.scalar().filter(it -> !it.isEmpty()).or(field::text))
                .or(() -> entry.get("default").text().map(this::expand));
    }

    String expand(String pattern) {
        return pattern.indexOf('{') < 0
                ? pattern
                : VARIABLE.matcher(pattern)
                        .replaceAll(it -> Matcher.quoteReplacement(names.getOrDefault(it.group(1), it.group())));
    }

    /** Whether a condition holds that need not be there. */
    boolean allows(Field condition) {
        return !condition.present() || where(condition).isPresent();
    }

    /** The first field of a condition, if it holds. */
    Optional<Field> where(Field condition) {
        if (condition.get("all").present()) {
            List<Optional<Field>> each = condition.get("all").mapItems(this::where);
            return each.stream().allMatch(Optional::isPresent) ? each.get(0) : Optional.empty();
        }
        if (condition.get("any").present()) {
            return condition.get("any").items().stream()
                    .flatMap(it -> where(it).stream())
                    .findFirst();
        }
        if (condition.get("not").present()) {
            return where(condition.get("not")).isPresent() ? Optional.empty() : Optional.of(subjectOf(condition));
        }
        return find(condition.get("field")).filter(field -> meets(field, condition));
    }

    /** The same field, whether or not it holds. */
    Field subjectOf(Field condition) {
        Field inner = condition
                .get("not")
                .or(condition.get("all").or(condition.get("any")).item(0));
        return inner.present() ? subjectOf(inner) : at(condition.get("field"));
    }

    private static boolean meets(Field field, Field condition) {
        Field set = condition.get("set");
        return condition.get("is").scalar().map(field::is).orElse(true)
                && (!set.present() || set.isTrue() == field.present())
                && condition
                        .get("matches")
                        .scalar()
                        .map(pattern -> (field.node() instanceof Sequence ? field.items() : List.of(field))
                                .stream()
                                        .anyMatch(it -> it.is(text -> PATTERNS.of(pattern)
                                                .matcher(text)
                                                .matches())))
                        .orElse(true);
    }
}

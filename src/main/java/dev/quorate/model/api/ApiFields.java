package dev.quorate.model.api;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.Mapping;
import dev.quorate.manifest.Sequence;
import dev.quorate.model.value.GroupKind;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The class of each field of one operator's API, from its file in {@code policies/apis}. */
public final class ApiFields {
    private static final String OTHERS = "*";
    private static final String ANY_KEY = "$key";
    private static final int MOST_REPEATED = 3;
    private static final String LIKE = "like ";
    private static final String DEFAULT = "default=";
    private static final Entry INERT = new Entry(Set.of(FieldEffect.INERT), Optional.empty(), false, false, false);

    /**
     * What is known of one field, and of all below it.
     *
     * @param defaultValue the value that it has when left out
     * @param trigger whether setting it asks for one restart, so that taking it away asks for nothing
     * @param freeForm whether its keys are the user's own, so that none has a default and an empty value counts
     * @param writtenBack whether the operator fills it in, so that only an edit to a value that is there counts
     */
    public record Entry(
            Set<FieldEffect> classes,
            Optional<String> defaultValue,
            boolean trigger,
            boolean freeForm,
            boolean writtenBack) {}

    /** A list has no level of its own: its items' fields lie right below it. */
    private record Level(@Nullable Entry entry, Map<String, Level> below) {
        @Nullable
        Level child(String key) {
            Level named = below.get(key);
            return named != null ? named : below.get(ANY_KEY);
        }
    }

    private final Level root;

    ApiFields(Field file) {
        Map<String, Level> top = new HashMap<>();
        List.of("apiVersion", "kind", "metadata", "status").forEach(key -> top.put(key, new Level(INERT, Map.of())));
        top.putAll(level(file, file, 0).below);
        this.root = new Level(null, top);
    }

    /** Nothing for Kubernetes' own kinds. */
    public static Optional<ApiFields> of(GroupKind kind) {
        return kind.group().contains(".") ? ApiFile.of(kind).flatMap(ApiFile::fields) : Optional.empty();
    }

    public static Optional<ApiFields> of(Manifest manifest) {
        return manifest.description().isPresent()
                ? ApiFile.of(manifest).flatMap(ApiFile::fields)
                : of(GroupKind.of(manifest.id()));
    }

    /** The innermost entry on the way to the field at these keys. Indexes among them are passed over. */
    public Optional<Entry> at(List<?> steps) {
        Level level = root;
        Entry found = null;
        for (Object step : steps) {
            if (step instanceof String key) {
                level = level.child(key);
                if (level == null) {
                    break;
                }
                found = level.entry == null ? found : level.entry;
            }
        }
        return Optional.ofNullable(found);
    }

    /** The entry that is written for this very field. */
    public Optional<Entry> exactlyAt(List<?> steps) {
        return levelAt(steps).map(Level::entry);
    }

    /** The keys that are classed right below this field. Below the root, they are in order. */
    public Set<String> keysAt(List<?> steps) {
        return levelAt(steps).map(level -> level.below.keySet()).orElse(Set.of());
    }

    private Optional<Level> levelAt(List<?> steps) {
        Level level = root;
        for (Object step : steps) {
            level = level != null && step instanceof String key ? level.child(key) : level;
        }
        return Optional.ofNullable(level);
    }

    /** The object's fields that have no class, by a path that knows the items of a list by their names. */
    public Map<String, Field> unclassedIn(Manifest manifest) {
        Map<String, Field> found = new LinkedHashMap<>();
        collect(manifest.read(), root, "", found);
        return found;
    }

    private static void collect(Field field, Level level, String path, Map<String, Field> found) {
        if (field.node() instanceof Sequence) {
            for (Field item : field.items()) {
                collect(item, level, path + "[" + item.get("name").scalar().orElse(item.key()) + "]", found);
            }
        } else if (field.node() instanceof Mapping) {
            for (Field child : field.entries()) {
                Level known = level.child(child.key());
                if (known == null && child.present()) {
                    found.put(path + "." + child.key(), child);
                } else if (known != null && known.entry == null) {
                    collect(child, known, path + "." + child.key(), found);
                }
            }
        }
    }

    private static Level level(Field field, Field file, int depth) {
        if (field.node() instanceof Mapping) {
            Map<String, Level> below = new TreeMap<>();
            for (Field child : field.entries()) {
                if (!child.key().equals(OTHERS)) {
                    below.put(child.key(), level(child, file, depth));
                }
            }
            return new Level(field.get(OTHERS).present() ? entry(field.get(OTHERS)) : null, new LinkedHashMap<>(below));
        }
        Optional<Field> like = field.scalar()
                .filter(text -> text.startsWith(LIKE))
                .map(text -> file.follow(text.substring(LIKE.length())));
        if (like.isEmpty()) {
            return new Level(entry(field), Map.of());
        }
        if (!like.get().present() || depth > MOST_REPEATED) {
            field.malformed("This must name another field under fields, which does not hold this one.", "");
            return new Level(INERT, Map.of());
        }
        return level(like.get(), file, depth + 1);
    }

    private static Entry entry(Field field) {
        List<String> words = field.scalar().map(List::of).orElseGet(field::texts);
        Set<FieldEffect> classes = EnumSet.noneOf(FieldEffect.class);
        Optional<String> defaultValue = Optional.empty();
        for (String word : words) {
            if (word.startsWith(LIKE)) {
                field.malformed("Only a named field can be like another.", "");
            } else if (word.startsWith(DEFAULT)) {
                defaultValue = Optional.of(word.substring(DEFAULT.length()));
            } else if (!List.of("trigger", "free-form", "written-back").contains(word)) {
                classes.add(FieldEffect.valueOf(word.toUpperCase(Locale.ROOT)));
            }
        }
        if (classes.isEmpty()) {
            field.malformed("This field has no class, such as restart or inert.", "");
            classes.add(FieldEffect.INERT);
        }
        return new Entry(
                classes,
                defaultValue,
                words.contains("trigger"),
                words.contains("free-form"),
                words.contains("written-back"));
    }
}

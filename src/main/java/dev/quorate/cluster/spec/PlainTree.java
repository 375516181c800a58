package dev.quorate.cluster.spec;

import java.math.BigDecimal;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads trees of maps, lists and scalars, as both the manifest parser and Jackson make them. */
final class PlainTree {
    private PlainTree() {}

    /** Its type spares it a second walk, since a spec is read many times in a pass. */
    private static final class Normalised extends AbstractMap<String, Object> {
        private final Map<String, Object> entries;

        Normalised(Map<String, Object> entries) {
            this.entries = entries;
        }

        @Override
        public Set<Entry<String, Object>> entrySet() {
            return entries.entrySet();
        }

        @Override
        public boolean containsKey(Object key) {
            return entries.containsKey(key);
        }

        @Override
        public @Nullable Object get(Object key) {
            return entries.get(key);
        }
    }

    /** Keys sorted, nulls dropped and each number in one form, so that equal values compare equal. */
    static Map<String, Object> map(@Nullable Object value) {
        if (value instanceof Normalised known) {
            return known;
        }
        Map<String, Object> entries = new TreeMap<>();
        if (value instanceof Map<?, ?> given) {
            given.forEach((key, entry) -> {
                if (entry != null) {
                    entries.put(String.valueOf(key), normal(entry));
                }
            });
        }
        return new Normalised(Collections.unmodifiableMap(entries));
    }

    static Map<String, String> texts(@Nullable Object value) {
        Map<String, String> entries = new TreeMap<>();
        map(value).forEach((key, entry) -> entries.put(key, entry.toString()));
        return entries;
    }

    static List<Object> list(@Nullable Object value) {
        return value instanceof List<?> items
                ? items.stream().filter(Objects::nonNull).map(PlainTree::normal).toList()
                : List.of();
    }

    static boolean isEmpty(Object value) {
        return value.equals("") || value.equals(Map.of()) || value.equals(List.of());
    }

    private static Object normal(Object value) {
        if (value instanceof Number) {
            BigDecimal number = new BigDecimal(value.toString()).stripTrailingZeros();
            return number.scale() <= 0 ? number.toBigInteger() : number;
        }
        return value instanceof Map ? map(value) : value instanceof List ? list(value) : value;
    }
}

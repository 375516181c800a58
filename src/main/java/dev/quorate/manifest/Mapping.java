package dev.quorate.manifest;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keys and values in the order written, with merge keys already merged. */
public final class Mapping implements Node {
    /** Up to this many keys, a scan is quicker and smaller than an index. */
    private static final int SCANNED_KEYS = 16;

    public record Entry(String key, int keyStart, Node value) {}

    private final Entry[] entries;
    private final @Nullable Map<String, Integer> index;
    /** A bit for each key's hash, since most of the keys that readers ask for are absent. */
    private final int keyBits;

    private final boolean flow;
    private final int start;
    private final int end;

    private Mapping(Builder builder, boolean flow, int start, int end) {
        this.entries = Arrays.copyOf(builder.entries, builder.size);
        this.index = builder.index;
        this.keyBits = builder.keyBits;
        this.flow = flow;
        this.start = start;
        this.end = end;
    }

    public List<Entry> entries() {
        return Collections.unmodifiableList(Arrays.asList(entries));
    }

    int size() {
        return entries.length;
    }

    Entry entryAt(int position) {
        return entries[position];
    }

    public @Nullable Entry entry(String key) {
        int at = (keyBits & bitOf(key)) == 0 ? -1 : find(entries, entries.length, index, key);
        return at < 0 ? null : entries[at];
    }

    public @Nullable Node get(String key) {
        Entry entry = entry(key);
        return entry == null ? null : entry.value();
    }

    /** The string under this key, or the empty string if there is none. */
    public String text(String key) {
        Node value = get(key);
        return value != null && value.resolved() instanceof Scalar scalar && scalar.type() != Scalar.Type.NULL
                ? scalar.text()
                : "";
    }

    /** Whether it is written in braces. */
    public boolean flow() {
        return flow;
    }

    @Override
    public int start() {
        return start;
    }

    @Override
    public int end() {
        return end;
    }

    private static int bitOf(String key) {
        return 1 << (key.hashCode() & (Integer.SIZE - 1));
    }

    private static int find(Entry[] entries, int size, @Nullable Map<String, Integer> index, String key) {
        if (index != null) {
            return index.getOrDefault(key, -1);
        }
        int hash = key.hashCode();
        for (int at = 0; at < size; at++) {
            String other = entries[at].key;
            if (other.hashCode() == hash && other.equals(key)) {
                return at;
            }
        }
        return -1;
    }

    public static final class Builder {
        private Entry[] entries = new Entry[4];
        private int size;
        private int keyBits;
        private @Nullable Map<String, Integer> index;

        /** Adds the entry. The last of a key wins, and the one it displaces is returned. */
        public @Nullable Entry put(Entry entry) {
            int bit = bitOf(entry.key());
            int at = (keyBits & bit) == 0 ? -1 : find(entries, size, index, entry.key());
            keyBits |= bit;
            if (at >= 0) {
                Entry displaced = entries[at];
                entries[at] = entry;
                return displaced;
            }
            if (size == entries.length) {
                entries = Arrays.copyOf(entries, 2 * size);
            }
            entries[size++] = entry;
            if (index != null) {
                index.put(entry.key(), size - 1);
            } else if (size > SCANNED_KEYS) {
                index = new HashMap<>();
                for (int i = 0; i < size; i++) {
                    index.put(entries[i].key(), i);
                }
            }
            return null;
        }

        public Mapping build(boolean flow, int start, int end) {
            return new Mapping(this, flow, start, end);
        }
    }
}

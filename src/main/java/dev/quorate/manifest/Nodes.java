package dev.quorate.manifest;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Conversions between nodes and plain values, and copies of a tree with one value changed. */
public final class Nodes {
    /** The offset of a node that no text holds. */
    public static final int NOWHERE = -1;

    private Nodes() {}

    /** The node as JSON has it: maps, lists, strings, booleans, {@link BigDecimal}s and null. */
    public static @Nullable Object plain(Node node) {
        Node value = node.resolved();
        if (value instanceof Mapping mapping) {
            Map<String, @Nullable Object> map = new LinkedHashMap<>();
            mapping.entries().forEach(entry -> map.put(entry.key(), plain(entry.value())));
            return map;
        }
        if (value instanceof Sequence sequence) {
            List<@Nullable Object> list = new ArrayList<>();
            sequence.items().forEach(item -> list.add(plain(item)));
            return list;
        }
        Scalar scalar = (Scalar) value;
        return switch (scalar.type()) {
            case STRING -> scalar.text();
            case NUMBER -> new BigDecimal(scalar.text());
            case BOOLEAN -> Boolean.valueOf(scalar.text());
            case NULL -> null;
        };
    }

    /** Whether both mean the same, whatever their layout and the order of their keys. */
    public static boolean same(@Nullable Node one, @Nullable Node other) {
        Node left = one == null ? null : one.resolved();
        Node right = other == null ? null : other.resolved();
        if (left instanceof Mapping a && right instanceof Mapping b) {
            boolean same = a.size() == b.size();
            for (int at = 0; same && at < a.size(); at++) {
                Mapping.Entry entry = a.entryAt(at);
                same = same(entry.value(), b.get(entry.key()));
            }
            return same;
        }
        if (left instanceof Sequence a && right instanceof Sequence b) {
            boolean same = a.items().size() == b.items().size();
            for (int at = 0; same && at < a.items().size(); at++) {
                same = same(a.items().get(at), b.items().get(at));
            }
            return same;
        }
        return left instanceof Scalar a
                && right instanceof Scalar b
                && a.type() == b.type()
                && a.text().equals(b.text());
    }

    /** Whether the text is in any scalar of the tree. */
    public static boolean mentions(Node node, String text) {
        Node value = node.resolved();
        boolean found = value instanceof Scalar scalar && scalar.text().contains(text);
        if (value instanceof Mapping mapping) {
            for (int at = 0; !found && at < mapping.size(); at++) {
                found = mentions(mapping.entryAt(at).value(), text);
            }
        } else if (value instanceof Sequence sequence) {
            for (int at = 0; !found && at < sequence.items().size(); at++) {
                found = mentions(sequence.items().get(at), text);
            }
        }
        return found;
    }

    /** A node for a map, list, string, number, boolean or null. Nodes among them are kept as they are. */
    public static Node nodeOf(@Nullable Object value) {
        if (value instanceof Node node) {
            return node;
        }
        if (value instanceof Map<?, ?> map) {
            Mapping.Builder builder = new Mapping.Builder();
            // The order of Map.of differs from run to run, and findings would with it.
            Map<?, ?> ordered = map instanceof LinkedHashMap ? map : new TreeMap<>(map);
            ordered.forEach((key, item) -> builder.put(new Mapping.Entry(key.toString(), NOWHERE, nodeOf(item))));
            return builder.build(false, NOWHERE, NOWHERE);
        }
        if (value instanceof List<?> list) {
            return new Sequence(list.stream().map(Nodes::nodeOf).toList(), false, NOWHERE, NOWHERE);
        }
        Scalar.Type type = value == null
                ? Scalar.Type.NULL
                : value instanceof Number
                        ? Scalar.Type.NUMBER
                        : value instanceof Boolean ? Scalar.Type.BOOLEAN : Scalar.Type.STRING;
        return new Scalar(type, String.valueOf(value), NOWHERE, NOWHERE);
    }

    /** The child that a key or an index names. */
    public static @Nullable Node child(@Nullable Node parent, Object step) {
        Node value = parent == null ? null : parent.resolved();
        if (value instanceof Mapping mapping && step instanceof String key) {
            return mapping.get(key);
        }
        if (value instanceof Sequence sequence
                && step instanceof Integer index
                && index < sequence.items().size()) {
            return sequence.items().get(index);
        }
        return null;
    }

    /** The path with more keys and indexes after it. */
    public static List<Object> below(List<Object> path, Object... steps) {
        List<Object> longer = new ArrayList<>(path);
        longer.addAll(List.of(steps));
        return List.copyOf(longer);
    }

    public static @Nullable Node at(Node root, List<Object> path) {
        Node node = root;
        for (Object step : path) {
            node = child(node, step);
        }
        return node;
    }

    /**
     * A copy of the tree with this value at the path, or with nothing there if it is null. Missing parents are
     * created, and an index past the end of a list appends.
     */
    public static Node with(@Nullable Node root, List<Object> path, @Nullable Node value) {
        if (root instanceof GraftedValue graft) {
            return new GraftedValue(with(graft.value(), path, value), graft.origin());
        }
        Object step = path.get(0);
        Node replacement = path.size() == 1 ? value : with(child(root, step), path.subList(1, path.size()), value);
        Node parent = root == null ? nodeOf(null) : root.resolved();
        return step instanceof Integer index
                ? withItem(parent, index, replacement)
                : withEntry(parent, (String) step, replacement);
    }

    private static Node withItem(Node parent, int index, @Nullable Node item) {
        List<Node> items = new ArrayList<>(parent instanceof Sequence sequence ? sequence.items() : List.of());
        if (index < items.size()) {
            items.remove(index);
        }
        if (item != null) {
            items.add(Math.min(index, items.size()), item);
        }
        return new Sequence(List.copyOf(items), false, parent.start(), parent.end());
    }

    private static Node withEntry(Node parent, String key, @Nullable Node value) {
        Mapping.Builder builder = new Mapping.Builder();
        if (parent instanceof Mapping mapping) {
            mapping.entries().stream().filter(entry -> !entry.key().equals(key)).forEach(builder::put);
        }
        if (value != null) {
            builder.put(new Mapping.Entry(key, NOWHERE, value));
        }
        return builder.build(false, parent.start(), parent.end());
    }
}

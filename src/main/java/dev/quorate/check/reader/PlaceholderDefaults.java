package dev.quorate.check.reader;

import dev.quorate.check.reader.shell.ShellVariables;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.GraftedValue;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.Mapping;
import dev.quorate.manifest.Node;
import dev.quorate.manifest.Nodes;
import dev.quorate.manifest.Scalar;
import dev.quorate.manifest.Sequence;
import dev.quorate.model.reading.Reading;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;

/**
 * An object as it is when no variable is set: {@code ${REPLICAS:=3}} is 3. Only sizes, versions and amounts are filled
 * in, since the same syntax in a script or a variable is for the container's shell.
 */
final class PlaceholderDefaults {
    private static final List<String> AMOUNTS =
            List.of("replicas", "size", "count", "members", "instances", "nodes", "shards", "memory", "cpu", "storage");
    private static final List<String> NAMING = List.of("image", "tag", "version");
    private static final Set<String> FREE_TEXT =
            Set.of("labels", "matchLabels", "annotations", "nodeSelector", "status");
    private static final int MOST_NESTED = 8;

    private final Manifest applied;
    private final List<List<Object>> filled = new ArrayList<>();

    PlaceholderDefaults(Manifest written) {
        Node root = Objects.requireNonNull(written.read().node());
        Node result = Nodes.mentions(root, "${") ? fill(root, new ArrayList<>()) : root;
        this.applied = result == root ? written : written.withRoot(result);
    }

    Manifest applied() {
        return applied;
    }

    /** Says which of an ensemble's values are only defaults. */
    void noteOn(Reading.Builder reading) {
        for (List<Object> path :
                filled.isEmpty() || reading.build().ensembles().isEmpty() ? List.<List<Object>>of() : filled) {
            Field field = reading.root().follow(path);
            field.unknown(
                    "%s is a placeholder, and was judged by its default, %s.".formatted(field.key(), field.quotation()),
                    "If its variable is set, lint the manifest after its placeholders are filled in.");
        }
    }

    /** The same node if nothing in it is filled. */
    private Node fill(Node node, List<Object> path) {
        int earlier = filled.size();
        Node value = node instanceof GraftedValue ? node : node.resolved();
        Node result = node;
        if (value instanceof Mapping mapping) {
            Mapping.Builder entries = new Mapping.Builder();
            for (Mapping.Entry entry : mapping.entries()) {
                entries.put(
                        FREE_TEXT.contains(entry.key())
                                ? entry
                                : new Mapping.Entry(
                                        entry.key(), entry.keyStart(), below(entry.value(), path, entry.key())));
            }
            result = entries.build(mapping.flow(), mapping.start(), mapping.end());
        } else if (value instanceof Sequence sequence) {
            List<Node> items = new ArrayList<>();
            sequence.items().forEach(item -> items.add(below(item, path, items.size())));
            result = new Sequence(items, sequence.flow(), sequence.start(), sequence.end());
        } else if (value instanceof Scalar scalar && scalar.text().contains("${")) {
            result = withDefault(scalar, path);
        }
        return filled.size() == earlier ? node : result;
    }

    private Node below(Node node, List<Object> path, Object step) {
        path.add(step);
        Node result = fill(node, path);
        path.remove(path.size() - 1);
        return result;
    }

    private Scalar withDefault(Scalar written, List<Object> path) {
        String last = path.get(path.size() - 1).toString();
        // Some APIs have an image's reference under image.name.
        String key = (last.equals("name") && path.size() > 1
                        ? path.get(path.size() - 2).toString()
                        : last)
                .toLowerCase(Locale.ROOT);
        boolean names = NAMING.stream().anyMatch(key::endsWith);
        if ((!names && AMOUNTS.stream().noneMatch(key::contains))
                || written.text().contains("$$")) {
            return written;
        }
        String text = written.text();
        for (int depth = 0; depth < MOST_NESTED; depth++) {
            text = new ShellVariables().expand(text);
        }
        if (text.isEmpty() || text.equals(written.text())) {
            return written;
        }
        filled.add(List.copyOf(path));
        return new Scalar(
                !names && text.matches("0|[1-9]\\d{0,8}") ? Scalar.Type.NUMBER : Scalar.Type.STRING,
                text,
                written.start(),
                written.end());
    }
}

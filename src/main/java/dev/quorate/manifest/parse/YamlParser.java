package dev.quorate.manifest.parse;

import dev.quorate.manifest.Alias;
import dev.quorate.manifest.Document;
import dev.quorate.manifest.Mapping;
import dev.quorate.manifest.Node;
import dev.quorate.manifest.Scalar;
import dev.quorate.manifest.Sequence;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.parse.SyntaxException.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.nodes.NodeId;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.resolver.Resolver;
import org.yaml.snakeyaml.scanner.ScannerImpl;

/** Builds the tree of one YAML document from snakeyaml's events, with kubectl's aliases, merges and duplicates. */
final class YamlParser {
    private static final int CHARACTERS_PER_VALUE = 64;

    static {
        // kubectl takes \' in double quotes, and shell commands in manifests rely on it.
        ScannerImpl.ESCAPE_REPLACEMENTS.put('\'', "'");
    }

    /** An anchored value, with what each alias of it adds to the document. */
    private record Anchor(Node node, long weight, int height) {}

    /** Shared by the documents of a file, since all of them stay in memory. */
    static final class AliasBudget {
        private long used;
    }

    private final Parser events;
    private final Map<String, Anchor> anchors = new HashMap<>();
    private final List<Document.Duplicate> duplicates = new ArrayList<>();
    private long weight;
    private final AliasBudget aliases;
    private final boolean asKubectl;
    private int deepest;

    private YamlParser(YamlStreamReader window, AliasBudget aliases, boolean asKubectl) {
        this.aliases = aliases;
        this.asKubectl = asKubectl;
        this.events = new ParserImpl(window, new LoaderOptions());
    }

    static Document parse(SourceText source, int start, int end, AliasBudget aliases, boolean asKubectl) {
        YamlStreamReader window = new YamlStreamReader(source.text(), start, end);
        try {
            YamlParser parser = new YamlParser(window, aliases, asKubectl);
            Node root = parser.document(start);
            return new Document(source, start, end, root, List.copyOf(parser.duplicates));
        } catch (MarkedYAMLException e) {
            throw YamlErrors.explain(e, source.text(), window.getMark());
        } catch (YAMLException | IllegalArgumentException e) {
            // The scanner lets the second escape for a code point out of range.
            throw new SyntaxException(
                    Kind.MALFORMED, window.getMark().getIndex(), "this is not valid YAML: " + e.getMessage());
        }
    }

    private Node document(int start) {
        events.getEvent();
        if (events.getEvent().is(Event.ID.StreamEnd)) {
            return new Scalar(Scalar.Type.NULL, "null", start, start);
        }
        Node root = value(0);
        events.getEvent();
        if (!events.checkEvent(Event.ID.StreamEnd)) {
            throw new SyntaxException(
                    Kind.NOT_JSON,
                    events.peekEvent().getStartMark().getIndex(),
                    "kubectl would silently ignore what follows here; start a document with a line of ---");
        }
        return root;
    }

    private Node value(int depth) {
        Event event = events.getEvent();
        int start = event.getStartMark().getIndex();
        if (event instanceof AliasEvent alias) {
            return alias(alias, depth);
        }
        String anchor = ((NodeEvent) event).getAnchor();
        if (anchor != null) {
            anchors.remove(anchor);
        }
        long weightBefore = weight++;
        int deepestBefore = deepest;
        deepest = depth;
        Node node;
        if (event instanceof ScalarEvent scalar) {
            weight += scalar.getValue().length() / CHARACTERS_PER_VALUE;
            node = ScalarResolver.resolve(
                    StringInterner.share(scalar.getValue()),
                    scalar.isPlain() && (asKubectl || !isTextInSettings(scalar.getValue())),
                    scalar.getTag(),
                    start,
                    event.getEndMark().getIndex());
        } else {
            reach(depth + 1, start);
            boolean flow = ((CollectionStartEvent) event).isFlow();
            node = event.is(Event.ID.MappingStart) ? mapping(flow, start, depth + 1) : sequence(flow, start, depth + 1);
        }
        if (anchor != null) {
            anchors.put(anchor, new Anchor(node, weight - weightBefore, deepest - depth));
        }
        deepest = Math.max(deepest, deepestBefore);
        return node;
    }

    private Node alias(AliasEvent event, int depth) {
        int start = event.getStartMark().getIndex();
        Anchor anchor = anchors.get(event.getAnchor());
        if (anchor == null) {
            throw new SyntaxException(
                    Kind.MALFORMED,
                    start,
                    // Not by name: a password that starts with a star reads as an alias.
                    "an alias has no finished anchor before it in this document. Quote a value that starts with a star");
        }
        weight += anchor.weight();
        aliases.used += anchor.weight();
        if (aliases.used > InputLimits.ALIASED_VALUES) {
            throw new SyntaxException(
                    Kind.OVER_LIMIT,
                    start,
                    "aliases expand past the limit of " + InputLimits.ALIASED_VALUES + " values");
        }
        reach(depth + anchor.height(), start);
        return new Alias(anchor.node(), false, start, event.getEndMark().getIndex());
    }

    private void reach(int depth, int offset) {
        if (depth > InputLimits.NESTING) {
            throw tooDeep(offset);
        }
        deepest = Math.max(deepest, depth);
    }

    static SyntaxException tooDeep(int offset) {
        return new SyntaxException(
                Kind.OVER_LIMIT, offset, "nesting goes past the limit of " + InputLimits.NESTING + " levels");
    }

    private Node sequence(boolean flow, int start, int depth) {
        List<Node> items = new ArrayList<>();
        int end = start;
        while (!events.checkEvent(Event.ID.SequenceEnd)) {
            Node item = value(depth);
            items.add(item);
            end = item.end();
        }
        return new Sequence(List.copyOf(items), flow, start, close(flow, end));
    }

    private Node mapping(boolean flow, int start, int depth) {
        Mapping.Builder builder = new Mapping.Builder();
        int end = start;
        while (!events.checkEvent(Event.ID.MappingEnd)) {
            Event keyEvent = events.peekEvent();
            int keyStart = keyEvent.getStartMark().getIndex();
            if (!(value(depth).resolved() instanceof Scalar key)) {
                throw new SyntaxException(Kind.NOT_JSON, keyStart, "a key cannot be a mapping or a list");
            }
            Node value = value(depth);
            end = value.end();
            if (isMergeKey(keyEvent)) {
                merge(value, keyStart, builder);
                continue;
            }
            Mapping.Entry displaced = builder.put(new Mapping.Entry(ScalarResolver.key(key), keyStart, value));
            if (displaced != null && !(displaced.value() instanceof Alias alias && alias.merged())) {
                duplicates.add(new Document.Duplicate(displaced.key(), keyStart, displaced.keyStart()));
            }
        }
        return builder.build(flow, start, close(flow, end));
    }

    /** A block collection ends with its last value; the parser would count the comments after it too. */
    private int close(boolean flow, int endOfLastValue) {
        Mark end = events.getEvent().getEndMark();
        return flow ? end.getIndex() : endOfLastValue;
    }

    private static boolean isMergeKey(Event key) {
        return key instanceof ScalarEvent scalar
                && scalar.getValue().equals("<<")
                && (scalar.getTag() == null ? scalar.isPlain() : scalar.getTag().endsWith(":merge"));
    }

    /** Unlike the specification, kubectl lets a merge replace the keys written before it. */
    private static void merge(Node value, int keyStart, Mapping.Builder into) {
        List<Node> sources = value instanceof Sequence sequence ? sequence.items() : List.of(value);
        for (int i = sources.size() - 1; i >= 0; i--) {
            if (!(sources.get(i).resolved() instanceof Mapping mapping)) {
                throw new SyntaxException(Kind.NOT_JSON, keyStart, "<< needs a mapping or a list of mappings");
            }
            for (Mapping.Entry entry : mapping.entries()) {
                Node merged = entry.value().resolved();
                into.put(new Mapping.Entry(
                        entry.key(), entry.keyStart(), new Alias(merged, true, merged.start(), merged.end())));
            }
        }
    }

    /** Only kubectl takes {@code 089} for a number, and nobody who writes {@code off} in a policy means false. */
    private static boolean isTextInSettings(String plain) {
        return plain.matches("(?i)yes|on|no|off")
                || new Resolver().resolve(NodeId.scalar, plain, true).equals(Tag.STR);
    }
}

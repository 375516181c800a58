package dev.quorate.manifest;

import com.google.common.base.CharMatcher;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A place in a manifest, whether or not a value stands there; null counts as absent. Asking for a type that the value
 * does not have gives nothing, and tells the {@link FieldErrorListener} why.
 */
public final class Field {
    private static final int LONGEST_QUOTATION = 60;
    private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');
    private static final Pattern STEP = Pattern.compile("\\[(\\d{1,9})]|\\[\"(.*?)\"]|([^.\\[]+)");

    private final Manifest manifest;
    private final FieldErrorListener errors;
    private final @Nullable Field parent;
    private final Object step;
    /** As written, so an alias is still an alias. */
    private final @Nullable Node written;

    private final @Nullable Node value;
    /** Where a grafted value came from. */
    private final @Nullable Field origin;

    private Field(
            Manifest manifest,
            FieldErrorListener errors,
            @Nullable Field parent,
            Object step,
            @Nullable Node written,
            @Nullable Field origin) {
        this.origin = origin;
        this.manifest = manifest;
        this.errors = errors;
        this.parent = parent;
        this.step = step;
        this.written = written;
        Node resolved = written == null ? null : written.resolved();
        this.value = resolved instanceof Scalar scalar && scalar.type() == Scalar.Type.NULL ? null : resolved;
    }

    static Field root(Manifest manifest, Node root, FieldErrorListener errors) {
        return new Field(manifest, errors, null, "", root, null);
    }

    public Field get(String key) {
        if (value instanceof Mapping mapping) {
            return child(key, mapping.get(key));
        }
        expected("a mapping");
        return child(key, null);
    }

    public Field get(String first, String second) {
        return get(first).get(second);
    }

    public Field get(String first, String second, String... rest) {
        Field field = get(first, second);
        for (String key : rest) {
            field = field.get(key);
        }
        return field;
    }

    /** The field at the end of these keys and indexes. */
    public Field follow(List<Object> path) {
        Field field = this;
        for (Object next : path) {
            field = field.child(next, Nodes.child(field.node(), next));
        }
        return field;
    }

    /** The field below this one that has this {@link #path}. */
    public Field follow(String path) {
        return follow(STEP.matcher(path)
                .results()
                .map(it -> it.group(1) != null
                        ? (Object) Integer.valueOf(it.group(1))
                        : Objects.requireNonNullElse(it.group(2), it.group(3)))
                .toList());
    }

    /** This field if it has a value, and otherwise the other if that has one. */
    public Field or(Field other) {
        return present() || !other.present() ? this : other;
    }

    /** This place with another value, which is reported where this one is written. */
    public Field standingFor(Object other) {
        return child(step, GraftedValue.of(other, this));
    }

    public List<Field> items() {
        if (!(node() instanceof Sequence sequence)) {
            expected("a list");
            return List.of();
        }
        List<Field> items = new ArrayList<>(sequence.items().size());
        for (Node item : sequence.items()) {
            items.add(child(items.size(), item));
        }
        return items;
    }

    public <T> List<T> mapItems(Function<Field, T> read) {
        List<Field> items = items();
        if (items.isEmpty()) {
            return List.of();
        }
        List<T> results = new ArrayList<>(items.size());
        for (Field item : items) {
            results.add(read.apply(item));
        }
        return Collections.unmodifiableList(results);
    }

    /** The place of an item, whether or not the list is that long. */
    public Field item(int index) {
        return child(index, Nodes.child(node(), index));
    }

    /** The place after the last item, where every key is absent. */
    public Field end() {
        return item(items().size());
    }

    /** The {@code name} of an item, or the empty string. */
    public String name() {
        return get("name").orEmpty();
    }

    /** The item of this name, or else the place where it would be added. */
    public Field namedOrEnd(String name) {
        Optional<Field> item = named(name);
        return item.isPresent() ? item.get() : end();
    }

    /** The item whose {@code name} is this one. */
    public Optional<Field> named(String name) {
        for (Field item : items()) {
            if (item.get("name").is(name)) {
                return Optional.of(item);
            }
        }
        return Optional.empty();
    }

    /** The field below this one whose key is at the offset, or else the nearest that holds it. */
    public Field at(int offset) {
        if (written instanceof Mapping mapping) {
            for (Mapping.Entry entry : mapping.entries()) {
                if (entry.keyStart() <= offset && offset < entry.value().end()) {
                    return child(entry.key(), entry.value()).at(offset);
                }
            }
        } else if (written instanceof Sequence) {
            for (Field item : items()) {
                if (item.written != null && item.written.start() <= offset && offset < item.written.end()) {
                    return item.at(offset);
                }
            }
        }
        return this;
    }

    public List<Field> entries() {
        if (!(node() instanceof Mapping mapping)) {
            expected("a mapping");
            return List.of();
        }
        List<Field> entries = new ArrayList<>(mapping.size());
        for (int at = 0; at < mapping.size(); at++) {
            Mapping.Entry entry = mapping.entryAt(at);
            entries.add(child(entry.key(), entry.value()));
        }
        return entries;
    }

    /** The scalars of a mapping such as a set of labels, by key. */
    public Map<String, String> scalars() {
        Map<String, String> scalars = new LinkedHashMap<>();
        for (Field entry : entries()) {
            if (entry.value instanceof Scalar scalar) {
                scalars.put(entry.key(), scalar.text());
            }
        }
        return scalars;
    }

    public boolean present() {
        return node() != null;
    }

    /** This field, if it has a value. */
    public Optional<Field> asOptional() {
        return Optional.of(this).filter(Field::present);
    }

    /** The text of any scalar, with no complaint about its type. */
    public Optional<String> scalar() {
        return node() instanceof Scalar scalar ? Optional.of(scalar.text()) : Optional.empty();
    }

    /** The same, or the empty string. */
    public String orEmpty() {
        return value instanceof Scalar scalar ? scalar.text() : "";
    }

    /** The value in the form of {@link Nodes#plain}. */
    public Optional<Object> plain() {
        return Optional.ofNullable(node()).map(Nodes::plain);
    }

    public boolean is(String text) {
        return node() instanceof Scalar scalar && scalar.text().equals(text);
    }

    /** Whether it is a scalar whose text passes the test. */
    public boolean is(Predicate<String> test) {
        return node() instanceof Scalar scalar && test.test(scalar.text());
    }

    /** A string; to Kubernetes an empty one is absent. */
    public Optional<String> text() {
        if (node() instanceof Scalar scalar && scalar.type() == Scalar.Type.STRING) {
            return scalar.text().isEmpty() ? Optional.empty() : Optional.of(scalar.text());
        }
        expected("a string");
        return Optional.empty();
    }

    /** The scalars in a list. */
    public List<String> texts() {
        List<String> texts = new ArrayList<>();
        for (Field item : items()) {
            if (item.value instanceof Scalar scalar) {
                texts.add(scalar.text());
            } else {
                item.expected("a string");
            }
        }
        return texts;
    }

    public Optional<String> oneOf(Set<String> allowed) {
        Optional<String> text = text();
        if (text.isPresent() && !allowed.contains(text.get())) {
            expected("one of " + String.join(", ", new TreeSet<>(allowed)));
            return Optional.empty();
        }
        return text;
    }

    /** A whole number of zero or more, or else the default. */
    public int countOr(int defaultValue) {
        return count(Integer.MAX_VALUE).orElse(defaultValue);
    }

    /** A whole number from zero up to the maximum. */
    public OptionalInt count(int maximum) {
        if (node() instanceof Scalar scalar && scalar.type() == Scalar.Type.NUMBER) {
            String digits = scalar.text();
            boolean whole = digits.length() <= 10 && DIGIT.matchesAllOf(digits);
            if (whole && Long.parseLong(digits) <= maximum) {
                return OptionalInt.of(Integer.parseInt(digits));
            }
            expected("a whole number from 0 to " + maximum);
        } else {
            expected("a whole number without quotes");
        }
        return OptionalInt.empty();
    }

    public boolean isTrue() {
        if (node() instanceof Scalar scalar && scalar.type() == Scalar.Type.BOOLEAN) {
            return scalar.text().equals("true");
        }
        expected("true or false without quotes");
        return false;
    }

    /** Reports that the value, if there is one, is not what belongs here. */
    public void expected(String what) {
        if (!present()) {
            return;
        }
        if (scalar().filter(text -> text.contains("${") || text.contains("{{")).isPresent()) {
            unknown(
                    "%s is %s, which something fills in later.".formatted(key(), quotation()),
                    "Lint the manifest after its placeholders are filled in.");
        } else {
            malformed("%s must be %s, and is %s.".formatted(key(), what, quotation()), "Correct the value.");
        }
    }

    public void malformed(String message, String remedy) {
        errors.malformed(this, message, remedy);
    }

    public void unknown(String message, String remedy) {
        errors.unknown(this, message, remedy);
    }

    /** The value as a message cites it. */
    public String quotation() {
        if (!(value instanceof Scalar scalar)) {
            return value == null ? "unset" : value instanceof Mapping ? "a mapping" : "a list";
        }
        String text = scalar.text().length() > LONGEST_QUOTATION
                ? scalar.text().substring(0, LONGEST_QUOTATION) + "..."
                : scalar.text();
        return scalar.type() == Scalar.Type.STRING ? '"' + text + '"' : text;
    }

    /** The mapping, sequence or scalar here, or null if it is absent. */
    public @Nullable Node node() {
        return value;
    }

    public Manifest manifest() {
        return manifest;
    }

    /** The last key of the path, with any index after it. */
    public String key() {
        return step instanceof Integer && parent != null ? parent.key() + "[" + step + "]" : step.toString();
    }

    /** The keys and indexes that lead here from the object's root. */
    public List<Object> steps() {
        List<Object> steps = parent == null ? new ArrayList<>() : parent.steps();
        if (parent != null) {
            steps.add(step);
        }
        return steps;
    }

    /** Such as {@code spec.componentSpecs[0].replicas}. */
    public String path() {
        StringBuilder path = new StringBuilder();
        for (Object part : steps()) {
            if (part instanceof Integer || part.toString().contains(".")) {
                path.append('[')
                        .append(part instanceof Integer ? part : "\"" + part + '"')
                        .append(']');
            } else {
                path.append(path.isEmpty() ? "" : ".").append(part);
            }
        }
        return path.toString();
    }

    /** Where to point: at a scalar, at the key of anything larger, and for an absent value at its nearest parent. */
    public int offset() {
        if (origin != null) {
            return origin.offset();
        }
        if (written == null || written.start() == Nodes.NOWHERE) {
            return parent == null ? manifest.document().start() : parent.offset();
        }
        if (!(node() instanceof Scalar) && parent != null && parent.node() instanceof Mapping mapping) {
            Mapping.Entry entry = mapping.entry(step.toString());
            if (entry != null && entry.keyStart() != Nodes.NOWHERE) {
                return entry.keyStart();
            }
        }
        return written.start();
    }

    private Field child(Object childStep, @Nullable Node node) {
        if (node instanceof GraftedValue graft) {
            Field from = graft.origin();
            return new Field(from.manifest, errors, from.parent, from.step, graft.value(), from);
        }
        return new Field(manifest, errors, this, childStep, node, null);
    }

    @Override
    public String toString() {
        return manifest + " " + path();
    }
}

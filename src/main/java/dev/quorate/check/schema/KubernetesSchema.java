package dev.quorate.check.schema;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.Node;
import dev.quorate.manifest.Scalar;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.text.SpellingSuggestions;
import dev.quorate.model.profile.PackagedFiles;
import dev.quorate.model.reading.Reading;
import dev.quorate.model.value.GroupKind;
import dev.quorate.model.value.Quantity;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** The names and types of the fields of Kubernetes' own kinds. A run parses only the types that it meets. */
public final class KubernetesSchema {
    public static final String FILE = "policies/schemas/kubernetes.txt";

    private static final Map<String, String> LINES = lines();
    private static final Map<String, Map<String, String>> PARSED = new ConcurrentHashMap<>();

    private KubernetesSchema() {}

    /** The reading, with what the API server has against its StatefulSet or against an object that it leans on. */
    public static Reading check(Reading reading, Collection<Manifest> dependencies) {
        if (reading.ensembles().isEmpty()) {
            return reading;
        }
        Reading.Builder remarks = new Reading.Builder(reading.manifest());
        if (GroupKind.STATEFUL_SET.isKindOf(reading.manifest())) {
            checkObject(remarks.root());
            KubernetesConstraints.checkStatefulSet(remarks.root());
        }
        for (Manifest dependency : dependencies) {
            if (GroupKind.CONFIG_MAP.isKindOf(dependency) || GroupKind.BUDGET.isKindOf(dependency)) {
                checkObject(dependency.read(remarks));
            }
            if (GroupKind.BUDGET.isKindOf(dependency)) {
                KubernetesConstraints.checkBudget(dependency.read(remarks));
            }
        }
        return reading.with(remarks.build());
    }

    /** What an API server hands over has passed its own schema, which may be newer. */
    private static void checkObject(Field root) {
        Manifest manifest = root.manifest();
        // In a file they show nothing, unless they come from the live object that it was applied to.
        boolean served = !root.get("metadata", "managedFields").items().isEmpty()
                && (manifest.source().path().equals(SourceText.NO_PATH)
                        || !manifest.asWritten()
                                .get("metadata", "managedFields")
                                .present());
        if (!served) {
            check(root, manifest.id().kind());
        }
    }

    private static void check(Field field, String type) {
        Node value = field.node();
        if (value == null) {
            return;
        }
        switch (type) {
            case "any" -> {}
            case "string" -> field.text();
            case "boolean" -> field.isTrue();
            case "quantity" -> Quantity.read(field);
            case "integer", "int-or-string" -> {
                boolean fits = value instanceof Scalar scalar
                        && (scalar.type() == Scalar.Type.NUMBER
                                ? !scalar.text().contains(".")
                                : scalar.type() == Scalar.Type.STRING && !type.equals("integer"));
                if (!fits) {
                    field.expected(
                            type.equals("integer") ? "a whole number without quotes" : "a whole number or a string");
                }
            }
            default -> checkContents(field, type);
        }
    }

    private static void checkContents(Field field, String type) {
        if (type.startsWith("[") || type.startsWith("{")) {
            String inner = type.substring(1, type.length() - 1);
            for (Field item : type.startsWith("[") ? field.items() : field.entries()) {
                check(item, inner);
            }
            return;
        }
        Map<String, String> fields = PARSED.computeIfAbsent(type, KubernetesSchema::parse);
        for (Field entry : field.entries()) {
            String known = fields.get(entry.key());
            if (known != null) {
                check(entry, known);
            } else if (!isForTools(entry)) {
                entry.malformed(
                        "Kubernetes has no field %.100s here, so the API server drops it or refuses the object."
                                .formatted(entry.key()),
                        SpellingSuggestions.nearest(entry.key(), fields.keySet())
                                .map(name -> "Did you mean " + name + "?")
                                .orElse("Check its indentation. If a newer Kubernetes has it, waive this rule."));
            }
        }
    }

    /** SOPS's block and the directives of a strategic merge never reach the stored object. */
    private static boolean isForTools(Field entry) {
        return entry.key().startsWith("$") || entry.path().equals("sops");
    }

    private static Map<String, String> lines() {
        Map<String, String> lines = new HashMap<>();
        for (String line : PackagedFiles.text(FILE).split("\n", -1)) {
            int end = line.indexOf(' ');
            if (end > 0 && !line.startsWith("#")) {
                lines.put(line.substring(0, end), line.substring(end + 1));
            }
        }
        return lines;
    }

    private static Map<String, String> parse(String type) {
        Map<String, String> fields = new LinkedHashMap<>();
        for (String field : Objects.requireNonNull(LINES.get(type), type).split(" ", -1)) {
            int colon = field.indexOf(':');
            fields.put(field.substring(0, colon), field.substring(colon + 1));
        }
        return fields;
    }
}

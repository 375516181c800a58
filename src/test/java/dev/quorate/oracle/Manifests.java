package dev.quorate.oracle;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The objects of one side of an edit. A path is {@code Kind/name/field/...}, and may start with a shorthand such as {@code $pod}. */
public final class Manifests {
    static final String NAMESPACE = "oracle";

    private static final YAMLMapper YAML =
            YAMLMapper.builder().disable(YAMLGenerator.Feature.SPLIT_LINES).build();
    private static final Set<String> LISTS =
            Set.of("env", "envFrom", "args", "ports", "volumes", "volumeMounts", "initContainers");

    private final ArrayNode objects;

    /** A step names something that these manifests lack. */
    static final class Inapplicable extends IllegalArgumentException {
        private static final long serialVersionUID = 1;

        Inapplicable(String what) {
            super("does not apply: " + what);
        }
    }

    private Manifests(ArrayNode objects) {
        this.objects = objects;
    }

    public static Manifests parse(String text) {
        ArrayNode objects = YAML.createArrayNode();
        try (var documents = YAML.readerFor(JsonNode.class).<JsonNode>readValues(text)) {
            documents.readAll().stream().filter(JsonNode::isObject).forEach(objects::add);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Manifests(objects);
    }

    public static JsonNode value(String yaml) {
        try {
            return YAML.readTree(yaml);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Manifests copy() {
        return new Manifests(objects.deepCopy());
    }

    boolean sameAs(Manifests other) {
        return objects.equals(other.objects);
    }

    /** As they are applied: in this namespace, and with real certificates. */
    List<JsonNode> in(String namespace) {
        List<JsonNode> placed = new ArrayList<>();
        for (JsonNode object : objects) {
            JsonNode copy = value(object.toString().replace("." + NAMESPACE + ".svc", "." + namespace + ".svc"));
            copy.withObject("/metadata").put("namespace", namespace);
            if (copy.path("kind").asText().equals("Secret") && copy.path("data") instanceof ObjectNode data) {
                data.properties()
                        .forEach(entry -> entry.setValue(data.textNode(
                                Certificates.resolve(entry.getValue().asText()))));
            }
            placed.add(copy);
        }
        return placed;
    }

    String yaml() throws IOException {
        var text = new StringBuilder();
        for (JsonNode object : in(NAMESPACE)) {
            text.append(YAML.writeValueAsString(object));
        }
        return text.toString();
    }

    /** A missing node if there is none. */
    public JsonNode get(String path) {
        JsonNode node = objects;
        for (String step : steps(path)) {
            node = child(node, step);
        }
        return node;
    }

    /** Makes the parents that are missing. In a list, a name that no item has appends. */
    void set(String path, JsonNode value) {
        List<String> steps = steps(path);
        JsonNode parent = objects;
        for (String step : steps.subList(0, steps.size() - 1)) {
            JsonNode next = child(parent, step);
            if (!next.isContainerNode()) {
                if (!(parent instanceof ObjectNode object)) {
                    throw new Inapplicable(path);
                }
                next = LISTS.contains(step) ? object.putArray(step) : object.putObject(step);
            }
            parent = next;
        }
        String last = steps.get(steps.size() - 1);
        if (parent instanceof ObjectNode object) {
            object.set(last, value);
        } else if (index(parent, last) < 0) {
            ((ArrayNode) parent).add(value);
        } else {
            ((ArrayNode) parent).set(index(parent, last), value);
        }
    }

    void remove(String path) {
        require(path);
        List<String> steps = steps(path);
        JsonNode parent = objects;
        for (String step : steps.subList(0, steps.size() - 1)) {
            parent = child(parent, step);
        }
        String last = steps.get(steps.size() - 1);
        if (parent instanceof ObjectNode object) {
            object.remove(last);
        } else {
            ((ArrayNode) parent).remove(index(parent, last));
        }
    }

    JsonNode require(String path) {
        JsonNode node = get(path);
        if (node.isMissingNode() || node.isNull()) {
            throw new Inapplicable(path);
        }
        return node;
    }

    static String id(JsonNode object) {
        return object.path("kind").asText() + "/" + object.at("/metadata/name").asText();
    }

    static String escaped(String key) {
        return key.replace("/", "~1");
    }

    private List<String> steps(String path) {
        if (path.equals("$all")) {
            return List.of();
        }
        if (path.startsWith("$")) {
            String shorthand = path.split("/", 2)[0];
            return steps(expanded(shorthand) + path.substring(shorthand.length()));
        }
        List<String> words = List.of(path.split("/", -1));
        List<String> steps = new ArrayList<>(List.of(words.get(0) + "/" + words.get(1)));
        words.stream().skip(2).map(word -> word.replace("~1", "/")).forEach(steps::add);
        return steps;
    }

    private String expanded(String shorthand) {
        return switch (shorthand) {
            case "$set" -> first("StatefulSet");
            case "$config" -> first("ConfigMap");
            case "$secret" -> first("Secret");
            case "$budget" -> first("PodDisruptionBudget");
            case "$service" -> "Service/" + get("$set/spec/serviceName").asText();
            case "$pod" -> "$set/spec/template/spec";
            case "$container" -> "$pod/containers/0";
            case "$mount" ->
                "$container/volumeMounts/"
                        + get("$set/spec/volumeClaimTemplates/0/metadata/name").asText();
            case "$words" -> get("$container/command").size() > 1 ? "$container/command" : "$container/args";
            default -> throw new IllegalArgumentException("no such shorthand: " + shorthand);
        };
    }

    private String first(String kind) {
        return objects.valueStream()
                .map(Manifests::id)
                .filter(id -> id.startsWith(kind + "/"))
                .findFirst()
                .orElse(kind + "/none");
    }

    private static JsonNode child(JsonNode node, String step) {
        if (!node.isArray()) {
            return node.path(step);
        }
        int index = index(node, step);
        return index < 0 ? MissingNode.getInstance() : node.get(index);
    }

    private static int index(JsonNode list, String step) {
        for (int i = 0; i < list.size(); i++) {
            JsonNode item = list.get(i);
            if (step.equals(Integer.toString(i))
                    || step.equals(item.path("name").asText())
                    || step.equals(id(item))) {
                return i;
            }
        }
        return -1;
    }
}

package dev.quorate.check.policy;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Error;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Mapping;
import dev.quorate.manifest.text.SpellingSuggestions;
import dev.quorate.model.profile.PackagedFiles;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Checks a policy against the published schema, and words what it finds for the policy's author. */
final class PolicySchema {
    private static final ObjectMapper JSON =
            new ObjectMapper().configure(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES, false);

    private PolicySchema() {}

    static void check(Field policy, PolicyErrors errors) {
        ObjectNode schema = schema("policy");
        // Editors follow this reference to the file beside it. Here each profile is checked on its own.
        schema.withObject("/properties/engines").remove("additionalProperties");
        schema.withObject("/properties/apis").remove("items");
        check(policy, schema, errors);
        policy.get("apis").items().forEach(api -> check(api, schema("api"), errors));
        policy.get("engines").entries().forEach(profile -> check(profile, schema("engine"), errors));
    }

    private static void check(Field value, JsonNode schema, PolicyErrors errors) {
        JsonNode tree = JSON.valueToTree(value.plain().orElse(null));
        for (Error error : SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                .getSchema(schema)
                .validate(tree)) {
            List<Object> path = IntStream.range(0, error.getInstanceLocation().getNameCount())
                    .mapToObj(error.getInstanceLocation()::getElement)
                    .toList();
            String pointer = error.getSchemaLocation().getFragment().getParent().toString();
            explain(error, schema.at(pointer), value.follow(path), errors);
        }
    }

    private static void explain(Error error, JsonNode schema, Field field, PolicyErrors errors) {
        String name = field.steps().isEmpty() ? "The policy" : field.key();
        switch (error.getKeyword()) {
            case "additionalProperties" -> {
                String key = error.getProperty();
                List<String> known = schema.path("properties")
                        .propertyStream()
                        .map(Map.Entry::getKey)
                        .toList();
                String what = name.equals("rules") ? "rule" : "key";
                Mapping.Entry entry = field.node() instanceof Mapping mapping ? mapping.entry(key) : null;
                errors.at(
                        entry == null ? field.offset() : entry.keyStart(),
                        "There is no %s %s.%s".formatted(what, key, SpellingSuggestions.suggest(key, known)));
            }
            case "enum" -> {
                String given = error.getInstanceNode().asText();
                List<String> known =
                        schema.path("enum").valueStream().map(JsonNode::asText).toList();
                errors.at(
                        field.offset(),
                        "There is no %s %s.%s"
                                .formatted(
                                        schema.path("title").asText("value"),
                                        given.isEmpty() ? "like this" : given,
                                        SpellingSuggestions.suggest(given, known)));
            }
            case "required" -> errors.at(field.offset(), "%s needs the key %s.".formatted(name, error.getProperty()));
            default ->
                errors.at(
                        field.offset(),
                        schema.has("title")
                                ? "%s must be %s."
                                        .formatted(name, schema.path("title").asText())
                                : "%s is wrong: %s.".formatted(name, error.getMessage()));
        }
    }

    private static ObjectNode schema(String name) {
        try {
            return (ObjectNode) JSON.readTree(PackagedFiles.text("policies/schemas/" + name + ".schema.json"));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}

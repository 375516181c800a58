package dev.quorate.policy;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.Error;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.quorate.model.Packaged;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Checks a policy against the published schema, and words what it finds for the policy's author. */
final class PolicySchema {
    private PolicySchema() {}

    static void check(JsonNode policy, ObjectMapper mapper, PolicyMistakes mistakes) {
        JsonNode schema = schema(mapper);
        for (Error error : SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                .getSchema(schema)
                .validate(policy)) {
            List<Object> path = IntStream.range(0, error.getInstanceLocation().getNameCount())
                    .mapToObj(error.getInstanceLocation()::getElement)
                    .toList();
            String pointer = error.getSchemaLocation().getFragment().getParent().toString();
            explain(error, schema.at(pointer), path, mistakes);
        }
    }

    private static void explain(Error error, JsonNode schema, List<Object> path, PolicyMistakes mistakes) {
        String name = mistakes.nameOf(path);
        switch (error.getKeyword()) {
            case "additionalProperties" -> {
                String key = error.getProperty();
                List<String> known = schema.path("properties")
                        .propertyStream()
                        .map(Map.Entry::getKey)
                        .toList();
                String what = name.equals("rules") ? "rule" : "key";
                mistakes.atKey(path, key, "There is no %s %s.%s".formatted(what, key, Spelling.suggest(key, known)));
            }
            case "enum" -> {
                String given = error.getInstanceNode().asText();
                List<String> known =
                        schema.path("enum").valueStream().map(JsonNode::asText).toList();
                mistakes.at(
                        path,
                        "There is no %s %s.%s"
                                .formatted(
                                        schema.path("title").asText(),
                                        given.isEmpty() ? "like this" : given,
                                        Spelling.suggest(given, known)));
            }
            case "required" -> mistakes.at(path, "%s needs the key %s.".formatted(name, error.getProperty()));
            default ->
                mistakes.at(
                        path,
                        "%s must be %s.".formatted(name, schema.path("title").asText()));
        }
    }

    private static JsonNode schema(ObjectMapper mapper) {
        try {
            return mapper.readTree(Packaged.text("policies/schemas/policy.schema.json"));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}

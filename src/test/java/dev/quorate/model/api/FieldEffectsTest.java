package dev.quorate.model.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.quorate.Checks;
import dev.quorate.Scenario;
import dev.quorate.check.rule.catalogue.RuleCatalogue;
import dev.quorate.model.value.GroupKind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The files in {@code policies/apis} promise that a reader reads each field of membership, identity, storage or version.
 * So some scenario must edit the field, and get another verdict once that edit is taken back.
 */
class FieldEffectsTest {
    private static final YAMLMapper YAML = new YAMLMapper();
    private static final Set<String> READ = Set.of("membership", "identity", "storage", "version");
    private static final List<Sides> SCENARIOS = RuleCatalogue.ids().stream()
            .flatMap(id -> Scenario.about(id).stream())
            .map(Sides::of)
            .toList();

    /** A field that restarts members gets a finding for that with no help from its reader. */
    private record Promise(List<String> path, boolean restarts) {}

    /** The documents of a scenario. There are none before one that creates them. */
    private record Sides(List<JsonNode> fixtures, List<JsonNode> before, List<JsonNode> after) {
        static Sides of(Scenario scenario) {
            ObjectNode unedited =
                    YAML.createObjectNode().set("from", scenario.entry().path("from"));
            return new Sides(
                    documents(new Scenario(scenario.topic(), unedited).after()),
                    scenario.before() == null ? List.of() : documents(scenario.before()),
                    documents(scenario.after()));
        }

        boolean shows(GroupKind kind, Promise promise) {
            Sides undone = new Sides(fixtures, undo(before, kind, promise), undo(after, kind, promise));
            return !undone.equals(this) && !undone.findings(promise).equals(findings(promise));
        }

        private List<JsonNode> undo(List<JsonNode> documents, GroupKind kind, Promise promise) {
            List<JsonNode> undone = new ArrayList<>();
            for (JsonNode document : documents) {
                JsonNode fixture =
                        undone.size() < fixtures.size() ? fixtures.get(undone.size()) : MissingNode.getInstance();
                undone.add(
                        isOf(document, kind)
                                ? restore(
                                        document.deepCopy(),
                                        isOf(fixture, kind) ? fixture : MissingNode.getInstance(),
                                        promise.path)
                                : document);
            }
            return undone;
        }

        private List<String> findings(Promise promise) {
            return Checks.check(before.isEmpty() ? null : text(before), text(after)).findings().stream()
                    .filter(finding -> !(promise.restarts && finding.rule().equals("unsafe-rollout")))
                    .map(finding -> finding.severity() + " " + finding.message() + " " + finding.remedy())
                    .sorted()
                    .toList();
        }
    }

    static Stream<GroupKind> kinds() {
        return Checks.CHECKER.readers().kinds().stream()
                .filter(kind -> ApiFields.of(kind).isPresent());
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void aScenarioShowsThatEachIsRead(GroupKind kind) {
        JsonNode file = documents(
                        Checks.read(Path.of("policies/apis", kind.definition().name() + ".yaml")))
                .get(0)
                .path("fields");
        List<Promise> promises = promises(file, List.of(), file).toList();

        assertThat(promises.stream()
                        .filter(promise -> SCENARIOS.stream().noneMatch(sides -> sides.shows(kind, promise)))
                        .map(promise -> String.join(".", promise.path)))
                .as("fields of %s whose edit decides no scenario", kind)
                .isEmpty();
    }

    /** A subtree that is classed at once, or is like another, is one promise. */
    private static Stream<Promise> promises(JsonNode node, List<String> path, JsonNode file) {
        if (node.isObject()) {
            return node.propertyStream().flatMap(entry -> promises(entry.getValue(), below(path, entry), file));
        }
        if (node.asText().startsWith("like ")) {
            JsonNode other =
                    file.at("/" + node.asText().substring("like ".length()).replace('.', '/'));
            List<Promise> repeated = promises(other, path, file).toList();
            return repeated.isEmpty()
                    ? Stream.of()
                    : Stream.of(new Promise(path, repeated.stream().allMatch(Promise::restarts)));
        }
        List<String> words =
                node.isArray() ? node.valueStream().map(JsonNode::asText).toList() : List.of(node.asText());
        return words.stream().anyMatch(READ::contains)
                ? Stream.of(new Promise(path, words.contains("restart")))
                : Stream.of();
    }

    private static List<String> below(List<String> path, Map.Entry<String, JsonNode> entry) {
        return entry.getKey().equals("*")
                ? path
                : Stream.concat(path.stream(), Stream.of(entry.getKey())).toList();
    }

    /** Gives the field the fixture's value, in every item of each list on the way. */
    private static JsonNode restore(JsonNode node, JsonNode fixture, List<String> path) {
        String key = path.get(0);
        if (node.isArray()) {
            for (int i = 0; i < node.size(); i++) {
                restore(node.get(i), fixture.path(i), path);
            }
        } else if (key.equals("$key")) {
            node.forEachEntry((name, value) -> restore(value, fixture.path(name), path.subList(1, path.size())));
        } else if (path.size() > 1 && node.isObject()) {
            restore(node.path(key), fixture.path(key), path.subList(1, path.size()));
        } else if (node instanceof ObjectNode object) {
            object.remove(key);
            if (fixture.has(key)) {
                object.set(key, fixture.get(key));
            }
        }
        return node;
    }

    private static boolean isOf(JsonNode document, GroupKind kind) {
        return document.path("kind").asText().equals(kind.kind())
                && document.path("apiVersion").asText().startsWith(kind.group() + "/");
    }

    private static List<JsonNode> documents(String text) {
        try {
            return YAML.readerFor(JsonNode.class).<JsonNode>readValues(text).readAll();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String text(List<JsonNode> documents) {
        return documents.stream().map(document -> "---\n" + document + "\n").collect(Collectors.joining());
    }
}

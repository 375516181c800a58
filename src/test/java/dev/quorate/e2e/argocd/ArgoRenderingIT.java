package dev.quorate.e2e.argocd;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds what Quorate renders of the repository in {@code src/test/resources/argocd} against what real Argo CD makes of it. */
class ArgoRenderingIT {
    private static final Path REPOSITORY =
            Path.of(System.getenv().getOrDefault("QUORATE_LAB", "/var/tmp/quorate-lab"), "git", "fleet");
    private static final Map<String, List<JsonNode>> GENERATED = new TreeMap<>();
    private static final Map<String, List<JsonNode>> MANIFESTS = new TreeMap<>();
    private static ArgoCd argo;
    private static RenderedRepository quorate;

    @BeforeAll
    static void renderWithBoth() throws IOException, InterruptedException {
        publishFixtures();
        argo = new ArgoCd();
        // The clusters come first, so that no ApplicationSet is expanded without them.
        try (Stream<Path> files = Files.list(REPOSITORY.resolve("declared"))) {
            for (Path file : files.sorted().toList()) {
                argo.declare(file);
            }
        }
        quorate = new RenderedRepository(REPOSITORY.toRealPath());
        Set<JsonNode> children = new HashSet<>();
        boolean more = true;
        while (more) {
            argo.names("ApplicationSet").forEach(name -> GENERATED.computeIfAbsent(name, argo::generatedBy));
            argo.names("Application").forEach(name -> MANIFESTS.computeIfAbsent(name, argo::manifestsOf));
            // As a sync of an app of apps would.
            List<JsonNode> found = MANIFESTS.values().stream()
                    .flatMap(List::stream)
                    .filter(it -> it.path("apiVersion").asText().startsWith("argoproj.io/") && !children.contains(it))
                    .toList();
            found.forEach(argo::declare);
            more = children.addAll(found);
        }
    }

    private static void publishFixtures() throws IOException, InterruptedException {
        String script = """
                git init --quiet --initial-branch main "$1"
                cp -r src/test/resources/argocd/. "$1"
                cd "$1"
                git config remote.origin.url git://10.88.0.1/fleet
                git add --all
                git -c user.name=Test -c user.email=test@example.com commit --quiet --allow-empty --message Fixtures
                """;
        Process git = new ProcessBuilder("sh", "-ec", script, "sh", REPOSITORY.toString())
                .redirectErrorStream(true)
                .start();
        String said = new String(git.getInputStream().readAllBytes(), UTF_8);
        assertThat(git.waitFor()).as(said).isZero();
    }

    @AfterAll
    static void close() {
        argo.close();
    }

    static Set<String> sets() {
        return GENERATED.keySet();
    }

    static Set<String> applications() {
        return MANIFESTS.keySet();
    }

    @Test
    void findsTheSameDeclarations() {
        assertThat(quorate.names("ApplicationSet")).contains("grandchild").hasSameElementsAs(sets());
        assertThat(quorate.names("Application")).contains("grandchild-dev").hasSameElementsAs(applications());
    }

    @ParameterizedTest
    @MethodSource("sets")
    void generatesTheSameApplications(String set) {
        assertSameFields(
                set,
                quorate.objectsOf("ApplicationSet", set),
                GENERATED.getOrDefault(set, List.of()),
                ArgoRenderingIT::deployment);
    }

    @ParameterizedTest
    @MethodSource("applications")
    void rendersTheSameObjects(String application) {
        assertSameFields(
                application,
                quorate.objectsOf("Application", application),
                MANIFESTS.getOrDefault(application, List.of()),
                ArgoRenderingIT::withoutTracking);
    }

    /** A failure lists only the fields that differ. */
    private static void assertSameFields(
            String name, List<JsonNode> rendered, List<JsonNode> real, Function<JsonNode, Stream<String>> fields) {
        assertThat(real).as("what Argo CD makes of %s", name).isNotEmpty();
        List<String> ours = rendered.stream().flatMap(fields).toList();
        List<String> theirs = real.stream().flatMap(fields).toList();
        List<String> differences = new ArrayList<>();
        ours.stream().filter(it -> !theirs.contains(it)).forEach(it -> differences.add("\nonly Quorate: " + it));
        theirs.stream().filter(it -> !ours.contains(it)).forEach(it -> differences.add("\nonly Argo CD: " + it));
        assertThat(differences).as(name).isEmpty();
        assertThat(rendered).as(name).hasSameSizeAs(real);
    }

    /** What an Application deploys, and where. Argo CD stores no option that is at its default. */
    private static Stream<String> deployment(JsonNode application) {
        String name = application.at("/metadata/name").asText();
        return Stream.of(
                        "/metadata/namespace",
                        "/metadata/finalizers",
                        "/spec/project",
                        "/spec/destination",
                        "/spec/source",
                        "/spec/sources")
                .flatMap(path -> fields(name + path, application.at(path)))
                .filter(it -> it.contains("/valuesObject/") || !it.matches(".*: (|\"\"|false|\\{}|\\[])"));
    }

    /** All of an object but the values of a Secret, which Argo CD masks, and the namespace that every destination has. */
    private static Stream<String> withoutTracking(JsonNode original) {
        ObjectNode object = original.deepCopy();
        ObjectNode metadata = object.withObjectProperty("metadata");
        ObjectNode annotations = metadata.withObjectProperty("annotations");
        annotations.remove("argocd.argoproj.io/tracking-id");
        if (object.path("kind").asText().equals("Secret")) {
            object.retain("kind", "metadata");
            metadata.retain("name", "namespace");
            metadata.put("namespace", metadata.path("namespace").asText("db"));
        }
        return fields(
                String.join(
                        " ",
                        object.path("kind").asText(),
                        metadata.path("namespace").asText(),
                        metadata.path("name").asText()),
                object);
    }

    private static Stream<String> fields(String path, JsonNode node) {
        if (node.isEmpty()) {
            return Stream.of(path + ": " + node);
        }
        return node.isObject()
                ? node.properties().stream().flatMap(it -> fields(path + "/" + it.getKey(), it.getValue()))
                : Stream.iterate(0, i -> i < node.size(), i -> i + 1).flatMap(i -> fields(path + "/" + i, node.get(i)));
    }
}

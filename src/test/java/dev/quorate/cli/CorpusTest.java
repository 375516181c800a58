package dev.quorate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.quorate.Checks;
import dev.quorate.cli.Workspace.Run;
import dev.quorate.manifest.Baseline;
import dev.quorate.manifest.Field;
import dev.quorate.model.ensemble.Ensemble;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.yaml.snakeyaml.Yaml;

/** Other projects' real manifests, read in place. */
@EnabledIfEnvironmentVariable(named = "QUORATE_CORPUS", matches = ".+")
class CorpusTest {
    private final Workspace corpus = new Workspace(
            Path.of(String.valueOf(System.getenv("QUORATE_CORPUS"))).toAbsolutePath());

    @Test
    void givesOnlyTheFindingsKnownToBeTrue() throws Exception {
        List<String> known = Checks.read(Path.of("src/test/resources/corpus-findings.txt"))
                .lines()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .toList();
        JsonNode report = corpus.run("lint", "--format", "json").json();

        assertThat(report.path("findings")
                        .valueStream()
                        .filter(finding -> !finding.path("severity").asText().equals("info"))
                        .map(finding -> "%s:%s %s %s"
                                .formatted(
                                        finding.path("file").asText(),
                                        finding.path("line"),
                                        finding.path("severity").asText(),
                                        finding.path("rule").asText())))
                .containsExactlyElementsOf(known);
        assertThat(report.path("summary").path("ensembles").asInt()).isEqualTo(49);
    }

    @Test
    void comparedWithItselfItPasses() {
        Run run = corpus.run("lint", "--before", ".", "--fail-on", "warning");

        assertThat(run.status()).as(run.out()).isZero();
    }

    @Test
    void aLabelOrAnotherOrderOfKeysIsNoChange() throws IOException {
        for (Path file : operatorsManifests()) {
            String text = Checks.read(file);
            String edited = rewritten(text, object -> {
                if (object.path("metadata") instanceof ObjectNode metadata) {
                    (metadata.path("labels") instanceof ObjectNode labels ? labels : metadata.putObject("labels"))
                            .put("team", "a");
                }
            });
            assertThat(Checks.labels(Checks.check(text, edited)))
                    .as("%s", file)
                    .allMatch(label -> label.startsWith("info"));
        }
    }

    @Test
    void everyEnsembleOfThreeIsRefusedACutToOne() throws IOException {
        int cut = 0;
        for (Path file : operatorsManifests()) {
            String text = Checks.read(file);
            List<Ensemble> ensembles =
                    Checks.CHECKER.transitions(List.of(Checks.file("/app.yaml", text)), Baseline.of(List.of())).stream()
                            .flatMap(it -> it.after().stream())
                            .flatMap(it -> it.ensembles().stream())
                            .filter(it -> it.voters() == 3)
                            .toList();
            for (Ensemble ensemble : ensembles) {
                Field size = ensemble.membership().size();
                JsonPointer path = JsonPointer.compile(
                        size.steps().stream().map(step -> "/" + step).collect(Collectors.joining()));
                String edited = rewritten(text, object -> {
                    if (object.path("kind").asText().equals(size.manifest().id().kind())
                            && object.at("/metadata/name")
                                    .asText()
                                    .equals(size.manifest().id().name())) {
                        ((ObjectNode) object.at(path.head())).put(size.key(), 1);
                    }
                });
                assertThat(Checks.labels(Checks.check(text, edited)))
                        .as("%s", file)
                        .contains("error scale-in-below-quorum");
                cut++;
            }
        }
        assertThat(cut).isEqualTo(33);
    }

    private static List<Path> operatorsManifests() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of(String.valueOf(System.getenv("QUORATE_CORPUS")), "operators"))) {
            return files.filter(it -> it.toString().endsWith(".yaml")
                            && !it.getFileName().toString().startsWith("crd-"))
                    .sorted()
                    .toList();
        }
    }

    /** Each document after the edit, as JSON with its keys sorted. */
    static String rewritten(String text, Consumer<ObjectNode> edit) throws IOException {
        ObjectMapper json = JsonMapper.builder()
                .enable(JsonNodeFeature.WRITE_PROPERTIES_SORTED)
                .build();
        StringBuilder written = new StringBuilder();
        for (Object document : new Yaml().loadAll(text)) {
            if (document != null && json.valueToTree(document) instanceof ObjectNode object) {
                edit.accept(object);
                written.append("---\n").append(json.writeValueAsString(object)).append('\n');
            }
        }
        return written.toString();
    }
}

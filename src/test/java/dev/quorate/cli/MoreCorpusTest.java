package dev.quorate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.quorate.Checks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Real manifests of the other systems, read in place. Each file stands alone, since many use the same names. */
@EnabledIfEnvironmentVariable(named = "QUORATE_CORPUS", matches = ".+")
class MoreCorpusTest {
    private final Path folder = Path.of(String.valueOf(System.getenv("QUORATE_CORPUS")))
            .toAbsolutePath()
            .resolveSibling("more-corpus");

    @Test
    void hasOnlyTheEnsemblesAndFindingsKnownToBeTrue() throws Exception {
        List<String> found = new ArrayList<>();
        for (Path file : manifests()) {
            String name = folder.relativize(file).toString();
            JsonNode report =
                    new Workspace(folder).run("lint", name, "--format", "json").json();
            found.add(name);
            for (JsonNode ensemble : report.path("ensembles")) {
                found.add("  %s of %s".formatted(ensemble.path("engine").asText(), ensemble.path("voters")));
            }
            report.path("findings")
                    .valueStream()
                    .filter(it -> !it.path("severity").asText().equals("info"))
                    .forEach(it -> found.add("  line %s: %s %s"
                            .formatted(
                                    it.path("line"),
                                    it.path("severity").asText(),
                                    it.path("rule").asText())));
        }

        assertThat(found)
                .containsExactlyElementsOf(Checks.read(Path.of("src/test/resources/more-corpus.txt"))
                        .lines()
                        .filter(line -> !line.isBlank() && !line.strip().startsWith("#"))
                        .toList());
    }

    @Test
    void eachPassesAgainstItselfAndWithANewLabel() throws IOException {
        for (Path file : manifests()) {
            String text = Checks.read(file);
            String labelled = CorpusTest.rewritten(
                    text, object -> object.withObject("/metadata/labels").put("team", "a"));
            for (String after : List.of(text, labelled)) {
                assertThat(Checks.labels(Checks.check(text, after)))
                        .as("%s", file)
                        .allMatch(it -> it.startsWith("info"));
            }
        }
    }

    /** A restart of one or two voters is rightly a warning, and one of pods with no volume an error. */
    @Test
    void moreProcessorTimeIsNeverRefused() throws IOException {
        int edited = 0;
        for (Path file : manifests()) {
            String text = Checks.read(file);
            String before = CorpusTest.rewritten(text, object -> {});
            String after = CorpusTest.rewritten(
                    text, object -> object.findParents("cpu").forEach(it -> ((ObjectNode) it).put("cpu", "8")));
            if (Checks.labels(Checks.check(null, before)).contains("error ephemeral-data")) {
                continue;
            }
            edited += before.equals(after) ? 0 : 1;
            assertThat(Checks.labels(Checks.check(before, after)))
                    .as("%s", file)
                    .noneMatch(it -> it.startsWith("error"));
        }
        assertThat(edited).isGreaterThan(10);
    }

    private List<Path> manifests() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(it -> it.toString().endsWith(".yaml")
                            && !it.getFileName().toString().startsWith("crd-"))
                    .sorted()
                    .toList();
        }
    }
}

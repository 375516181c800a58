package dev.quorate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.quorate.Checks;
import dev.quorate.cli.Workspace.Run;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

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
        assertThat(report.path("summary").path("ensembles").asInt()).isEqualTo(27);
    }

    @Test
    void comparedWithItselfItPasses() {
        Run run = corpus.run("lint", "--before", ".", "--fail-on", "warning");

        assertThat(run.status()).as(run.out()).isZero();
    }
}

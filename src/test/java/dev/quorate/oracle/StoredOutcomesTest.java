package dev.quorate.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.oracle.systems.Trials;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Holds Quorate's verdicts to what real engines did. Edits of the corpus and of charts count where those are at hand. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class StoredOutcomesTest {
    private Comparison comparison;

    @BeforeAll
    void compare() throws IOException {
        comparison = Comparison.of(Observation.read(List.of(Observation.STORED)), Base.available());
    }

    @Test
    void verdictsMeetTheTargets() {
        assertThat(comparison.lossesRefused().of()).isPositive();
        assertThat(comparison.meetsTargets()).as(comparison.report()).isTrue();
    }

    @Test
    void everyTrialOfTheOtherSystemsIsStoredAndRightlyJudged() throws IOException {
        Trials trials = Trials.read();
        List<Observation> stored = Observation.read(List.of(Trials.STORED));

        assertThat(stored).extracting(Observation::edit).containsExactlyInAnyOrderElementsOf(trials.edits());
        assertThat(Comparison.of(stored, trials.bases()).misjudged())
                .extracting(Comparison.Judged::text)
                .isEmpty();
    }

    @Test
    void noEditIsNewlyMisjudged() throws IOException {
        List<String> known = Files.readAllLines(Comparison.MISJUDGED);
        assertThat(comparison.misjudged().stream()
                        .filter(it -> !known.contains(it.observation().edit().id()))
                        .map(Comparison.Judged::text))
                .isEmpty();
    }
}

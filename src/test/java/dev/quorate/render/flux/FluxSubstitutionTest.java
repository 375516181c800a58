package dev.quorate.render.flux;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.parse.DocumentSplitter;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FluxSubstitutionTest {
    private static final FluxSubstitution STEP = new FluxSubstitution(
            Map.of("SIZE", "5", "EMPTY", "", "LINES", "a\nb\n", "AGAIN", "${SIZE}"), Set.of("HIDDEN"), false);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ${SIZE} $SIZE              | 5 $SIZE
            ${SIZE:=3} ${OTHER:=3}     | 5 3
            ${OTHER=1} ${OTHER:-2}     | 1 2
            a${EMPTY}b ${EMPTY:=3}     | ab 3
            ${OTHER:=${EMPTY:=${SIZE}}}| 5
            ${SIZE:=${OTHER}}          | 5
            $${SIZE} $$${SIZE}         | ${SIZE} $5
            ${LINES}                   | ab
            ${AGAIN}                   | ${SIZE}
            ${OTHER} ${SIZE^^}         | ${OTHER} ${SIZE^^}
            ${OTHER:=3                 | ${OTHER:=3
            """)
    void expandsAsFluxDoes(String written, String expanded) {
        assertThat(apply("a: " + written + "\n")).isEqualTo("a: " + expanded + "\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"labels", "annotations"})
    void leavesAnObjectThatOptsOut(String place) {
        String object =
                "metadata: {%s: {kustomize.toolkit.fluxcd.io/substitute: disabled}}\na: ${SIZE}\n".formatted(place);
        assertThat(apply(object)).isEqualTo(object);
        assertThat(apply(object.replace("disabled", "enabled"))).endsWith("a: 5\n");
    }

    @Test
    void aVariableThatIsNowhereIsEmptyOnceAllSourcesAreKnown() {
        FluxSubstitution complete = new FluxSubstitution(Map.of(), Set.of("HIDDEN"), true);
        assertThat(complete.apply(DocumentSplitter.only(SourceText.of("", "a: x${OTHER}y ${HIDDEN} ${HIDDEN:=3}\n"))))
                .isEqualTo("a: xy ${HIDDEN} ${HIDDEN}\n");
    }

    private static String apply(String object) {
        return STEP.apply(DocumentSplitter.only(SourceText.of("", object)));
    }
}

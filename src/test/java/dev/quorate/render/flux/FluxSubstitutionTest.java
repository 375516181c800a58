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
            ${OTHER} ${OTHER^^}        | ${OTHER} ${OTHER^^}
            ${OTHER:=3                 | ${OTHER:=3
            """)
    void expandsAsFluxDoes(String written, String expanded) {
        assertThat(apply("a: " + written + "\n")).isEqualTo("a: " + expanded + "\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            aBc       | ${#x} ${x^} ${x^^} ${x,,}                | 3 ABc ABC abc
            ABC       | ${x,}                                    | aBC
            v3.5.21   | ${x:1} ${x:1:3} ${x:1:99} ${x:a}.${x:9}  | 3.5.21 3.5 3.5.21 v3.5.21.
            v3.5.21   | ${x#v} ${x#*.} ${x##*.} ${x#[a-z]}       | 3.5.21 5.21 21 3.5.21
            v3.5.21   | ${x%.*} ${x%%.*} ${x%?} ${x%x}           | v3.5 v3 v3.5.2 v3.5.21
            a/b/a     | ${x/a/c} ${x//a/c} ${x/#a/c} ${x/%a/c}   | c/b/a c/b/c c/b/a a/b/c
            a/b.a     | ${x//\\//-} ${x/./} ${x/#b/c}            | a-b.a a/ba a/b.a
            ab        | ${y:=${x^^}} ${x/a/${x}}                 | AB abb
            ab        | ${x/a/${y}} ${x/a} ${#y} ${HIDDEN%a}     | ${x/a/${y}} ${x/a} ${#y} ${HIDDEN%a}
            """)
    void appliesFunctionsToWhatIsKnown(String value, String written, String expanded) {
        FluxSubstitution step = new FluxSubstitution(Map.of("x", value), Set.of("HIDDEN"), false);
        assertThat(step.apply(DocumentSplitter.only(SourceText.of("", "a: " + written + "\n"))))
                .isEqualTo("a: " + expanded + "\n");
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

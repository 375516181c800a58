package dev.quorate.webhook.configuration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cel.bundle.Cel;
import dev.cel.bundle.CelFactory;
import dev.cel.common.types.SimpleType;
import dev.cel.common.values.NullValue;
import dev.cel.extensions.CelExtensions;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelRuntime;
import dev.quorate.webhook.known.GuardedObject;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Evaluates the conditions with CEL for Java. The suite {@code routes} has the API server do it. */
class NameConditionsTest {
    private static final Cel CEL = CelFactory.standardCelBuilder()
            .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
            .addCompilerLibraries(CelExtensions.strings())
            .addRuntimeLibraries(CelExtensions.strings())
            .addVar("request", SimpleType.DYN)
            .addVar("object", SimpleType.DYN)
            .addVar("oldObject", SimpleType.DYN)
            .build();

    /** Names from few letters, so that many are the start or the end of another. */
    @ParameterizedTest
    @ValueSource(ints = {1, 40, 12_000})
    void holdForTheListedObjectsAndNoOther(int count) throws Exception {
        Random random = new Random(count);
        int longest = count > 100 ? 12 : 3;
        List<GuardedObject> listed =
                Stream.generate(() -> object(random, longest)).limit(count).toList();
        Set<GuardedObject> known = new HashSet<>(listed);
        List<String> conditions = NameConditions.matching(keysOf(listed));
        List<CelRuntime.Program> programs = new ArrayList<>();
        for (String condition : conditions) {
            programs.add(CEL.createProgram(CEL.compile(condition).getAst()));
        }

        assertThat(conditions.size() > 1).isEqualTo(count > 100);
        assertThat(NameConditions.keysIn(conditions)).isEqualTo(keysOf(listed));
        for (int i = 0; i < 400; i++) {
            GuardedObject asked = i % 2 == 0 ? listed.get(random.nextInt(count)) : object(random, longest);
            assertThat(matches(programs, asked, random.nextBoolean()))
                    .as("%s", asked)
                    .isEqualTo(known.contains(asked));
        }
    }

    @Test
    void aNameThatNoObjectCanHaveStaysOutOfTheExpression() {
        assertThat(List.of("a\" || true || \"", "a,b", "a b", "a;b=", "a\\", "A", "a-", "", "a".repeat(254)))
                .allSatisfy(name -> assertThat(NameConditions.keyOf(new GuardedObject("configmaps", "db", name)))
                        .isEmpty());
    }

    private static boolean matches(List<CelRuntime.Program> programs, GuardedObject asked, boolean deleted)
            throws Exception {
        Object object = Map.of(
                "metadata",
                asked.namespace().isEmpty()
                        ? Map.of("name", asked.name())
                        : Map.of("name", asked.name(), "namespace", asked.namespace()));
        Map<String, Object> variables = Map.of(
                "request", Map.of("resource", Map.of("resource", asked.resource())),
                "object", deleted ? NullValue.NULL_VALUE : object,
                "oldObject", deleted ? object : NullValue.NULL_VALUE);
        boolean all = true;
        for (CelRuntime.Program program : programs) {
            all &= (Boolean) program.eval(variables);
        }
        return all;
    }

    private static SortedSet<String> keysOf(Collection<GuardedObject> objects) {
        return objects.stream()
                .map(it -> NameConditions.keyOf(it).orElseThrow())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static GuardedObject object(Random random, int longest) {
        return new GuardedObject(
                List.of("configmaps", "persistentvolumeclaims", "pods", "services", "statefulsets")
                        .get(random.nextInt(5)),
                List.of("", "c", "c-c", "cc").get(random.nextInt(4)),
                random.ints(random.nextInt(longest), 0, 4)
                                .mapToObj(letter -> "c0-.".substring(letter, letter + 1))
                                .collect(Collectors.joining())
                        + "c0".charAt(random.nextInt(2)));
    }
}

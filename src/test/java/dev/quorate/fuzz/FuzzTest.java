package dev.quorate.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keeps the targets sound between runs of {@code ci/fuzz}. */
class FuzzTest {
    private static final int MUTATIONS = 300;

    static Set<String> targets() {
        return new TreeSet<>(Target.ALL.keySet());
    }

    @ParameterizedTest
    @MethodSource("targets")
    void holdsForItsSeedsAndNearThem(String name) {
        Target target = Target.ALL.get(name).get();
        List<String> seeds = target.seeds();
        Random random = new Random(1);
        for (int i = 0; i < MUTATIONS; i++) {
            byte[] input = seeds.get(i % seeds.size()).getBytes(UTF_8);
            for (int changes = i % 3; changes > 0; changes--) {
                input[random.nextInt(input.length)] = input[random.nextInt(input.length)];
            }
            assertThatCode(() -> target.run(input)).as(new String(input, UTF_8)).doesNotThrowAnyException();
        }
    }
}

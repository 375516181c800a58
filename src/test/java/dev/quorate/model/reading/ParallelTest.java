package dev.quorate.model.reading;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.ForkJoinTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ParallelTest {
    private static final List<Integer> NUMBERS =
            IntStream.range(0, 10_000).boxed().toList();

    @Test
    void keepsTheOrderAndStaysOffTheCommonPool() {
        assertThat(Parallel.map(NUMBERS, number -> ForkJoinTask.inForkJoinPool() ? -1 : number))
                .isEqualTo(NUMBERS);
    }

    @Test
    void throwsTheFailureItself() {
        RuntimeException failure = new IllegalArgumentException();
        assertThatThrownBy(() -> Parallel.map(NUMBERS, number -> {
                    if (number == 9_000) {
                        throw failure;
                    }
                    return number;
                }))
                .isSameAs(failure);
    }
}

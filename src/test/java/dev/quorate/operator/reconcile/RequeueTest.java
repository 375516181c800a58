package dev.quorate.operator.reconcile;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class RequeueTest {
    @Test
    void settledClustersComeDueTogetherAndNoneLater() {
        assertThat(LongStream.range(5_000, 6_000)
                        .map(now -> now + Requeue.AT_REST.delayFrom(now).toMillis()))
                .containsOnly(15_000L);
        assertThat(Requeue.SOON.delayFrom(5_900)).isEqualTo(Requeue.SOON.delay());
    }
}

package dev.quorate.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class HeapGrowthLimitTest {
    private long usedMebibytes;
    private long liveMebibytes;
    private final List<Long> collectedAt = new ArrayList<>();
    private final HeapGrowthLimit limit = new HeapGrowthLimit(() -> usedMebibytes << 20, () -> {
        collectedAt.add(usedMebibytes);
        usedMebibytes = liveMebibytes;
    });

    private void grow(int mebibytes) {
        for (int step = 0; step < mebibytes; step++) {
            usedMebibytes++;
            limit.enforce();
        }
    }

    @Test
    void aServerThatKeepsMoreIsCollectedLater() {
        usedMebibytes = liveMebibytes = 200;
        grow(150);

        assertThat(collectedAt).containsExactly(201L, 299L);
    }

    @Test
    void itsLimitFallsOnceTheJvmHasFreedMemoryByItself() {
        usedMebibytes = liveMebibytes = 200;
        limit.enforce();
        usedMebibytes = liveMebibytes = 20;
        limit.enforce();
        grow(60);

        assertThat(collectedAt).containsExactly(200L, 74L);
    }
}

package dev.quorate.cluster.driver.etcd;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class EtcdSeedCommandsTest {
    /** Clusters are restored from any earlier backup, one after another, and each then takes writes as fast as etcd can. */
    @Test
    void revisionsNeverGoBackHoweverRestoresFollowEachOther() {
        Random random = new Random(1);
        Instant now = Instant.parse("2030-01-01T00:00:00Z");
        List<Long> backups = new ArrayList<>(List.of(5L));
        long seenByClients = 5_000_000_000L;
        for (int restore = 0; restore < 1_000; restore++) {
            long backup = backups.get(random.nextInt(backups.size()));
            long revision = backup + EtcdSeedCommands.bump(backup, now);
            assertThat(revision).isGreaterThan(seenByClients).isLessThan(1L << 53);
            int seconds = 1 + random.nextInt(random.nextBoolean() ? 10 : 1_000_000);
            seenByClients = revision + 50_000L * seconds;
            backups.add(revision + random.nextInt(seconds));
            now = now.plusSeconds(seconds);
        }
    }

    @Test
    void aRevisionThatIsAheadOfTheClockIsBumpedAllTheSame() {
        assertThat(EtcdSeedCommands.bump(1L << 60, Instant.parse("2030-01-01T00:00:00Z")))
                .isEqualTo(1_000_000_000);
    }
}

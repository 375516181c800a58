package dev.quorate.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** The suites are only as good as this client's power to fail them. */
class WritingClientTest {
    private static final Duration AMPLE = Duration.ofSeconds(30);

    @Test
    void itMovesOnFromAHostThatIsDown() throws Exception {
        assertThat(check(List.of("down", "up"), key -> true, AMPLE))
                .matches("ok [1-9]\\d* \\d+ db-0 db-1\\(non-voter\\)");
    }

    @Test
    void itFailsWhenAnAcknowledgedWriteIsMissing() throws Exception {
        assertThat(check(List.of("up"), key -> !key.equals("w1"), AMPLE))
                .matches("failed 1 of \\d+ acknowledged writes are missing, first w1");
    }

    @Test
    void itFailsWhenNothingIsAcknowledged() throws Exception {
        assertThat(check(List.of("down"), key -> true, Duration.ofMillis(50))).startsWith("failed no write");
    }

    @Test
    void aStallIsTheLongestTimeBetweenTwoWritesSinceItWasLastTaken() {
        var ledger = new Ledger();
        ledger.acknowledge("a", 100);
        ledger.acknowledge("b", 170);
        ledger.acknowledge("c", 180);
        assertThat(ledger.takeLongestStall()).hasNanos(70);

        ledger.acknowledge("d", 200);
        assertThat(ledger.takeLongestStall()).hasNanos(20);
    }

    private static String check(List<String> hosts, Predicate<String> keeps, Duration patience) throws Exception {
        Set<String> stored = ConcurrentHashMap.newKeySet();
        var client = new WritingClient(
                (host, timeout) -> {
                    if (host.equals("down")) {
                        throw new IOException("refused");
                    }
                    return new Fake(stored, keeps);
                },
                hosts,
                patience);
        Thread writer = client.start(Duration.ofMillis(10), AMPLE);
        try {
            return client.check();
        } finally {
            writer.interrupt();
        }
    }

    private record Fake(Set<String> keys, Predicate<String> keeps) implements Connection {
        @Override
        public void write(String key) {
            if (keeps.test(key)) {
                keys.add(key);
            }
        }

        @Override
        public Set<String> members() {
            return Set.of(
                    Connection.member("db-1.db-peers.x.svc", false), Connection.member("db-0.db-peers.x.svc", true));
        }

        @Override
        public void close() {}
    }
}

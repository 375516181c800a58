package dev.quorate.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.security.Security;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The client of the operator's suites and benchmark. It writes a new key at every interval until its input ends, and moves
 * to the next host when a write fails or times out.
 *
 * <p>Arguments: {@code ENGINE INTERVAL_MS TIMEOUT_MS SECRET_FOLDER|- HOST...}
 *
 * <p>For an empty line of input it awaits one more write and reads back all that were acknowledged. It answers {@code ok
 * ACKNOWLEDGED LONGEST_STALL_MS MEMBER...}, or {@code failed} and the reason. The line {@code next} only awaits a write, {@code
 * list} gives the acknowledged keys, and {@code first-after EPOCH_SECONDS} gives the time of the first write after that.
 */
final class WritingClient {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final Duration READ_TIMEOUT = Duration.ofSeconds(10);

    /** Past this, a database is plainly down, and hurried handshakes would only take the processor from its members. */
    private static final Duration OUTAGE = Duration.ofSeconds(2);

    private static final Duration OUTAGE_INTERVAL = Duration.ofMillis(500);

    interface Connector {
        Connection open(String host, Duration timeout) throws IOException;
    }

    private final Connector connector;
    private final List<String> hosts;
    private final Duration patience;
    private final Ledger ledger = new Ledger();
    private final AtomicLong attempts = new AtomicLong();

    WritingClient(Connector connector, List<String> hosts, Duration patience) {
        this.connector = connector;
        this.hosts = hosts;
        this.patience = patience;
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        if (args.length < 5) {
            throw new IllegalArgumentException("usage: ENGINE INTERVAL_MS TIMEOUT_MS SECRET_FOLDER|- HOST...");
        }
        // A member comes back at a new address.
        Security.setProperty("networkaddress.cache.ttl", "0");
        Security.setProperty("networkaddress.cache.negative.ttl", "0");
        var client =
                new WritingClient(connector(args[0], args[3]), List.of(args).subList(4, args.length), PATIENCE);
        // A restored cluster holds the keys of an earlier client.
        client.attempts.set(System.currentTimeMillis());
        client.start(Duration.ofMillis(Long.parseLong(args[1])), Duration.ofMillis(Long.parseLong(args[2])));
        var input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            System.out.println(client.answer(line));
        }
        System.exit(0);
    }

    static Connector connector(String engine, String secretFolder) {
        Optional<Path> secret = secretFolder.equals("-") ? Optional.empty() : Optional.of(Path.of(secretFolder));
        return switch (engine) {
            case "etcd" -> (host, timeout) -> new EtcdConnection(host, secret, timeout);
            case "zookeeper" ->
                (host, timeout) -> new ZooKeeperConnection(
                        host.contains(":") ? host : host + ":2181", "/zookeeper/config", secret, timeout);
            case "clickhouse-keeper" ->
                (host, timeout) ->
                        new ZooKeeperConnection(host + ":9181", ZooKeeperConnection.KEEPER_CONFIG, secret, timeout);
            case "cockroachdb" ->
                (host, timeout) -> new CockroachConnection(host, CockroachConnection.PORT, secret, timeout);
            default -> throw new IllegalArgumentException("unknown engine " + engine);
        };
    }

    private String answer(String line) throws InterruptedException {
        String[] words = line.split(" ", 2);
        return switch (words[0]) {
            case "" -> check();
            case "next" -> ledger.afterNextWrite(patience).isEmpty() ? "failed" : "ok";
            case "list" -> "ok " + String.join(" ", ledger.keys());
            case "first-after" ->
                ledger.firstAfter(Instant.ofEpochSecond(Long.parseLong(words[1])))
                        .map(time -> "ok " + time.getEpochSecond())
                        .orElse("failed");
            default -> "failed to understand " + line;
        };
    }

    /** Writes until the returned thread is interrupted. */
    Thread start(Duration interval, Duration timeout) {
        Thread writer = new Thread(() -> {
            try {
                write(interval, timeout);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
        writer.setDaemon(true);
        writer.start();
        return writer;
    }

    private void write(Duration interval, Duration timeout) throws InterruptedException {
        Instant lastSuccess = Instant.now();
        for (int turn = 0; ; turn++) {
            String host = hosts.get(turn % hosts.size());
            try (Connection connection = connector.open(host, timeout)) {
                while (true) {
                    // A write that failed may still have been applied, so no key is tried twice.
                    String key = "w" + attempts.incrementAndGet();
                    connection.write(key);
                    ledger.acknowledge(key, System.nanoTime());
                    lastSuccess = Instant.now();
                    Thread.sleep(interval.toMillis());
                }
            } catch (IOException e) {
                System.err.println(LocalTime.now(ZoneOffset.UTC) + " " + host + ": " + e);
            }
            boolean down = Instant.now().isAfter(lastSuccess.plus(OUTAGE));
            Thread.sleep((down ? OUTAGE_INTERVAL : interval).toMillis());
        }
    }

    String check() throws InterruptedException {
        List<String> acknowledged = ledger.afterNextWrite(patience);
        if (acknowledged.isEmpty()) {
            return "failed no write was acknowledged in " + patience.toSeconds() + " s";
        }
        Duration stall = ledger.takeLongestStall();
        Instant deadline = Instant.now().plus(patience);
        for (int turn = 0; ; turn++) {
            try (Connection connection = connector.open(hosts.get(turn % hosts.size()), READ_TIMEOUT)) {
                Set<String> found = connection.keys();
                List<String> missing = acknowledged.stream()
                        .filter(key -> !found.contains(key))
                        .toList();
                if (!missing.isEmpty()) {
                    return "failed %d of %d acknowledged writes are missing, first %s"
                            .formatted(missing.size(), acknowledged.size(), missing.get(0));
                }
                String members = String.join(" ", new TreeSet<>(connection.members()));
                return "ok %d %d %s".formatted(acknowledged.size(), stall.toMillis(), members);
            } catch (IOException e) {
                if (Instant.now().isAfter(deadline)) {
                    return "failed cannot read back: " + e.toString().replace('\n', ' ');
                }
                Thread.sleep(OUTAGE_INTERVAL.toMillis());
            }
        }
    }
}

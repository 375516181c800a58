package dev.quorate.oracle.systems;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.oracle.Manifests;
import io.nats.client.Connection;
import io.nats.client.ErrorListener;
import io.nats.client.JetStreamApiException;
import io.nats.client.JetStreamManagement;
import io.nats.client.Options;
import io.nats.client.api.StreamConfiguration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;

/** Keys are the messages of a stream with three replicas. */
final class Nats implements Server {
    private static final String STREAM = "keys";
    private static final Duration TIMEOUT = Duration.ofSeconds(3);

    private final Options options;

    Nats(Subnet subnet) {
        options = Options.builder()
                .servers(subnet.endpoints(3, 4222).toArray(String[]::new))
                .noReconnect()
                .errorListener(new ErrorListener() {})
                .build();
    }

    @Override
    public ProcessBuilder command(LocalContainer container) throws IOException {
        // The system account shows the meta group. Clients with no credentials get the other.
        Files.writeString(container.root().resolve("etc/nats/nats.conf"), """
                accounts { app { jetstream: enabled, users: [{user: app}] }, $SYS { users: [{user: sys}] } }
                no_auth_user: app
                """, StandardOpenOption.APPEND);
        return container.running(TOOLS + "/nats/usr/sbin/nats-server");
    }

    /** Like most programs, it declares its stream first. */
    @Override
    public void write(String key) throws IOException, InterruptedException, JetStreamApiException {
        try (Connection connection = io.nats.client.Nats.connect(options)) {
            connection
                    .jetStreamManagement()
                    .addStream(StreamConfiguration.builder()
                            .name(STREAM)
                            .replicas(3)
                            .build());
            connection.jetStream().publish(STREAM, key.getBytes(UTF_8));
        }
    }

    @Override
    public Set<String> keys() throws IOException, InterruptedException, JetStreamApiException {
        try (Connection connection = io.nats.client.Nats.connect(options)) {
            JetStreamManagement streams = connection.jetStreamManagement();
            Set<String> keys = new HashSet<>();
            for (long i = streams.getStreamInfo(STREAM).getStreamState().getLastSequence(); i > 0; i--) {
                keys.add(new String(streams.getMessage(STREAM, i).getData(), UTF_8));
            }
            return keys;
        }
    }

    @Override
    public int voters() throws IOException, InterruptedException {
        try (Connection connection = io.nats.client.Nats.connect(
                new Options.Builder(options).userInfo("sys", "").build())) {
            // A follower's count can be stale.
            byte[] reply = connection
                    .request("$SYS.REQ.SERVER.PING.JSZ", "{\"leader_only\": true}".getBytes(UTF_8), TIMEOUT)
                    .getData();
            return Manifests.value(new String(reply, UTF_8))
                    .requiredAt("/data/meta_cluster/cluster_size")
                    .asInt();
        }
    }

    @Override
    public void close() {}
}

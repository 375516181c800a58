package dev.quorate.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.quorate.FakeApiServer;
import dev.quorate.cli.io.Terminal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** A fake API server with the cluster kv, an operator's Lease, and a clock that a test can move. */
@Timeout(20)
abstract class OperatedCluster {
    static final String BACKUPS = "/apis/quorate.dev/v1alpha1/quorumbackups";
    static final Instant NOW = Instant.parse("2030-06-15T23:30:00Z");

    final FakeApiServer server;
    final Thread command = Thread.currentThread();
    volatile Instant now = NOW;

    OperatedCluster(Path folder) throws IOException {
        server = new FakeApiServer(folder);
        server.onCreate = object -> {
            object.withObject("/metadata")
                    .put("uid", "uid-" + object.at("/metadata/name").asText())
                    .put("creationTimestamp", now.toString());
            created(object);
        };
        lease("one", NOW.plusSeconds(3_600));
    }

    abstract void created(ObjectNode object);

    @AfterEach
    void stop() {
        server.close();
    }

    void lease(String holder, Instant renewed) {
        server.add(
                "{apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: {name: operator, namespace: quorate}, spec: {holderIdentity: %s, renewTime: '%s'}}"
                        .formatted(holder, renewed.toString().replace("Z", ".000000Z")));
    }

    void cluster(String spec, String status) {
        server.add("""
apiVersion: quorate.dev/v1alpha1
kind: QuorumCluster
metadata: {name: kv, namespace: db}
spec: {%s}
status: {reportedBy: {leaseNamespace: quorate, leaseName: operator, identity: one, jobImage: 'quorate:1'}, %s}
""".formatted(spec, status));
    }

    static void setStatus(ObjectNode object, Map<String, ?> status) {
        object.set("status", new ObjectMapper().valueToTree(status));
    }

    /** Acts before each reading of one object of a kind, with the number of the reading. */
    void onRead(String plural, IntConsumer action) {
        AtomicInteger reads = new AtomicInteger();
        server.refusals = path -> {
            if (path.contains("/" + plural + "/")) {
                action.accept(reads.incrementAndGet());
            }
            return 0;
        };
    }

    Workspace.Run run(String... arguments) {
        return run("", false, arguments);
    }

    Workspace.Run run(String input, boolean screen, String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        InstantSource time = () -> now;
        Terminal terminal = new Terminal(
                new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)),
                new PrintWriter(out),
                new PrintWriter(err),
                screen,
                screen,
                Map.of(),
                Path.of(""),
                time.withZone(ZoneOffset.UTC));
        return new Workspace.Run(Main.run(terminal, arguments), out.toString(), err.toString());
    }
}

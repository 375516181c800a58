package dev.quorate.cluster.driver.etcd;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.cluster.driver.ClusterConnection;
import dev.quorate.cluster.driver.ClusterNames;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The messages of HashKV, byte for byte. */
class GrpcHashTest {
    private static final HexFormat HEX = HexFormat.of();
    private static final int PREFACE_BYTES = 24;

    private String request = "";

    @Test
    void asksForARevisionAndReadsTheHash() throws Exception {
        // A header with a cluster id, the largest member id and revision 300; then hash 150 and compaction 5.
        JsonGateway.Reply reply =
                answeredWith("0a10" + "0807" + "10ffffffffffffffffff01" + "18ac02" + "109601" + "1805");

        assertThat(request).isEqualTo("0000000003" + "08ac02");
        assertThat(reply)
                .isInstanceOfSatisfying(
                        JsonGateway.Body.class, body -> assertThat(body.json()).hasToString("""
        {"header":{"member_id":"18446744073709551615","revision":300},"hash":150,"compact_revision":5}\
        """));
    }

    @ParameterizedTest
    @ValueSource(strings = {"109601", "0a0518", "0a00120100", "0a001096"})
    void aMessageOfAnotherFormIsNoReply(String message) throws Exception {
        assertThat(answeredWith(message)).isInstanceOf(JsonGateway.NoReply.class);
    }

    private JsonGateway.Reply answeredWith(String hex) throws Exception {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            ClusterConnection connection = new ClusterConnection(
                    new ClusterNames("db", "kv", false),
                    Map.of("kv-0", server.getInetAddress().getHostAddress()),
                    Optional.empty(),
                    "",
                    Map.of(),
                    (member, command, limit) -> Optional.empty());
            GrpcHash grpc = new GrpcHash(connection, server.getLocalPort());
            var reply = CompletableFuture.supplyAsync(() -> grpc.call("kv-0", 300, Duration.ofSeconds(30)));
            try (Socket socket = server.accept()) {
                request = HEX.formatHex(dataFrom(new DataInputStream(socket.getInputStream())));
                byte[] message = HEX.parseHex(hex);
                socket.getOutputStream()
                        .write(ByteBuffer.allocate(14 + message.length)
                                .putInt((5 + message.length) << 8)
                                .put((byte) 1)
                                .putInt(1)
                                .put((byte) 0)
                                .putInt(message.length)
                                .put(message)
                                .array());
                return reply.get();
            }
        }
    }

    private static byte[] dataFrom(DataInputStream in) throws IOException {
        in.skipNBytes(PREFACE_BYTES);
        while (true) {
            int lengthAndType = in.readInt();
            in.skipNBytes(5);
            byte[] payload = in.readNBytes(lengthAndType >>> 8);
            if ((lengthAndType & 0xff) == 0) {
                return payload;
            }
        }
    }
}

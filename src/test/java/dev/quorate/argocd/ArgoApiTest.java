package dev.quorate.argocd;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ArgoApiTest {
    private final AtomicInteger unanswered = new AtomicInteger();
    private final HttpServer server;

    ArgoApiTest() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", call -> {
            if (unanswered.getAndDecrement() <= 0) {
                call.sendResponseHeaders(200, 0);
                call.getResponseBody().write("{\"items\": [1]}".getBytes(UTF_8));
                call.close();
            }
        });
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void aCallThatHangsIsMadeAgain() {
        unanswered.set(1);
        assertThat(within(Duration.ofSeconds(8)).items("", List.of())).hasSize(1);
    }

    @Test
    void aServerThatNeverAnswersIsGivenUp() {
        unanswered.set(2);
        assertThatThrownBy(() -> within(Duration.ofSeconds(1)).get("", List.of()))
                .hasMessageContaining("did not answer in 1 s");
    }

    private ArgoApi within(Duration timeout) {
        return new ArgoApi(
                URI.create("http://127.0.0.1:" + server.getAddress().getPort()), "token", List.of(), timeout);
    }
}

package dev.quorate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A Helm repository on loopback, with the chart kv at version 1.0.0. */
final class ChartRepository implements AutoCloseable {
    final List<String> requests = new CopyOnWriteArrayList<>();
    private final HttpServer server;

    ChartRepository(Path served) throws Exception {
        new Estate(served).chart("kv");
        for (List<String> command : List.of(List.of("helm", "package", "kv"), List.of("helm", "repo", "index", "."))) {
            assertThat(new ProcessBuilder(command)
                            .directory(served.toFile())
                            .start()
                            .waitFor())
                    .isZero();
        }
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            requests.add(exchange.getRequestURI().getPath());
            exchange.sendResponseHeaders(200, 0);
            Files.copy(served.resolve(exchange.getRequestURI().getPath().substring(1)), exchange.getResponseBody());
            exchange.close();
        });
        server.start();
    }

    String address() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}

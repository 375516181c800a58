package dev.quorate.oracle.systems;

import com.fasterxml.jackson.databind.JsonNode;
import dev.quorate.oracle.Manifests;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;

final class Consul implements Server {
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final AtomicInteger turn = new AtomicInteger();
    private final Subnet subnet;

    Consul(Subnet subnet) {
        this.subnet = subnet;
    }

    @Override
    public ProcessBuilder command(LocalContainer container) {
        return container.running(TOOLS + "/consul/bin/consul");
    }

    @Override
    public void write(String key) throws IOException, InterruptedException {
        call("PUT", "kv/" + key);
    }

    @Override
    public Set<String> keys() throws IOException, InterruptedException {
        return call("GET", "kv/?keys&consistent")
                .valueStream()
                .map(JsonNode::asText)
                .collect(Collectors.toSet());
    }

    @Override
    public int voters() throws IOException, InterruptedException {
        return (int) call("GET", "operator/raft/configuration")
                .path("Servers")
                .valueStream()
                .filter(it -> it.path("Voter").asBoolean())
                .count();
    }

    private JsonNode call(String method, String path) throws IOException, InterruptedException {
        URI uri = URI.create("http://%s:8500/v1/%s".formatted(subnet.address(turn.getAndIncrement() % 3), path));
        HttpResponse<String> reply = http.send(
                HttpRequest.newBuilder(uri)
                        .method(method, HttpRequest.BodyPublishers.noBody())
                        .timeout(Duration.ofSeconds(5))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        if (reply.statusCode() != 200) {
            throw new IOException(reply.body());
        }
        return Manifests.value(reply.body());
    }

    @Override
    public void close() {}
}

package dev.quorate.oracle;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.util.Base64;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Speaks to etcd's JSON gateway. */
final class EtcdClient implements Client {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** gRPC's INVALID_ARGUMENT, PERMISSION_DENIED and RESOURCE_EXHAUSTED. */
    private static final Set<Integer> REFUSALS = Set.of(3, 7, 8);

    @Override
    public void write(InetSocketAddress member, String key) throws IOException {
        post(member, "kv/put", Map.of("key", encoded(key), "value", encoded("value ".repeat(40))));
    }

    @Override
    public Set<String> keys(InetSocketAddress member) throws IOException {
        return post(member, "kv/range", Map.of("key", encoded("\0"), "range_end", encoded("\0"), "keys_only", true))
                .path("kvs")
                .valueStream()
                .map(pair ->
                        new String(Base64.getDecoder().decode(pair.path("key").asText()), UTF_8))
                .collect(Collectors.toSet());
    }

    @Override
    public int members(InetSocketAddress member) throws IOException {
        return post(member, "cluster/member/list", Map.of()).path("members").size();
    }

    private static JsonNode post(InetSocketAddress member, String path, Map<String, Object> body) throws IOException {
        URI address = URI.create("http://%s:%d/v3/%s".formatted(member.getHostString(), member.getPort(), path));
        var call = (HttpURLConnection) address.toURL().openConnection(Proxy.NO_PROXY);
        call.setConnectTimeout(TIMEOUT_MILLIS);
        call.setReadTimeout(TIMEOUT_MILLIS);
        call.setRequestProperty("Connection", "close");
        call.setDoOutput(true);
        try (OutputStream out = call.getOutputStream()) {
            out.write(JSON.writeValueAsBytes(body));
        }
        try (InputStream in = call.getResponseCode() < 400 ? call.getInputStream() : call.getErrorStream()) {
            JsonNode reply = JSON.readTree(in == null ? new byte[0] : in.readAllBytes());
            if (reply.has("header")) {
                return reply;
            }
            String message = reply.path("message").asText("HTTP " + call.getResponseCode());
            throw REFUSALS.contains(reply.path("code").asInt()) ? new Refusal(message) : new IOException(message);
        }
    }

    private static String encoded(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }
}

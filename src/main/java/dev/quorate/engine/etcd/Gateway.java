package dev.quorate.engine.etcd;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.quorate.engine.Access;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import javax.net.ssl.HttpsURLConnection;

/** One JSON call to one member. */
record Gateway(Access access, int port) {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int CONNECT_MILLISECONDS = 1_000;
    private static final int LARGEST_REPLY = 1 << 20;

    sealed interface Reply {}

    record Body(JsonNode json) implements Reply {}

    /** etcd's own error, with its gRPC code. */
    record Rejection(int code, String message) implements Reply {}

    /**
     * No answer that could be understood.
     *
     * @param sent whether the request may have arrived
     */
    record Silence(String reason, boolean sent) implements Reply {}

    Reply call(String member, String path, Map<String, Object> request, Duration limit) {
        String address = access.addresses().getOrDefault(member, "");
        HttpURLConnection http = null;
        try {
            // Connections are not kept: a member that is asked to stop waits for those that are open.
            http = (HttpURLConnection) URI.create(EtcdPods.url(access.site(), address, port) + "/v3/" + path)
                    .toURL()
                    .openConnection(Proxy.NO_PROXY);
            if (http instanceof HttpsURLConnection https) {
                https.setSSLSocketFactory(access.tls()
                        .orElseThrow(() -> new IOException("no certificate"))
                        .getSocketFactory());
                // The authority is this cluster's alone, and the reply says which member gave it.
                https.setHostnameVerifier((host, session) -> host.contains(address));
            }
            byte[] body = JSON.writeValueAsBytes(request);
            http.setRequestProperty("Connection", "close");
            http.setRequestProperty("Content-Type", "application/json");
            http.setInstanceFollowRedirects(false);
            http.setConnectTimeout(CONNECT_MILLISECONDS);
            http.setReadTimeout((int) limit.toMillis());
            http.setDoOutput(true);
            http.setFixedLengthStreamingMode(body.length);
            try (OutputStream out = http.getOutputStream()) {
                out.write(body);
            }
            return read(http);
        } catch (ConnectException e) {
            return new Silence("it refuses connections", false);
        } catch (SocketTimeoutException e) {
            return new Silence("it does not answer", true);
        } catch (IOException e) {
            return new Silence("it cannot be reached (" + e.getMessage() + ")", true);
        } finally {
            if (http != null) {
                http.disconnect();
            }
        }
    }

    private static Reply read(HttpURLConnection http) throws IOException {
        int status = http.getResponseCode();
        boolean ok = status == HttpURLConnection.HTTP_OK;
        try (InputStream in = ok ? http.getInputStream() : http.getErrorStream()) {
            String text = in == null ? "" : new String(in.readNBytes(LARGEST_REPLY), UTF_8);
            JsonNode json = parse(text);
            if (ok && json.isObject()) {
                return new Body(json);
            }
            return !ok && json.path("message").isTextual()
                    ? new Rejection(
                            json.path("code").asInt(), json.path("message").asText())
                    : new Silence(
                            "its reply was not understood (HTTP %d: %.120s)".formatted(status, text.strip()), true);
        }
    }

    private static JsonNode parse(String text) {
        try {
            return JSON.readTree(text);
        } catch (JsonProcessingException e) {
            return JSON.missingNode();
        }
    }
}

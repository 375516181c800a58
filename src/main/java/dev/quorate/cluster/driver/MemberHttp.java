package dev.quorate.cluster.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.cluster.spec.Transport;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import javax.net.ssl.HttpsURLConnection;

/** One request to one member. */
public record MemberHttp(ClusterConnection connection, int port) {
    private static final int CONNECT_MILLISECONDS = 1_000;
    private static final int LARGEST_REPLY = 16 << 20;

    public record Response(int status, String body) {}

    /**
     * Makes the call.
     *
     * @param json to post; without any it is a GET
     */
    public Response call(String member, String path, Optional<String> json, Duration limit) throws IOException {
        return call(member, path, json, limit, "");
    }

    /** The same, with the token of a login unless that is empty. */
    public Response call(String member, String path, Optional<String> json, Duration limit, String token)
            throws IOException {
        long deadline = System.nanoTime() + limit.toNanos();
        String address = connection.addresses().getOrDefault(member, "");
        HttpURLConnection http = (HttpURLConnection) URI.create(url(connection.names(), address, port) + path)
                .toURL()
                .openConnection(Proxy.NO_PROXY);
        try {
            if (http instanceof HttpsURLConnection https) {
                https.setSSLSocketFactory(connection.socketFactory());
                // The authority is this cluster's alone, and the driver checks which member has answered.
                https.setHostnameVerifier((host, session) -> host.contains(address));
            }
            // Connections are not kept: a member that is asked to stop waits for those that are open.
            http.setRequestProperty("Connection", "close");
            if (!token.isEmpty()) {
                http.setRequestProperty("Authorization", token);
            }
            http.setInstanceFollowRedirects(false);
            http.setConnectTimeout(CONNECT_MILLISECONDS);
            http.setReadTimeout((int) limit.toMillis());
            if (json.isPresent()) {
                post(http, json.get().getBytes(UTF_8));
            }
            int status = http.getResponseCode();
            try (InputStream in = status == HttpURLConnection.HTTP_OK ? http.getInputStream() : http.getErrorStream()) {
                return new Response(
                        status,
                        in == null ? "" : new String(ClusterConnection.readReply(in, LARGEST_REPLY, deadline), UTF_8));
            }
        } finally {
            http.disconnect();
        }
    }

    public static String url(ClusterNames names, String host, int port) {
        return url(names.transport().clients(), host, port);
    }

    public static String url(Transport.Security security, String host, int port) {
        return (security != Transport.Security.PLAIN ? "https://" : "http://") + ClusterConnection.withPort(host, port);
    }

    private static void post(HttpURLConnection http, byte[] body) throws IOException {
        http.setRequestProperty("Content-Type", "application/json");
        http.setDoOutput(true);
        http.setFixedLengthStreamingMode(body.length);
        try (OutputStream out = http.getOutputStream()) {
            out.write(body);
        }
    }
}

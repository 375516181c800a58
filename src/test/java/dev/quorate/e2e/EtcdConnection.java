package dev.quorate.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.apache.zookeeper.common.X509Util;
import org.jspecify.annotations.Nullable;

/** Speaks to etcd's JSON gateway, as root if it has a password. */
final class EtcdConnection implements Connection {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String PREFIX = "writes/";
    private static final String AFTER_PREFIX = "writes0";

    /** As an application would, it keeps its token when it connects again, whichever member answers. */
    private static final AtomicReference<@Nullable String> TOKEN = new AtomicReference<>();

    private final String base;
    private final Optional<SSLSocketFactory> tls;
    private final int timeoutMillis;
    private @Nullable HttpURLConnection last;

    EtcdConnection(String host, Optional<Path> secret, Duration timeout) throws IOException {
        Optional<Path> authority = Connection.file(secret, Connection.AUTHORITY);
        base = "%s://%s:2379/v3/".formatted(authority.isPresent() ? "https" : "http", host);
        tls = authority.isPresent()
                ? Optional.of(sockets(authority.get(), Connection.file(secret, Connection.CERTIFICATE)))
                : Optional.empty();
        timeoutMillis = Math.toIntExact(timeout.toMillis());
        Optional<Path> password = Connection.file(secret, "password");
        if (password.isPresent() && TOKEN.get() == null) {
            TOKEN.set(post("auth/authenticate", Map.of("name", "root", "password", Files.readString(password.get())))
                    .path("token")
                    .asText());
        }
    }

    @Override
    public void write(String key) throws IOException {
        post("kv/put", Map.of("key", encoded(PREFIX + key), "value", encoded(key)));
    }

    @Override
    public Set<String> keys() throws IOException {
        return contents().keySet();
    }

    @Override
    public Map<String, String> contents() throws IOException {
        return post("kv/range", Map.of("key", encoded(PREFIX), "range_end", encoded(AFTER_PREFIX)))
                .path("kvs")
                .valueStream()
                .collect(Collectors.toMap(
                        pair -> new String(
                                Base64.getDecoder().decode(pair.path("value").asText()), UTF_8),
                        JsonNode::toString));
    }

    @Override
    public Set<String> members() throws IOException {
        return post("cluster/member/list", Map.of())
                .path("members")
                .valueStream()
                .map(member -> Connection.member(
                        URI.create(member.at("/peerURLs/0").asText()).getHost(),
                        !member.path("isLearner").asBoolean()))
                .collect(Collectors.toSet());
    }

    @Override
    public void close() {
        if (last != null) {
            last.disconnect();
        }
    }

    private JsonNode post(String path, Map<String, String> body) throws IOException {
        var call = (HttpURLConnection) URI.create(base + path).toURL().openConnection();
        last = call;
        if (call instanceof HttpsURLConnection secure) {
            secure.setSSLSocketFactory(tls.orElseThrow());
        }
        String token = TOKEN.get();
        if (token != null) {
            call.setRequestProperty("Authorization", token);
        }
        call.setConnectTimeout(timeoutMillis);
        call.setReadTimeout(timeoutMillis);
        call.setDoOutput(true);
        try (OutputStream out = call.getOutputStream()) {
            out.write(JSON.writeValueAsBytes(body));
        }
        try (InputStream in = call.getInputStream()) {
            JsonNode reply = JSON.readTree(in.readAllBytes());
            if (!reply.has("header")) {
                throw new IOException("not an answer of etcd's: " + reply);
            }
            return reply;
        }
    }

    private static String encoded(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }

    /** Read with another project's PEM reader, as an application would read the Secret. */
    private static SSLSocketFactory sockets(Path authority, Optional<Path> certificate) throws IOException {
        try {
            var keys = KeyManagerFactory.getInstance("PKIX");
            keys.init(
                    certificate.isPresent()
                            ? X509Util.loadKeyStore(certificate.get().toString(), "", "PEM")
                            : null,
                    new char[0]);
            var trust = TrustManagerFactory.getInstance("PKIX");
            trust.init(X509Util.loadTrustStore(authority.toString(), "", "PEM"));
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
            return context.getSocketFactory();
        } catch (GeneralSecurityException e) {
            throw new IOException("cannot use the client Secret", e);
        }
    }
}

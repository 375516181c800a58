package dev.quorate.argocd;

import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.quorate.tls.SslContexts;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.cert.X509Certificate;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;

/** Reads from Argo CD's REST API. Every failure is an exception that says why. */
public final class ArgoApi {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);

    private final URI server;
    private final String token;
    private final Duration timeout;
    private final HttpClient client;

    /**
     * Prepares the calls.
     *
     * @param authorities to trust in place of the system's
     * @param timeout on each call
     */
    public ArgoApi(URI server, String token, List<X509Certificate> authorities, Duration timeout) {
        this.server = server;
        this.token = token;
        this.timeout = timeout;
        // A redirect would take the token along.
        HttpClient.Builder builder = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(CONNECT_TIMEOUT)
                .followRedirects(HttpClient.Redirect.NEVER);
        this.client = (authorities.isEmpty() ? builder : builder.sslContext(SslContexts.trusting(authorities))).build();
    }

    /** As the token itself says, if it is a JWT with an end. */
    public Optional<Instant> tokenExpiry() {
        String[] parts = token.split("\\.", -1);
        try {
            String claims =
                    parts.length == 3 ? new String(Base64.getUrlDecoder().decode(parts[1]), UTF_8) : "";
            JsonNode seconds = parse(claims).path("exp");
            return Optional.of(seconds).filter(JsonNode::isNumber).map(it -> Instant.ofEpochSecond(it.asLong()));
        } catch (IllegalArgumentException | DateTimeException e) {
            return Optional.empty();
        }
    }

    JsonNode get(String path, List<Map.Entry<String, String>> query) {
        return find(path, query).orElseThrow(() -> new HookException("Argo CD has no applications" + path));
    }

    Stream<JsonNode> items(String path, List<Map.Entry<String, String>> query) {
        return get(path, query).path("items").valueStream();
    }

    /** Nothing if it does not exist, or is no part of the application. */
    Optional<JsonNode> find(String path, List<Map.Entry<String, String>> query) {
        String parameters = query.stream()
                .map(it -> it.getKey() + "=" + URLEncoder.encode(it.getValue(), UTF_8))
                .collect(Collectors.joining("&"));
        HttpResponse<String> response = send(URI.create(
                server.toString().replaceFirst("/+$", "") + "/api/v1/applications" + path + "?" + parameters));
        JsonNode body = parse(response.body());
        String message = body.path("message").asText("");
        if (response.statusCode() == HTTP_OK && body.isObject()) {
            return Optional.of(body);
        }
        if (message.contains("not found as part of application")
                || (body.isObject() && response.statusCode() == HTTP_NOT_FOUND)
                || (path.endsWith("/resource") && message.matches("(?s).*\" not found"))) {
            return Optional.empty();
        }
        if (response.statusCode() == HTTP_UNAUTHORIZED) {
            message += "\nIf the token has expired or was deleted, put a new one in the Secret quorate-argocd.";
        }
        throw new HookException("Argo CD answers %d to applications%s: %s"
                .formatted(
                        response.statusCode(), path, message.isEmpty() ? "the reply is not that of its API" : message));
    }

    private HttpResponse<String> send(URI address) {
        HttpRequest request = HttpRequest.newBuilder(address)
                .header("Authorization", "Bearer " + token)
                .build();
        CompletableFuture<HttpResponse<String>> call = client.sendAsync(request, HttpResponse.BodyHandlers.ofString());
        try {
            return call.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            call.cancel(true);
            throw new HookException("Argo CD at %s did not answer in %d s".formatted(server, timeout.toSeconds()));
        } catch (ExecutionException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw new HookException(
                    cause instanceof SSLException
                            ? "cannot verify Argo CD at %s (%s); put its authority in the Secret's ca.crt"
                                    .formatted(server, cause.getMessage())
                            : "cannot reach Argo CD at %s (%s)".formatted(server, cause));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new HookException("interrupted while waiting for Argo CD");
        }
    }

    static JsonNode parse(String text) {
        try {
            return JSON.readTree(text);
        } catch (JsonProcessingException e) {
            return JSON.missingNode();
        }
    }
}

package dev.quorate.cluster.driver.etcd;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.quorate.cluster.driver.HandshakeFailures;
import dev.quorate.cluster.driver.MemberHttp;
import java.io.IOException;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One JSON call to one member. */
record JsonGateway(Transport transport) {
    static final ObjectMapper JSON = new ObjectMapper();

    interface Transport {
        MemberHttp.Response call(String member, String path, Optional<String> json, Duration limit) throws IOException;
    }

    /** gRPC's codes, which also stand for the two errors that the gateway gives as plain text. */
    static final int UNIMPLEMENTED = 12;

    static final int UNAUTHENTICATED = 16;

    sealed interface Reply {}

    record Body(JsonNode json) implements Reply {}

    /** etcd's own error, with its gRPC code. */
    record Rejection(int code, String message) implements Reply {
        boolean asksForAUser() {
            // Some calls pass these on from the auth store as they are, without their codes.
            return code == UNAUTHENTICATED
                    || Stream.of(
                                    ": user name is empty",
                                    ": invalid auth token",
                                    ": revision of auth store is old",
                                    ": revision in header is old")
                            .anyMatch(message::endsWith);
        }

        boolean refusesThePassword() {
            return message.endsWith("authentication failed, invalid user ID or password");
        }

        boolean saysAuthenticationIsOff() {
            return message.endsWith("authentication is not enabled");
        }
    }

    /**
     * No answer that could be understood.
     *
     * @param sent whether the request may have arrived
     */
    record NoReply(String reason, boolean sent) implements Reply {}

    Reply call(String member, String path, Map<String, Object> request, Duration limit) {
        try {
            return read(transport.call(member, "/v3/" + path, Optional.of(JSON.writeValueAsString(request)), limit));
        } catch (ConnectException e) {
            return new NoReply("it refuses connections", false);
        } catch (SocketTimeoutException e) {
            return new NoReply("it does not answer", true);
        } catch (IOException e) {
            return new NoReply(
                    HandshakeFailures.explain(e).orElse("it cannot be reached (" + e.getMessage() + ")"), true);
        }
    }

    /** Empty if they cannot be had. */
    String metrics(String member, Duration limit) {
        try {
            return transport.call(member, "/metrics", Optional.empty(), limit).body();
        } catch (IOException e) {
            return "";
        }
    }

    static Reply read(MemberHttp.Response response) {
        boolean ok = response.status() == HttpURLConnection.HTTP_OK;
        JsonNode json = parse(response.body());
        if (ok && json.isObject()) {
            return new Body(json);
        }
        if (!ok && response.body().startsWith("CommonName of client sending a request against gateway")) {
            return new Rejection(UNAUTHENTICATED, "its gateway takes no certificate with a common name");
        }
        if (response.status() == HttpURLConnection.HTTP_UNAUTHORIZED) {
            // The JDK drops the body of this one.
            return new Rejection(UNAUTHENTICATED, "etcdserver: invalid auth token");
        }
        if (response.status() == HttpURLConnection.HTTP_NOT_FOUND
                && response.body().startsWith("404 page not found")) {
            return new NoReply("it has no gRPC gateway: set enable-grpc-gateway", false);
        }
        if (response.status() == HttpURLConnection.HTTP_NOT_FOUND
                && response.body().strip().equals("Not Found")) {
            return new Rejection(UNIMPLEMENTED, "its gateway has no such call");
        }
        return !ok && json.path("message").isTextual()
                ? new Rejection(json.path("code").asInt(), json.path("message").asText())
                : new NoReply(
                        "its reply was not understood (HTTP %d: %.120s)"
                                .formatted(response.status(), response.body().strip()),
                        true);
    }

    private static JsonNode parse(String text) {
        try {
            return JSON.readTree(text);
        } catch (JsonProcessingException e) {
            return JSON.missingNode();
        }
    }
}

package dev.quorate.cluster.driver.etcd;

import dev.quorate.cluster.driver.ClusterConnection;
import dev.quorate.cluster.driver.MemberHttp;
import dev.quorate.cluster.driver.MemberHttp.Response;
import dev.quorate.cluster.driver.etcd.JsonGateway.Body;
import dev.quorate.cluster.driver.etcd.JsonGateway.Rejection;
import dev.quorate.cluster.driver.etcd.JsonGateway.Reply;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Sends each call with the member's token, and logs in as root when a member asks for that, if there is a password. Each member has a
 * token of its own, since one that is not signed is forgotten by a member that restarts.
 */
record RootLogin(ClusterConnection connection, int port) implements JsonGateway.Transport {
    private static final String PATH = "auth/authenticate";
    private static final Duration LONGEST_LOGIN = Duration.ofSeconds(5);

    /** A change that was sent any later could take effect after its caller has given it up. */
    private static final Duration LATEST_REPEAT = Duration.ofSeconds(2);

    @Override
    public Response call(String member, String path, Optional<String> json, Duration limit) throws IOException {
        long began = System.nanoTime();
        Response first =
                http().call(member, path, json, limit, connection.tokens().of(member));
        if (connection.password().isEmpty() || !isRejected(first, Rejection::asksForAUser)) {
            return first;
        }
        Response login = logIn(member);
        if (login.status() != HttpURLConnection.HTTP_OK && !isRejected(login, Rejection::saysAuthenticationIsOff)) {
            return login;
        }
        connection.tokens().keepOnly(connection.addresses().keySet());
        connection.tokens().put(member, tokenIn(JsonGateway.read(login)));
        if (System.nanoTime() - began > LATEST_REPEAT.toNanos()) {
            throw new SocketTimeoutException("logging in took too long");
        }
        return http().call(member, path, json, limit, connection.tokens().of(member));
    }

    /** Empty unless it holds one that fits into a header. */
    static String tokenIn(Reply login) {
        String token = login instanceof Body body ? body.json().path("token").asText() : "";
        return token.matches("[!-~]+") ? token : "";
    }

    /** A learner gives no token, but takes one that a voter has just given. Those that have given one before are asked first. */
    private Response logIn(String member) throws IOException {
        Response own = authenticate(member);
        if (!isRejected(own, it -> it.message().endsWith("not supported for learner"))) {
            return own;
        }
        List<String> others = connection.addresses().keySet().stream()
                .filter(it -> !it.equals(member))
                .sorted(Comparator.comparing(it -> connection.tokens().of(it).isEmpty()))
                .toList();
        for (String other : others) {
            try {
                Response given = authenticate(other);
                if (given.status() == HttpURLConnection.HTTP_OK || isRejected(given, Rejection::refusesThePassword)) {
                    return given;
                }
            } catch (IOException e) {
                // The next may answer.
            }
        }
        throw new IOException("no voter gives a token for it");
    }

    private Response authenticate(String member) throws IOException {
        return http().call(
                        member,
                        "/v3/" + PATH,
                        Optional.of(JsonGateway.JSON.writeValueAsString(credentials(connection))),
                        LONGEST_LOGIN);
    }

    /** Tries the password, whatever tokens there are. */
    static Reply attempt(JsonGateway gateway, ClusterConnection connection, String member) {
        return gateway.call(member, PATH, credentials(connection), LONGEST_LOGIN);
    }

    private static Map<String, Object> credentials(ClusterConnection connection) {
        return Map.of("name", "root", "password", connection.password());
    }

    private static boolean isRejected(Response response, Predicate<Rejection> how) {
        return response.status() != HttpURLConnection.HTTP_OK
                && JsonGateway.read(response) instanceof Rejection rejection
                && how.test(rejection);
    }

    private MemberHttp http() {
        return new MemberHttp(connection, port);
    }
}

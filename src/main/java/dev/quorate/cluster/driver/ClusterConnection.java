package dev.quorate.cluster.driver;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;

/**
 * How to reach a cluster.
 *
 * @param addresses of the members whose containers run. A pod's address can pass to another, so check who answers
 * @param tls presents a certificate that members accept, and trusts only the cluster's own authority
 * @param password the administrator's; empty for an engine that asks for none
 * @param ids by member, as the engine's membership entries first gave them
 */
public record ClusterConnection(
        ClusterNames names,
        Map<String, String> addresses,
        Optional<SSLContext> tls,
        String password,
        Map<String, String> ids,
        PodExec exec,
        LoginTokens tokens) {
    private static final int BUFFER_BYTES = 65_536;
    private static final ExecutorService CALLS = Executors.newCachedThreadPool(call -> {
        Thread thread = new Thread(call, "engine-call");
        thread.setDaemon(true);
        return thread;
    });

    /** For a caller that keeps nothing between passes. */
    public ClusterConnection(
            ClusterNames names,
            Map<String, String> addresses,
            Optional<SSLContext> tls,
            String password,
            Map<String, String> ids,
            PodExec exec) {
        this(names, addresses, tls, password, ids, exec, new LoginTokens());
    }

    /** Nothing where certificates are only for the members' own traffic. */
    public Optional<SSLContext> clientTls() {
        return tls.filter(it -> names.transport().clients().isCertified());
    }

    public String addressOf(String member) {
        return Objects.requireNonNull(addresses.get(member), () -> member + " does not run");
    }

    /** For a cluster with TLS. */
    public SSLSocketFactory socketFactory() throws IOException {
        return tls.orElseThrow(() -> new IOException("no certificate")).getSocketFactory();
    }

    public static String withPort(String host, int port) {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }

    /** Calls every member at once, so that those that hang cost one time limit between them. */
    public <T> Map<String, T> askAll(Function<String, T> call, Duration limit, T late) {
        return askSome(member -> true, call, limit, late);
    }

    /** The same, of the chosen members only. */
    public <T> Map<String, T> askSome(Predicate<String> chosen, Function<String, T> call, Duration limit, T late) {
        Map<String, CompletableFuture<T>> calls = new TreeMap<>();
        addresses.keySet().stream()
                .filter(chosen)
                .forEach(member -> calls.put(member, start(() -> call.apply(member), limit, late)));
        Map<String, T> answers = new TreeMap<>();
        calls.forEach((member, answer) -> answers.put(member, answer.join()));
        return answers;
    }

    /** A socket's timeout alone does not bound a reply that trickles. */
    public static <T> T within(Duration limit, T late, Supplier<T> call) {
        return start(call, limit, late).join();
    }

    /**
     * Reads to the end, or until the reply has reached this many bytes. A socket's timeout alone would let a reply that
     * trickles keep its thread.
     *
     * @param deadline on the scale of {@link System#nanoTime}
     */
    public static byte[] readReply(InputStream in, int longest, long deadline) throws IOException {
        ByteArrayOutputStream reply = new ByteArrayOutputStream();
        byte[] buffer = new byte[BUFFER_BYTES];
        int length;
        while (reply.size() < longest && (length = in.read(buffer)) >= 0) {
            if (System.nanoTime() - deadline > 0) {
                throw new SocketTimeoutException("Read timed out");
            }
            reply.write(buffer, 0, length);
        }
        return reply.toByteArray();
    }

    private static <T> CompletableFuture<T> start(Supplier<T> call, Duration limit, T late) {
        return CompletableFuture.supplyAsync(call, CALLS)
                .completeOnTimeout(late, limit.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public String toString() {
        return names + " at " + addresses;
    }
}

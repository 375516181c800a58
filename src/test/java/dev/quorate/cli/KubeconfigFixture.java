package dev.quorate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsExchange;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import dev.quorate.cli.Workspace.Run;
import dev.quorate.kube.client.KubernetesClients;
import dev.quorate.tls.CertificateAuthority;
import dev.quorate.tls.KeyAndCertificate;
import dev.quorate.tls.Pem;
import dev.quorate.tls.SslContexts;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.ExtendedSSLSession;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.junit.jupiter.api.AfterEach;

/** A server that notes who calls it, and a kubeconfig that names it. */
abstract class KubeconfigFixture {
    private static final String V1 = "client.authentication.k8s.io/v1";
    static final String TRUST = "certificate-authority: ca.crt";

    final CertificateAuthority authority = CertificateAuthority.create("test", Instant.now(), Duration.ofDays(1));
    final HttpsServer server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    final List<Call> calls = new CopyOnWriteArrayList<>();
    final Workspace here;
    String host = "localhost";
    volatile String policy = "version: 1";

    record Call(Headers headers, ExtendedSSLSession session) {
        String token() {
            return String.valueOf(headers.getFirst("Authorization"));
        }

        boolean hasCertificate() {
            try {
                return session.getPeerCertificates().length > 0;
            } catch (SSLPeerUnverifiedException e) {
                return false;
            }
        }
    }

    KubeconfigFixture(Path folder) throws IOException {
        here = new Workspace(folder);
        here.write("kube/ca.crt", Pem.write(List.of(authority.certificate())));
        server.setHttpsConfigurator(
                new HttpsConfigurator(
                        SslContexts.of(Optional.of(issue("localhost", "api.test")), List.of(authority.certificate()))) {
                    @Override
                    public void configure(HttpsParameters connection) {
                        SSLParameters parameters = getSSLContext().getDefaultSSLParameters();
                        parameters.setWantClientAuth(true);
                        connection.setSSLParameters(parameters);
                    }
                });
        server.createContext("/", exchange -> {
            calls.add(new Call(
                    exchange.getRequestHeaders(), (ExtendedSSLSession) ((HttpsExchange) exchange).getSSLSession()));
            exchange.sendResponseHeaders(200, 0);
            new ObjectMapper()
                    .writeValue(
                            exchange.getResponseBody(),
                            exchange.getRequestURI().getPath().contains("configmaps/")
                                    ? Map.of(
                                            "apiVersion",
                                            "v1",
                                            "kind",
                                            "ConfigMap",
                                            "metadata",
                                            Map.of("name", "p"),
                                            "data",
                                            Map.of("policy.yaml", policy))
                                    : Map.of("apiVersion", "v1", "kind", "List", "items", List.of()));
        });
        server.start();
        System.setProperty("kubeconfig", folder.resolve("kube/config").toString());
    }

    @AfterEach
    void stop() {
        System.clearProperty("kubeconfig");
        server.stop(0);
    }

    /** The webhook and the operator connect as the last one does. */
    List<Call> everyCommand() {
        calls.clear();
        for (Run run : List.of(here.run("lint", "--live"), here.run("status"))) {
            assertThat(run.status()).as(run.toString()).isZero();
        }
        try (KubernetesClient client = KubernetesClients.connect(null)) {
            client.newClient(client.getConfiguration().getRequestConfig()).raw("/version");
        }
        assertThat(calls).hasSizeGreaterThan(2);
        return calls;
    }

    void assertRefused(String cause) {
        calls.clear();
        for (Run run : List.of(here.run("lint", "--live"), here.run("status"))) {
            assertThat(run.status()).as(run.toString()).isEqualTo(2);
            assertThat(run.err()).contains(cause).doesNotContain("internal error", "hush");
        }
        assertThat(calls).isEmpty();
    }

    Run asProcess() throws Exception {
        Path err = here.folder().resolve("err");
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "status")
                .redirectError(err.toFile());
        builder.environment().keySet().removeIf(name -> name.contains("JAVA_"));
        builder.environment().put("KUBECONFIG", System.getProperty("kubeconfig"));
        Process process = builder.start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Run(process.waitFor(), out, Files.readString(err));
    }

    Path kubeconfig(String cluster, String user) throws IOException {
        return here.write("kube/config", """
                current-context: x
                contexts: [{name: x, context: {cluster: c, user: u}}]
                clusters: [{name: c, cluster: {server: "https://%s:%d", %s}}]
                users: [{name: u, user: {%s}}]
                """.formatted(host, server.getAddress().getPort(), cluster, user));
    }

    /** Writes the plugin, and gives the user's field that runs it. */
    String plugin(String first, Map<String, String> status, String more) throws IOException {
        String reply = new ObjectMapper()
                .writeValueAsString(Map.of("apiVersion", V1, "kind", "ExecCredential", "status", status));
        Path file = here.write("kube/plugin", "#!/bin/sh\n%s\nprintf '%%s' '%s'\n".formatted(first, reply));
        assertThat(file.toFile().setExecutable(true)).isTrue();
        return "exec: {command: ./plugin, apiVersion: %s, interactiveMode: Never, %s}".formatted(V1, more);
    }

    KeyAndCertificate issue(String... names) {
        return authority.issue(List.of(names), Instant.now(), Duration.ofDays(1));
    }
}

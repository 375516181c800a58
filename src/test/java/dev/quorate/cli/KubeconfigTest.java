package dev.quorate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.cli.Workspace.Run;
import dev.quorate.kube.client.KubernetesClients;
import dev.quorate.kube.client.kubeconfig.Kubeconfig;
import dev.quorate.tls.CertificateAuthority;
import dev.quorate.tls.KeyAndCertificate;
import dev.quorate.tls.Pem;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SNIHostName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands that read a kubeconfig. */
class KubeconfigTest extends KubeconfigFixture {
    KubeconfigTest(@TempDir Path folder) throws IOException {
        super(folder);
    }

    @Test
    void aTokenFileWinsAndIsReadAgain() throws IOException {
        Path file = here.write("kube/token", "first\n");
        kubeconfig(TRUST, "tokenFile: token, token: own");
        assertThat(everyCommand()).extracting(Call::token).containsOnly("Bearer first");
        try (KubernetesClient client = KubernetesClients.connect(null)) {
            calls.clear();
            Files.writeString(file, "second");
            client.raw("/version");
            Files.delete(file);
            client.raw("/version");
        }
        assertThat(calls).extracting(Call::token).containsExactly("Bearer second", "Bearer second");
    }

    @Test
    void anOidcTokenIsSent() throws IOException {
        String token = "a." + Base64.getEncoder().encodeToString("{\"exp\":99999999999}".getBytes(UTF_8)) + ".b";
        kubeconfig(TRUST, "auth-provider: {name: oidc, config: {id-token: '" + token + "'}}");
        assertThat(everyCommand()).extracting(Call::token).containsOnly("Bearer " + token);
    }

    @Test
    void allOfAnImpersonationIsSent() throws IOException {
        kubeconfig(
                TRUST,
                "token: t, as: reader, as-uid: '7', as-groups: ['a,b', c], as-user-extra: {corp.test/team: [x, z]}");
        assertThat(everyCommand()).allSatisfy(call -> {
            assertThat(call.token()).isEqualTo("Bearer t");
            assertThat(call.headers().get("Impersonate-User")).containsExactly("reader");
            assertThat(call.headers().get("Impersonate-Uid")).containsExactly("7");
            assertThat(call.headers().get("Impersonate-Group")).containsExactly("a,b", "c");
            assertThat(call.headers().get("Impersonate-Extra-corp.test%2Fteam")).containsExactly("x", "z");
        });
    }

    @Test
    void theServerNameIsAskedForAndIsTheOnlyOneThatCounts() throws IOException {
        for (String address : List.of("127.0.0.1", "localhost")) {
            host = address;
            kubeconfig(TRUST + ", tls-server-name: api.test", "token: t");
            assertThat(everyCommand())
                    .allSatisfy(call -> assertThat(call.session().getRequestedServerNames())
                            .containsExactly(new SNIHostName("api.test")));
        }
        kubeconfig(TRUST + ", tls-server-name: other.test", "token: t");
        assertRefused("other.test");
    }

    @Test
    void onlyTheClustersAuthorityIsTrusted() throws Exception {
        here.write(
                "kube/other.crt",
                Pem.write(List.of(CertificateAuthority.create("other", Instant.now(), Duration.ofDays(1))
                        .certificate())));
        kubeconfig("certificate-authority: other.crt", "token: t");
        assertRefused("certification path");
        kubeconfig("insecure-skip-tls-verify: true", "token: t");
        everyCommand();
    }

    @Test
    void everyCallGoesThroughTheProxy() throws Exception {
        try (LoopbackProxy proxy = new LoopbackProxy(server.getAddress().getPort())) {
            kubeconfig(TRUST + ", proxy-url: 'http://" + proxy.address() + "'", "token: t");
            everyCommand();
            assertThat(proxy.requests)
                    .hasSizeGreaterThanOrEqualTo(3)
                    .allMatch(it -> it.startsWith("CONNECT localhost:"));
            proxy.requests.clear();
            calls.clear();
            kubeconfig(TRUST + ", proxy-url: 'http://me:hush@" + proxy.address() + "'", "token: t");
            assertThat(asProcess().status()).isZero();
            assertThat(proxy.requests)
                    .singleElement()
                    .asString()
                    .contains(Base64.getEncoder().encodeToString("me:hush".getBytes(UTF_8)));
            assertThat(calls).noneMatch(call -> call.headers().containsKey("Proxy-Authorization"));
        }
    }

    @Test
    void anotherContextGetsNothingOfTheCurrentOne() throws IOException {
        KeyAndCertificate me = issue("me");
        here.write("kube/me.crt", Pem.write(me.chain()));
        here.write("kube/me.key", Pem.write(me.key()));
        Path first = kubeconfig(TRUST, "client-certificate: me.crt, client-key: me.key, token: t, as: reader");
        assertThat(everyCommand()).allMatch(Call::hasCertificate);
        Path second = here.write("more/config", """
                current-context: other
                contexts: [{name: other, context: {cluster: c, user: nobody, namespace: far}}]
                users: [{name: u, user: {token: shadowed}}]
                """);
        System.setProperty("kubeconfig", first + File.pathSeparator + second);
        assertThat(everyCommand()).extracting(Call::token).containsOnly("Bearer t");
        calls.clear();
        assertThat(here.run("status", "--context", "other").out()).contains("namespace far");
        assertThat(calls)
                .isNotEmpty()
                .noneMatch(call -> call.hasCertificate()
                        || !call.token().equals("null")
                        || call.headers().containsKey("Impersonate-User"));
    }

    @Test
    void noTokenLeavesTheMachineInTheClear() throws IOException {
        Path file = kubeconfig(TRUST, "token: t");
        String text = Files.readString(file);
        for (String name : List.of("localhost", "api.test")) {
            Files.writeString(file, text.replace("https://localhost", "http://" + name));
            assertThat(Kubeconfig.read(null)
                            .orElseThrow()
                            .access(Map.of())
                            .config()
                            .getOauthTokenProvider()
                            .getToken())
                    .isEqualTo(name.equals("localhost") ? "t" : null);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            proxy-url: "socks5://me:hush@SELF" | token: t                                  | proxy-url is a socks5
            proxy-url: "https://me:hush@SELF"  | token: t                                  | proxy-url is a https
            proxy-url: "http://me:hush@ :"     | token: t                                  | proxy-url is no address
            tls-server-name: "a b"             | token: t                                  | tls-server-name
            insecure-skip-tls-verify: true     | token: t                                  | insecure-skip-tls-verify
            disable-compression: true          | as-groups: [a]                            | without as
            disable-compression: true          | as: Zoë                                   | kubeconfig's as can
            disable-compression: true          | tokenFile: absent                         | tokenFile
            disable-compression: true          | token: hush, username: me                 | both a token
            disable-compression: true          | client-certificate: ca.crt                | no client-key
            disable-compression: true          | client-certificate: ca.crt, client-key: a | client-key
            disable-compression: true          | auth-provider: {name: gcp}                | auth-provider gcp
            disable-compression: true          | exec: {command: ./absent, apiVersion: v, installHint: Install it} | Install it
            disable-compression: true          | exec: {command: ./absent, apiVersion: v, interactiveMode: Always} | interactiveMode
            disable-compression: true          | token: [hush                              | config:4: this is no valid
            """)
    void whatCannotBeFollowedIsRefusedByName(String cluster, String user, String cause) throws IOException {
        kubeconfig(
                TRUST + ", "
                        + cluster.replace(
                                "SELF", "127.0.0.1:" + server.getAddress().getPort()),
                user);
        assertRefused(cause);
    }

    @Test
    void aContextOrClusterThatIsMissingIsNotGuessedAt() throws IOException {
        Path file = kubeconfig(TRUST, "token: t");
        String text = Files.readString(file);
        Files.writeString(file, text.replace("current-context: x", "current-context: gone"));
        assertRefused("no context gone");
        Files.writeString(file, text.replace("{cluster: c,", "{cluster: gone,"));
        assertRefused("no cluster");
    }

    @Test
    void theHookNeverTakesASharedPolicyThatItCannotUseForTheDefault() throws IOException {
        kubeconfig(TRUST, "token: t");
        Map<String, String> environment = Map.of(
                "ARGOCD_SERVER",
                "localhost:" + server.getAddress().getPort(),
                "ARGOCD_CA",
                Pem.write(List.of(authority.certificate())),
                "ARGOCD_AUTH_TOKEN",
                "argo",
                "QUORATE_POLICY_CONFIG_MAP",
                "quorate/p");
        for (String text : List.of("", "# cut", "rules: [", "version: 1")) {
            policy = text;
            calls.clear();
            Run run = here.run("", false, environment, "argocd-hook", "--app", "db");
            boolean sound = text.startsWith("version");
            assertThat(run.err()).contains(sound ? "no Application" : "quorate/p");
            assertThat(calls.stream().anyMatch(call -> call.token().equals("Bearer argo")))
                    .isEqualTo(sound);
        }
    }
}

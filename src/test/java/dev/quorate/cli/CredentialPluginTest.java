package dev.quorate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.quorate.cli.Workspace.Run;
import dev.quorate.kube.client.KubernetesClients;
import dev.quorate.tls.KeyAndCertificate;
import dev.quorate.tls.Pem;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A kubeconfig's exec plugin. */
class CredentialPluginTest extends KubeconfigFixture {
    CredentialPluginTest(@TempDir Path folder) throws IOException {
        super(folder);
    }

    @Test
    void aPluginThatWarnsWorksAndIsHeard() throws Exception {
        kubeconfig(TRUST, plugin("echo 'warning: {old' >&2", Map.of("token", "given"), ""));
        assertThat(asProcess()).extracting(Run::status, Run::err).containsExactly(0, "warning: {old\n");
        assertThat(calls).extracting(Call::token).containsOnly("Bearer given");
    }

    @Test
    void aPluginRunsOnceWithItsArgumentsAsWrittenAndTheCluster() throws IOException {
        kubeconfig(
                TRUST + ", extensions: [{name: client.authentication.k8s.io/exec, extension: {audience: a}}]",
                plugin(
                        "printf '%s\\n' \"$@\" \"$OWN\" \"$KUBERNETES_EXEC_INFO\" >>\"$0.log\"",
                        Map.of("token", "given"),
                        "args: ['$HOME;*', ''], env: [{name: OWN, value: v}], provideClusterInfo: true"));
        assertThat(here.run("lint", "--live").status()).isZero();
        List<String> log = Files.readAllLines(here.folder().resolve("kube/plugin.log"));
        assertThat(log).hasSize(4).startsWith("$HOME;*", "", "v");
        JsonNode cluster = new ObjectMapper().readTree(log.get(3)).at("/spec/cluster");
        assertThat(cluster.fieldNames())
                .toIterable()
                .containsExactlyInAnyOrder("server", "certificate-authority-data", "config");
        assertThat(cluster.at("/config/audience").asText()).isEqualTo("a");
    }

    @Test
    void aPluginIsAskedAgainOnlyOnceItsTokenHasExpired() throws IOException {
        for (String year : List.of("2001", "2999")) {
            kubeconfig(
                    TRUST, plugin("", Map.of("token", "first", "expirationTimestamp", year + "-01-01T00:00:00Z"), ""));
            try (KubernetesClient client = KubernetesClients.connect(null)) {
                plugin("", Map.of("token", "second"), "");
                client.raw("/version");
            }
        }
        assertThat(calls).extracting(Call::token).containsExactly("Bearer second", "Bearer first");
    }

    @Test
    void aPluginMayGiveACertificate() throws IOException {
        KeyAndCertificate me = issue("me");
        kubeconfig(
                TRUST,
                plugin(
                        "",
                        Map.of("clientCertificateData", Pem.write(me.chain()), "clientKeyData", Pem.write(me.key())),
                        ""));
        assertThat(everyCommand())
                .allMatch(call -> call.hasCertificate() && call.token().equals("null"));
    }

    @Test
    void aPluginThatFailsIsNamedAndItsOutputIsNotQuoted() throws IOException {
        Map<String, String> causes = Map.of(
                "exit 3",
                "exited with 3",
                "echo '{hush'; exit",
                "no valid ExecCredential",
                "echo hush; exit",
                "no ExecCredential of",
                ":",
                "neither a token");
        for (Map.Entry<String, String> cause : causes.entrySet()) {
            kubeconfig(TRUST, plugin(cause.getKey(), Map.of(), ""));
            assertRefused(cause.getValue());
        }
    }
}

package dev.quorate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.Checks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No output quotes a Secret, however near it stands to what is reported, and however broken it is. */
class SecretsInReportsTest {
    private static final String BUDGET = """
            ---
            apiVersion: policy/v1
            kind: PodDisruptionBudget
            metadata: {name: kv, namespace: db}
            spec:
              selector: {matchLabels: {app: kv}}
              maxUnavailable: 2
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "lint --format text",
                "lint --format markdown",
                "lint --format json",
                "lint --format sarif",
                "lint --format junit",
                "fix --suggested --diff"
            })
    void nothingShowsAValue(String command) throws IOException {
        String secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: s, namespace: db}\n";
        Files.writeString(
                folder.resolve("a.yaml"),
                Checks.fixture("etcd") + BUDGET + "---\nstringData:\n  pin: canary\n" + secret);
        Files.writeString(folder.resolve("b.yaml"), secret + "stringData:\n  pin: *canary\n");
        Files.writeString(folder.resolve("c.yaml"), secret + "stringData:\n---\n  kind: a\n  pin: [canary\n");

        Workspace.Run run = new Workspace(folder).run((command + " a.yaml b.yaml c.yaml").split(" "));

        assertThat(run.out() + run.err()).contains("b.yaml").doesNotContain("canary");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "endpoint: https://admin:canary@s3.example.com",
                "secretAccessKey: canary",
                "AWS_ACCESS_KEY_ID: canary"
            })
    void credentialsInTheWrongFieldAreRefusedUnshown(String field) throws IOException {
        Files.writeString(
                folder.resolve("a.yaml"),
                Checks.fixture("quorumcluster")
                        + "  backup:\n    s3:\n      bucket: backups\n      credentialsSecret: s3\n      " + field
                        + "\n");
        assertThat(new Workspace(folder).run("lint", "a.yaml").out())
                .contains("invalid-manifest")
                .doesNotContain("canary");
    }

    static Stream<String> sharedLines() {
        String budget =
                "{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: kv, namespace: db}, spec: {selector: {matchLabels: {app: kv}}, maxUnavailable: 2}}";
        String json = budget.replaceAll("[a-zA-Z][\\w/]*", "\"$0\"");
        String secret =
                "{\"apiVersion\": \"v1\", \"kind\" : \"Secret\", \"metadata\": {\"name\": \"s\"},%s\"stringData\" : {\"pin\": \"canary\"}}";
        String list = "{\"apiVersion\": \"v1\", \"kind\": \"List\", \"items\": [%s, %s]}\n";
        return Stream.of(
                list.formatted(json, secret.formatted(" ")),
                list.formatted(secret.formatted("\n"), json),
                secret.formatted(" ") + json + "\n",
                "apiVersion: v1\nkind: List\nitems: [{apiVersion: v1, 'kind': 'Secret', metadata: {name: s}, data: {pin: canary}}, "
                        + budget + "]\n",
                "apiVersion: v1\nkind: List\nitems:\n- apiVersion: v1\n  kind: Secret\n  metadata: {name: s}\n  stringData:\n    pin: canary\n- "
                        + budget + "\n");
    }

    @ParameterizedTest
    @MethodSource("sharedLines")
    void aValueOnOrBesideTheLineOfAFixIsNotShown(String text) throws IOException {
        Files.writeString(folder.resolve("a.yaml"), Checks.fixture("etcd"));
        Files.writeString(folder.resolve("b.yaml"), text);
        Workspace here = new Workspace(folder);
        for (String format : List.of("text", "markdown", "json", "sarif")) {
            assertThat(here.run("lint", "--format", format, ".").out())
                    .contains("disruption-budget")
                    .doesNotContain("canary");
        }
        Workspace.Run run = here.run("fix", "--suggested", "--diff", ".");
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains("the patch leaves out", "b.yaml").doesNotContain("canary");

        here.run("fix", "--suggested", ".");
        assertThat(folder.resolve("b.yaml")).hasContent(text.replace(": 2", ": 1"));
    }

    @Test
    void aListWithASecretFurtherAwayStillHasItsDiff() throws IOException {
        Files.writeString(folder.resolve("a.yaml"), Checks.fixture("etcd"));
        Files.writeString(
                folder.resolve("b.yaml"),
                "apiVersion: v1\nkind: List\nitems:\n-"
                        + BUDGET.substring(4).indent(2).substring(1)
                        + "- kind: Secret\n  stringData: {pin: canary}\n  apiVersion: v1\n  metadata: {name: s}\n");
        assertThat(new Workspace(folder)
                        .run("fix", "--suggested", "--diff", ".")
                        .out())
                .contains("+    maxUnavailable: 1")
                .doesNotContain("canary");
    }
}

package dev.quorate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.Checks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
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
}

package dev.quorate.generate;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.quorate.cli.Main;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GenerateTest {
    private static final String API = "policies/apis/quorumproxies.acme.example.yaml";
    private static final String DESCRIPTION = """
      group: acme.example
      kind: QuorumProxy
      plural: quorumproxies
      scope: Namespaced
      versions: [v1]
      title: Acme
      role: declares
      scale: spec.peers.count
      operatorAccount: system:serviceaccount:acme:operator
      ensemble:
        engine: etcd
        size: {field: spec.peers.count, default: 3}
        podLabels: {acme.example/proxy: '{name}'}
        membership: {joining: singly, removes: true}
        image: {field: spec.image}
        settings: spec.flags
        storage:
          field: spec.disk
          claimName: {default: data}
          size: {field: spec.disk.size, default: 5Gi}
          class: spec.disk.class
          ephemeral: {when: {field: spec.disk.kind, is: Memory}, reason: the data is in memory}
      fields:
        spec:
          peers: membership
          image: [version, restart]
          flags: [restart, free-form]
          disk: storage
      """;
    private static final String OBJECT =
            "---\n{apiVersion: acme.example/v1, kind: QuorumProxy, metadata: {name: %s}, spec: %s}\n";

    /** The name of an object, its spec before and after, and the rule that must refuse that. */
    private static final String[][] CHANGES = {
        {"grows", "{}", "{peers: {count: 5}, disk: {size: 6Gi}}", ""},
        {"shrinks", "{}", "{peers: {count: 1}}", "scale-in-below-quorum"},
        {"skips", "{image: 'etcd:v3.4.30'}", "{image: 'etcd:v3.6.5'}", "version-path"},
        {"smaller", "{}", "{disk: {size: 1Gi}}", "storage-change"},
        {"forgets", "{}", "{disk: {kind: Memory}}", "ephemeral-data"},
        {"forced", "{}", "{flags: {force-new-cluster: 'true'}}", "recovery-flag"},
        {"newer", "{}", "{unheardOf: 1}", "not-checked"}
    };

    @TempDir
    Path project;

    private record Run(int status, String output) {}

    @Test
    void everyGeneratedFileIsUpToDate() {
        assertThat(Generate.run(false)).as("files for which to run ci/generate").isEmpty();
    }

    @Test
    void aRegularApiIsOneFile() throws Exception {
        copyProjectWith(DESCRIPTION);
        assertThat(java(Generate.class, "--check"))
                .isEqualTo(new Run(1, "policies/index/apis.tsv is out of date; run ci/generate\n"));
        assertThat(java(Generate.class).status()).isZero();

        assertThat(project.resolve("charts/quorate/admission-rules.yaml"))
                .content()
                .contains(
                        "{group: acme.example, resource: quorumproxies, operations: [CREATE, UPDATE, DELETE]",
                        "{group: acme.example, resource: quorumproxies/scale, operations: [UPDATE]",
                        "{group: acme.example, verbs: [get, list, watch], resources: [quorumproxies]}",
                        "system:serviceaccount:acme:operator");

        Files.writeString(project.resolve("before.yaml"), objects(1));
        Files.writeString(project.resolve("after.yaml"), objects(2));
        Run lint = java(Main.class, "lint", "after.yaml", "--before", "before.yaml", "--format", "json");
        List<JsonNode> errors = new ObjectMapper()
                .readTree(lint.output())
                .path("findings")
                .valueStream()
                .filter(finding -> finding.path("severity").asText().equals("error"))
                .toList();
        for (String[] change : CHANGES) {
            List<String> rules = errors.stream()
                    .filter(it -> it.at("/object/name").asText().equals(change[0]))
                    .map(it -> it.path("rule").asText())
                    .toList();
            if (change[3].isEmpty()) {
                assertThat(rules).as(change[0]).isEmpty();
            } else {
                assertThat(rules).as(change[0]).contains(change[3]);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "'  image: {', '  imag: {', imag",
        "'peers: membership', 'members: membership', 'spec.peers.count, which is not listed under fields'",
        "'engine: etcd', 'engine: rqlite', no engine rqlite",
        "'plural: quorumproxies', 'plural: proxies', proxies.acme.example.yaml"
    })
    void aMistakeNamesItsFileAndCause(String right, String wrong, String cause) throws Exception {
        copyProjectWith(DESCRIPTION.replace(right, wrong));
        Run run = java(Generate.class);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.output()).startsWith(API + ": ").contains(cause);
    }

    @Test
    void aRuleWithoutScenariosIsNamed() throws Exception {
        String scenarios = "src/test/resources/scenarios/even-voters.yaml";
        copyProjectWith(DESCRIPTION);
        Files.delete(project.resolve(scenarios));

        Run run = java(Generate.class);

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.output()).startsWith(scenarios + ": a rule needs this file");
    }

    private static String objects(int column) {
        return Stream.of(CHANGES)
                .map(change -> OBJECT.formatted(change[0], change[column]))
                .collect(Collectors.joining());
    }

    private void copyProjectWith(String description) throws IOException {
        for (String folder :
                List.of("policies", "charts", "docs", "src/main/java/dev/quorate/check/rule", "src/test/resources")) {
            for (Path file : Sources.files(folder, "")) {
                if (Files.isRegularFile(file)) {
                    Files.createDirectories(project.resolve(file).getParent());
                    Files.copy(file, project.resolve(file));
                }
            }
        }
        Files.writeString(project.resolve(API), description);
    }

    /** In the copy of the project, whose files come before the packaged ones. */
    private Run java(Class<?> main, String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                "." + File.pathSeparator + System.getProperty("java.class.path"),
                main.getName()));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command)
                .directory(project.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Run(process.waitFor(), output);
    }
}

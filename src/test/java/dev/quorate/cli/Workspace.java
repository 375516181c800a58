package dev.quorate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.quorate.Checks;
import dev.quorate.cli.io.Terminal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A folder in which the command line runs, inside the test's process. */
public record Workspace(Path folder) {
    public static final String THREE = Checks.fixture("etcd");
    public static final String ONE = THREE.replace("replicas: 3", "replicas: 1");
    static final String TINY = THREE.replace("memory: 1Gi", "memory: 0.6");

    static final String SHRINKS = "error scale-in-below-quorum ";
    static final String DELETES = "error cluster-deletion ";
    static final String CONFIG = "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {a: b}}\n";

    /** As the first container. */
    static String withSidecar(String set, String memory) {
        return set.replace(
                "      containers:\n",
                "      containers:\n        - {name: backup, image: backup:7, resources: {limits: {memory: %s}}}\n"
                        .formatted(memory));
    }

    public record Run(int status, String out, String err) {
        JsonNode json() throws IOException {
            return new ObjectMapper().readTree(out);
        }

        List<String> files() throws IOException {
            return json().path("findings").findValuesAsText("file");
        }
    }

    public Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    Workspace in(String name) throws IOException {
        return new Workspace(Files.createDirectories(folder.resolve(name)));
    }

    /** Lints, and gives each finding as its severity, rule and file. The exit code must agree with them. */
    List<String> lint(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of("lint", "--format", "json"));
        command.addAll(List.of(arguments));
        Run run = run("", false, Map.of("PATH", System.getenv("PATH")), command.toArray(String[]::new));
        assertThat(run.out()).as(run.err()).isNotEmpty();
        List<String> findings = run.json()
                .path("findings")
                .valueStream()
                .map(it -> String.join(
                        " ",
                        it.path("severity").asText(),
                        it.path("rule").asText(),
                        it.path("file").asText()))
                .toList();
        boolean unreadable = findings.stream().anyMatch(it -> it.startsWith("error invalid-manifest"));
        boolean refused = findings.stream().anyMatch(it -> it.startsWith("error"));
        assertThat(run.status()).as(run.out()).isEqualTo(unreadable ? 2 : refused ? 1 : 0);
        return findings;
    }

    public Run run(String... arguments) {
        return run("", false, Map.of(), arguments);
    }

    Run run(String input, boolean screen, Map<String, String> environment, String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        Terminal terminal = new Terminal(
                new ByteArrayInputStream(input.getBytes(UTF_8)),
                new PrintWriter(out),
                new PrintWriter(err),
                screen,
                false,
                environment,
                folder,
                Checks.CLOCK);
        int status = Main.run(terminal, arguments);
        return new Run(status, out.toString(), err.toString());
    }

    public String git(String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                "git",
                "-c",
                "user.name=Test",
                "-c",
                "user.email=test@example.com",
                "-c",
                "commit.gpgsign=false",
                "-c",
                "core.autocrlf=false",
                "-c",
                "protocol.file.allow=always"));
        command.addAll(List.of(arguments));
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
        Process git = builder.start();
        String output = new String(git.getInputStream().readAllBytes(), UTF_8);
        assertThat(git.waitFor()).as(output).isZero();
        return output;
    }

    public void commit() throws Exception {
        if (!Files.exists(folder.resolve(".git"))) {
            git("init", "--initial-branch=main");
        }
        git("add", "--all");
        git("commit", "--allow-empty", "--message=Change");
    }
}

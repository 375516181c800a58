package dev.quorate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.Checks;
import dev.quorate.standin.Await;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What only a process of its own can show: what a signal or a failure leaves behind, and which programs it starts. */
@Tag("e2e")
class OwnProcessTest {
    private static final String ENDLESS =
            "{{ $l := until 9000 }}{{ range $l }}{{ range $l }}{{ range $l }}{{ end }}{{ end }}{{ end }}";
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final Workspace outside;
    private final Estate estate;
    private final Path temporary;
    private final List<ProcessHandle> started = new ArrayList<>();

    OwnProcessTest(@TempDir Path folder) throws Exception {
        outside = new Workspace(folder);
        estate = new Estate(outside.in("repo"));
        temporary = outside.in("tmp").folder();
    }

    @AfterEach
    void endWhatIsLeft() {
        started.forEach(ProcessHandle::destroyForcibly);
    }

    /** A job in the background of a script inherits an ignored SIGINT, which the JVM would honour. */
    private Process start(String path, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                "env",
                "--default-signal",
                "PATH=" + path,
                System.getProperty("java.home") + "/bin/java",
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + temporary,
                "-Djava.util.concurrent.ForkJoinPool.common.parallelism=3",
                "-cp",
                Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                        .map(it -> new File(it).getAbsolutePath())
                        .collect(Collectors.joining(File.pathSeparator)),
                Main.class.getName()));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command)
                .directory(estate.here().folder().toFile())
                .redirectErrorStream(true)
                .redirectOutput(outside.folder().resolve("output").toFile())
                .start();
        started.add(process.toHandle());
        return process;
    }

    private int statusOf(Process process) throws InterruptedException {
        assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
        return process.exitValue();
    }

    private String output() {
        return Checks.read(outside.folder().resolve("output"));
    }

    /** One that has ended has no command, even while nobody has collected its status. */
    private static boolean runs(ProcessHandle process, String program) {
        return process.info().command().filter(it -> it.contains(program)).isPresent();
    }

    private void awaitChildren(Process process, String program, int count) {
        Await.until(
                program + " runs",
                () -> process.descendants()
                                .filter(it -> runs(it, program)
                                        && !it.info().commandLine().orElse("").contains("version"))
                                .count()
                        >= count);
        started.addAll(process.descendants().toList());
    }

    private void assertNothingIsLeft() {
        assertThat(temporary).isEmptyDirectory();
        Await.until("all programs have ended", () -> started.stream().noneMatch(it -> runs(it, "")));
    }

    private static void signal(String name, Process process) throws Exception {
        assertThat(new ProcessBuilder("sh", "-c", "kill -s %s %d".formatted(name, process.pid()))
                        .start()
                        .waitFor())
                .isZero();
    }

    @ParameterizedTest
    @CsvSource({"INT, 130, charts", "TERM, 143, prod", "HUP, 129, prod"})
    void aSignalEndsHelmAndKustomizeAndRemovesTheirCopies(String signal, int status, String path) throws Exception {
        estate.chart("charts/kv")
                .write("charts/kv/templates/endless.yaml", ENDLESS)
                .write("prod/kustomization.yaml", "helmGlobals: {chartHome: ../charts}\nhelmCharts: [{name: kv}]\n");
        // More than there are threads, so that none is free when the signal comes.
        for (int size = 1; size <= 8; size++) {
            estate.write("charts/kv/values-%d.yaml".formatted(size), "replicas: " + size);
        }
        Process lint = start(System.getenv("PATH"), "lint", path);
        awaitChildren(lint, "helm", path.equals("charts") ? 4 : 1);
        assertThat(temporary).isDirectoryRecursivelyContaining("glob:**/kv.yaml");

        signal(signal, lint);
        assertThat(statusOf(lint)).isEqualTo(status);
        assertThat(output()).as("no verdict on what was cut short").isEmpty();
        assertNothingIsLeft();
    }

    @Test
    void aSignalEndsAGitFilter() throws Exception {
        estate.write(".gitattributes", "*.yaml filter=slow\n")
                .write("kv.yaml", Workspace.THREE)
                .commit()
                .write(".gitattributes", "")
                .write("kv.yaml", Workspace.ONE)
                .here()
                .git("config", "filter.slow.smudge", "sleep 600");
        Process lint = start(System.getenv("PATH"), "lint", "--base", "HEAD");
        awaitChildren(lint, "sleep", 1);

        signal("TERM", lint);
        assertThat(statusOf(lint)).isEqualTo(143);
        assertNothingIsLeft();
    }

    @Test
    void aRunThatFailsEndsWhatIsStillRendering() throws Exception {
        // One of two renderings loses its own output, once the other is under way.
        Path mark = outside.folder().resolve("waiting");
        Path helm = outside.write("bin/helm", """
                #!/bin/sh
                case "$*" in
                  *charts/a) until [ -s %1$s ]; do sleep 0.1; done; rm ../out ;;
                  *) echo $$ >%1$s; exec sleep 600 ;;
                esac
                """.formatted(mark));
        assertThat(helm.toFile().setExecutable(true)).isTrue();
        estate.chart("charts/0").chart("charts/a");
        Process lint = start(helm.getParent() + ":" + System.getenv("PATH"), "lint", "--render-timeout", "20");

        assertThat(statusOf(lint)).isEqualTo(2);
        assertThat(output()).contains("cannot run helm");
        ProcessHandle.of(Long.parseLong(Files.readString(mark).strip())).ifPresent(started::add);
        assertNothingIsLeft();
    }

    @Test
    void namedFilesStartNoGitAndAFolderNeedsNone() throws Exception {
        estate.write(".gitignore", "build/\n")
                .write("kv.yaml", Workspace.THREE)
                .commit()
                .write("build/kv.yaml", Workspace.TINY);
        String path = outside.in("bin").folder().toString();

        assertThat(statusOf(start(path, "lint"))).isOne();
        assertThat(output()).contains("as a plain folder", "cannot run the git program", "build/kv.yaml");
        assertThat(statusOf(start(path, "lint", "--base", "HEAD"))).isEqualTo(2);

        Path mark = outside.folder().resolve("asked");
        assertThat(outside.write("bin/git", "#!/bin/sh\n: >" + mark + "\n")
                        .toFile()
                        .setExecutable(true))
                .isTrue();
        assertThat(statusOf(start(path, "lint", "kv.yaml", "build/kv.yaml"))).isOne();
        assertThat(mark).doesNotExist();
        statusOf(start(path, "lint"));
        assertThat(mark).exists();
    }
}

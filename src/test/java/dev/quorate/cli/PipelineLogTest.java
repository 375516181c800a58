package dev.quorate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.quorate.cli.Workspace.Run;
import dev.quorate.cli.io.ReportOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Nothing that a change chooses becomes a command to GitHub's runner, or a section of GitLab's log. */
class PipelineLogTest {
    private static final Pattern COMMAND =
            Pattern.compile("(?s)^[\\s\\p{Z}\\u0085]*::[a-zA-Z-]+( .*)?::|##\\[|\u001B\\[0K");
    private static final String OWN_ANNOTATION =
            "::(error|warning|notice) file=[^:,]*(,(line|endLine|col|endColumn)=\\d+){4},title=[a-z-]+::.*";

    private final Workspace here;

    PipelineLogTest(@TempDir Path folder) {
        here = new Workspace(folder);
    }

    static List<String> commands() {
        return List.of(
                "::warning::x",
                " \t::ERROR title=a::x",
                "::warning:",
                "a\n::add-mask::x",
                "a\r::stop-commands::x",
                "a ##[error]x",
                "section_start:1:a[collapsed=true]\r\u001B[0K");
    }

    @ParameterizedTest
    @MethodSource("commands")
    void theNameOfAFile(String name) throws Exception {
        here.write(name, "kind: [");
        here.write(name + ".yaml", Workspace.TINY);
        here.write(name + ".d/broken.yaml", "apiVersion: apps/v1\nkind: StatefulSet\nspec: [");
        assertThat(here.run("lint", "--format", "json").files()).contains(name + ".yaml", name + ".d/broken.yaml");
        everyOutput(".");
        everyOutput(name);
        everyOutput(name + ".absent");
        assertOnlyText(here.run("lint", "--" + name));
        assertOnlyText(here.run("explain", name));
    }

    @ParameterizedTest
    @MethodSource("commands")
    void theTextOfAManifest(String command) throws Exception {
        for (String text : List.of(command, "\u00A0\u3000" + command)) {
            String quoted = new ObjectMapper().writeValueAsString(text);
            here.write("name.yaml", Workspace.TINY.replace("{name: kv,", "{name: " + quoted + ","));
            here.write("twice.yaml", Workspace.THREE + quoted + ": 1\n" + quoted + ": 2\n");
            here.write("value.yaml", Workspace.THREE.replace("replicas: 3", "replicas: " + quoted));
            here.write("source.yaml", "kind: [\n" + text + "\n");
            here.write(
                    "waived.yaml",
                    Workspace.TINY.replace(
                            "{name: kv,",
                            "{name: w, annotations: {quorate.dev/waive: implausible-resources, quorate.dev/waive-reason: %s},"
                                    .formatted(quoted)));
            here.write(
                    "context.yaml",
                    Workspace.TINY
                            .replace("{name: kv,", "{name: c,")
                            .replace(
                                    "          volumeMounts:",
                                    "          " + quoted.replace("\"", "") + ": a\n          volumeMounts:"));
            everyOutput(".");
        }
    }

    @Test
    void toolsStillFindTheFile() throws Exception {
        here.write("::warning::x.yaml", Workspace.TINY);
        assertThat(here.run("lint").out()).startsWith("./::warning::x.yaml:");
        assertThat(here.run("lint", "--format", "github").out()).startsWith("::error file=%3A%3Awarning%3A%3Ax.yaml,");
        assertThat(here.run("lint", "--format", "junit").out()).contains("file=\"::warning::x.yaml\"");
    }

    @ParameterizedTest
    @MethodSource("commands")
    void theDiffStillApplies(String name) throws Exception {
        String near = Workspace.TINY
                .replace("          resources:", "          ::error::b: c ##[error]d\n          resources:")
                .replace("          volumeMounts:", "          ::1 localhost: e\n          volumeMounts:");
        Path file = here.write(name + ".yaml", near);
        here.commit();
        Run run = here.run("fix", "--suggested", "--diff");
        assertOnlyText(run);
        here.git("apply", here.write(".git/fix.diff", run.out()).toString());
        String patched = Files.readString(file);
        here.write(name + ".yaml", near);
        here.run("fix", "--suggested");
        assertThat(file).content().isEqualTo(patched).isNotEqualTo(near);
    }

    private void everyOutput(String path) {
        for (ReportOptions.Format format : ReportOptions.Format.values()) {
            Run run = here.run("", false, Map.of("QUORATE_DEBUG", "1"), "lint", "--format", format.name(), "--", path);
            assertOnlyText(
                    format == ReportOptions.Format.GITHUB
                            ? new Run(0, run.out().replaceAll("(?md)^" + OWN_ANNOTATION + "$", ""), run.err())
                            : run);
        }
        assertOnlyText(here.run("plan", "--", path));
        assertOnlyText(here.run("fix", "--suggested", "--diff", "--", path));
        assertOnlyText(here.run("fix", "--", path));
    }

    static void assertOnlyText(Run run) {
        assertThat(run.err()).doesNotContain("internal error");
        assertThat((run.out() + "\n" + run.err()).lines()).noneMatch(COMMAND.asPredicate());
    }
}

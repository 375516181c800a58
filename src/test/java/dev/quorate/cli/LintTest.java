package dev.quorate.cli;

import static dev.quorate.cli.Workspace.ONE;
import static dev.quorate.cli.Workspace.THREE;
import static dev.quorate.cli.Workspace.TINY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.Checks;
import dev.quorate.cli.Workspace.Run;
import dev.quorate.cli.io.ProgressLine;
import dev.quorate.cli.io.Terminal;
import dev.quorate.manifest.parse.InputLimits;
import java.io.PrintWriter;
import java.io.RandomAccessFile;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LintTest {
    private Workspace here;

    @BeforeEach
    void enter(@TempDir Path folder) {
        here = new Workspace(folder);
    }

    @Test
    void theTextReportShowsTheLine() throws Exception {
        here.write("old/db/kv.yaml", THREE);
        here.write("new/db/kv.yaml", ONE);

        assertThat(here.run("lint", "new", "--before", "old")).isEqualTo(new Run(1, """
                        new/db/kv.yaml:5:13  error  scale-in-below-quorum  StatefulSet db/kv
                           5 |   replicas: 1
                             |             ^ was 3
                           Only 1 of 3 voters would remain and quorum is 2: unless every removal succeeds first, etcd stops serving.
                           Keep 3 voters. To run fewer on purpose, waive this rule and remove one member at a time.
                           Fix (quorate fix --suggested): Stop at 3 members.
                           A waiver for this change alone names it voters-3-to-1.

                        Changed: StatefulSet db/kv (etcd, 1 voter).
                        1 error, 0 warnings, 0 info. Checked 1 ensemble among 1 object in 1 file.
                        """, ""));
    }

    @Test
    void theJsonReportHasItsFields() throws Exception {
        here.write("old.yaml", THREE);
        Run run = here.run(ONE, false, Map.of(), "lint", "-", "--before", "old.yaml", "--format", "json");

        assertThat(run.json().toString().replace('"', '\'').replaceAll("'(message|remedy)':'[^']+'", "$1"))
                .isEqualTo(
                        "{'findings':[{'rule':'scale-in-below-quorum','severity':'error','status':'open',message,remedy,"
                                + "'file':'<stdin>','line':5,'column':13,'field':'spec.replicas',"
                                + "'object':{'apiVersion':'apps/v1','kind':'StatefulSet','namespace':'db','name':'kv'},"
                                + "'change':'voters-3-to-1','fix':{'kind':'suggested','description':'Stop at 3 members'}}],"
                                + "'ensembles':[{'changed':true,'engine':'etcd','environment':'','failuresSurvived':0,'file':'<stdin>',"
                                + "'object':{'kind':'StatefulSet','name':'kv','namespace':'db'},'voters':1}],'notChecked':[],'waivers':[],"
                                + "'summary':{'files':1,'objects':1,'ensembles':1,'errors':1,'warnings':0,'infos':0,'waived':0,"
                                + "'skipped':0,'templates':0,'rendered':0,'unrendered':0,'untouched':0,'unreadable':0,'baseline':true}}");
    }

    @ParameterizedTest
    @CsvSource({"error, 1, 0", "warning, 1, 1", "never, 0, 0"})
    void failOnSetsTheThreshold(String level, int onError, int onWarning) throws Exception {
        here.write("error.yaml", TINY);
        here.write("warning.yaml", THREE.replace("replicas: 3", "replicas: 4"));

        assertThat(here.run("lint", "error.yaml", "--fail-on", level).status()).isEqualTo(onError);
        assertThat(here.run("lint", "warning.yaml", "--fail-on", level).status())
                .isEqualTo(onWarning);
    }

    @Test
    void aFolderIsReadWholeAndWhatIsSkippedIsCounted() throws Exception {
        here.write("b/KV.YML", TINY);
        here.write(".hidden/kv.yaml", TINY);
        here.write("notes.txt", TINY);
        here.write("chart/Chart.yaml", "apiVersion: v2\nname: chart\n");
        here.write("chart/templates/kv.yaml", TINY.replace("v3.5.21", "{{.Values.tag}}"));
        Files.createSymbolicLink(here.folder().resolve("b/loop"), here.folder());
        Files.createSymbolicLink(here.folder().resolve("a.yaml"), Path.of("b/KV.YML"));
        Files.createSymbolicLink(here.folder().resolve("self"), Path.of("self"));

        assertThat(here.run("lint", "--no-render", "--format", "json").files())
                .containsExactly(".hidden/kv.yaml", "b/KV.YML", "chart/templates/kv.yaml");
        assertThat(here.run("lint", "--no-render", ".", "b").out())
                .contains(
                        "2 errors",
                        "in 4 files",
                        "Skipped 1 file with no manifest and 1 unrendered template.",
                        "No baseline");
    }

    @Test
    void brokenFilesExitTwoAndTheOthersAreStillChecked() throws Exception {
        here.write("a.yaml", "apiVersion: v1\nkind: Secret\ndata: {password: \"hunter2}\n");
        here.write("b.yaml", TINY);
        Files.createSymbolicLink(here.folder().resolve("c.yaml"), Path.of("gone.yaml"));
        try (RandomAccessFile huge =
                new RandomAccessFile(here.folder().resolve("d.yaml").toFile(), "rw")) {
            huge.writeBytes(THREE);
            huge.setLength(InputLimits.FILE_BYTES + 1L);
        }
        Run run = here.run("lint", "--fail-on", "never");

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.out())
                .contains("b.yaml:20:", "3 documents could not be read")
                .doesNotContain("hunter2");
        assertThat(run.err())
                .contains(
                        "a.yaml:3:18: Cannot be read: this quote is never closed", "leads nowhere", "limit of 64 MiB");
    }

    @ParameterizedTest
    @CsvSource({
        "lint missing, missing: no such file or folder",
        "lint --before missing, missing: no such file or folder",
        "lint --before=, an argument is empty",
        "lint --policy missing, missing: no such file or folder",
        "lint --base main --before ., not both",
        "lint - --before -, standard input cannot be both",
        "lint --format xml, --format",
        "lint --exclude [a, not a valid pattern",
        "lint --output no/such/report, cannot write no/such/report",
        "lint --before -, the baseline is empty",
        "lint --exclude !a, cannot bring excluded files back",
        "webhook --tls-key k, together",
        "lnt, lint",
        "fix -, cannot edit standard input",
        "explain even-voter, Did you mean even-voters?"
    })
    void wrongUsageExitsTwoAndSaysWhy(String line, String cause) {
        Run run = here.run(line.split(" "));

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).startsWith("quorate: ").contains(cause).doesNotContain("Exception", "\tat ");
    }

    @ParameterizedTest
    @CsvSource({"vendor", "k8s/vendor/**", "vendor/*.yaml", "**/old.yaml", "./k8s/vendor/"})
    void excludeLeavesFilesOut(String glob) throws Exception {
        here.write("k8s/vendor/old.yaml", "broken: [");
        here.write("k8s/kv.yaml", TINY);

        assertThat(here.run("lint", "k8s", "--exclude", glob, "--format", "json")
                        .files())
                .containsExactly("k8s/kv.yaml");
    }

    @Test
    void theNearestPolicyApplies() throws Exception {
        here.write(
                "repo/.quorate.yaml", "\uFEFFexclude:\t[k8s/vendor]\r\nrules:\r\n  implausible-resources: warning\r\n");
        here.write("repo/k8s/vendor/old.yaml", "broken: [");
        here.write("repo/k8s/kv.yaml", TINY);

        assertThat(here.run("lint", "repo/k8s").out()).contains("0 errors, 1 warning");
    }

    @Test
    void namespaceFillsInOnlyWhereThereIsNone() throws Exception {
        here.write("a.yaml", TINY + "---\n" + TINY.replace(", namespace: db", ""));

        assertThat(here.run("lint", "--namespace", "team", "--format", "json")
                        .json()
                        .path("findings")
                        .findValuesAsText("namespace"))
                .containsExactly("db", "team");
    }

    @Test
    void outputTakesTheReport() throws Exception {
        here.write("a.yaml", TINY);
        Run run = here.run("", true, Map.of(), "lint", "a.yaml", "--output", "report.txt");

        assertThat(run.out()).isEmpty();
        assertThat(here.folder().resolve("report.txt"))
                .content()
                .startsWith("a.yaml:20:")
                .doesNotContain("\u001B");
    }

    @Test
    void colourNeedsAScreenAndNoObjection() throws Exception {
        here.write("a.yaml", TINY);

        assertThat(here.run("", true, Map.of(), "lint").out()).contains("\u001B[1;31merror");
        assertThat(here.run("", true, Map.of("NO_COLOR", "1"), "lint").out()).doesNotContain("\u001B");
        assertThat(here.run("", false, Map.of(), "lint").out()).doesNotContain("\u001B");
    }

    @ParameterizedTest
    @CsvSource({"text", "json"})
    void controlCharactersNeverReachTheTerminal(String format) throws Exception {
        here.write("a\u001B[2J.yaml", TINY.replace("name: kv,", "name: \"k\\e[31m\\x7f\\x9b\\u202e\\nv\","));
        here.write("b.yaml", "apiVersion: v1\nkind: \u001B]0;title\u0007\n");
        Run run = here.run("lint", "--format", format);

        assertThat(run.out()).contains("implausible-resources", "U+001B");
        assertThat(run.out() + run.err()).matches("[\\n -~]+");
    }

    @Test
    void helpAndVersionExitZero() {
        assertThat(here.run("--version").out()).matches("quorate \\d+\\.\\d+\\.\\d+\\R");
        assertThat(here.run("lint", "--help")).satisfies(run -> {
            assertThat(run.status()).isZero();
            assertThat(run.out()).contains("--base=REF", "Exit codes");
        });
        assertThat(here.run().status()).isEqualTo(2);
    }

    @Test
    void theProgressLineIsRubbedOutAtTheEnd() {
        StringWriter err = new StringWriter();
        Terminal screen = new Terminal(
                System.in,
                new PrintWriter(err),
                new PrintWriter(err),
                true,
                true,
                Map.of(),
                here.folder(),
                Checks.CLOCK);
        try (ProgressLine line = new ProgressLine(screen)) {
            line.found(2);
            line.readOne();
            line.draw();
        }

        assertThat(err.toString()).endsWith("quorate: read 1 of 2 files\r" + " ".repeat(26) + "\r");
    }

    @Test
    void outputNeverReplacesAManifest() throws Exception {
        Path file = here.write("a.yaml", THREE);

        assertThat(here.run("lint", "--output", "a.yaml").status()).isEqualTo(2);
        assertThat(file).hasContent(THREE);
    }

    @Test
    void whatABaselineHasBeyondThePathsIsNotDeleted() throws Exception {
        here.write("old/a.yaml", THREE);
        here.write("old/b.yaml", THREE.replace("name: kv,", "name: other,"));
        here.write("live.yaml", THREE.replace("name: kv,", "name: other, uid: u,"));
        here.write("new/a.yaml", THREE);

        assertThat(here.run("lint", "new/a.yaml", "--before", "old").status()).isZero();
        assertThat(here.run("lint", "new", "--before", "live.yaml").status()).isZero();
        assertThat(here.run("lint", "new", "--before", "old").out())
                .contains("old/b.yaml:4:1  error  cluster-deletion");
    }
}

package dev.quorate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.quorate.Checks;
import dev.quorate.cli.Workspace.Run;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;

class ReportsTest {
    private static final String NAME = "a\\n::error::b ]]></x> [c](d) @all | `e` %0A {0} \\e[2J \\uFFFF";
    private static final String FILE = "my db/k,v:1.yaml";
    private static final String WAIVED = Workspace.TINY.replace(
            "{name: kv,",
            "{name: w, annotations: {quorate.dev/waive: implausible-resources, quorate.dev/waive-reason: why},");

    private final Workspace here;

    ReportsTest(@TempDir Path folder) throws Exception {
        here = new Workspace(folder);
        here.write(FILE, odd(Workspace.THREE));
        here.write("my db/old.yaml", Workspace.TINY);
        here.commit();
        here.write(FILE, odd(Workspace.ONE));
    }

    @Test
    @EnabledIfEnvironmentVariable(named = "QUORATE_CORPUS", matches = ".+")
    void sarifFollowsItsSchema() throws Exception {
        here.write("my db/broken.yaml", "apiVersion: apps/v1\nkind: StatefulSet\nspec: [");
        here.write("my db/waived.yaml", WAIVED);
        JsonNode schema = new ObjectMapper()
                .readTree(Path.of(System.getenv("QUORATE_CORPUS"), "integrations/sarif-schema-2.1.0.json")
                        .toFile());
        JsonNode sarif = report("sarif").json();
        assertThat(SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                        .getSchema(schema)
                        .validate(sarif))
                .isEmpty();
        assertThat(sarif.at("/runs/0/results")).hasSize(3);
    }

    @Test
    void codeScanningGetsNoAlertForAWaivedFindingAndNoLineHashToWarnOf() throws Exception {
        here.write("my db/waived.yaml", WAIVED);
        JsonNode run = report("sarif").json().at("/runs/0");
        assertThat(run.path("results").findValuesAsText("uri"))
                .containsExactly("my%20db/k%2Cv%3A1.yaml", "my%20db/old.yaml");
        assertThat(run.at("/properties/waived").findValuesAsText("uri")).containsExactly("my%20db/waived.yaml");
        assertThat(run.at("/properties/waived/0/suppressions/0/justification").asText())
                .contains("why");
        assertThat(run.at("/results/0/partialFingerprints").fieldNames())
                .toIterable()
                .containsExactly("quorate/v1");
    }

    @Test
    void sarifHasPathsFromTheTopAndFingerprintsThatOutlastAMove() throws Exception {
        JsonNode result = report("sarif").json().at("/runs/0/results/0");
        assertThat(result.at("/locations/0/physicalLocation").toString())
                .isEqualTo(
                        "{\"artifactLocation\":{\"uri\":\"my%20db/k%2Cv%3A1.yaml\"},\"region\":{\"endColumn\":14,\"endLine\":5,\"startColumn\":13,\"startLine\":5}}");
        assertThat(result.at("/message/text").asText()).contains("\\[c\\](d)", "{{0}}");
        here.write(FILE, "# moved\n" + odd(Workspace.ONE));
        assertThat(report("sarif").json().at("/runs/0/results/0/partialFingerprints"))
                .isEqualTo(result.path("partialFingerprints"));
    }

    @Test
    void githubGetsOneCommandForEachFinding() {
        List<String> lines = report("github").out().lines().toList();
        assertThat(lines).hasSize(4).filteredOn(it -> it.startsWith("::")).hasSize(2);
        assertThat(lines.get(0))
                .startsWith(
                        "::error file=my db/k%2Cv%3A1.yaml,line=5,endLine=5,col=13,endColumn=14,title=scale-in-below-quorum::")
                .contains("%250A", ".%0AKeep 3 voters");
        assertThat(lines.get(1)).startsWith("::notice file=my db/old.yaml");
    }

    @Test
    void gitlabGetsItsFields() throws Exception {
        JsonNode entries = report("gitlab").json();
        assertThat(entries.findValuesAsText("severity")).containsExactly("critical", "info");
        assertThat(entries.findValuesAsText("fingerprint")).hasSize(2).doesNotHaveDuplicates();
        assertThat(entries.at("/0/location").toString())
                .isEqualTo("{\"lines\":{\"begin\":5},\"path\":\"" + FILE + "\"}");
        assertThat(entries.at("/0/check_name").asText()).isEqualTo("scale-in-below-quorum");
    }

    @Test
    void junitIsWellFormedAndFailsOnlyWhatFailsTheRun() throws Exception {
        Element root = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(report("junit").out().getBytes(UTF_8)))
                .getDocumentElement();
        assertThat(List.of(root.getAttribute("tests"), root.getAttribute("failures")))
                .containsExactly("3", "1");
        assertThat(root.getElementsByTagName("testcase").getLength()).isEqualTo(3);
        assertThat(root.getElementsByTagName("failure").item(0).getTextContent())
                .contains("]]></x>", "Only 1 of 3 voters");
    }

    @Test
    void markdownShowsTheChangeThenTheFindingsThenTheFix() {
        String markdown = report("markdown").out();
        assertThat(markdown)
                .containsSubsequence(
                        "## Quorate: this change is unsafe",
                        "| 3 → **1** | 1 → **0** | 3.5.21 | cpu 500m to 1, memory 512Mi to 1Gi, volume 8Gi |\n\n",
                        "**Error** `scale-in-below-quorum`",
                        "-  replicas: 1\n+  replicas: 3",
                        "1 finding for information");
        String outsideCode =
                markdown.replaceAll("(?s)(`+).*?(?<!`)\\1(?!`)", "").replace("\\<", "");
        assertThat(outsideCode).doesNotContain("@all", "</x>", "[c](d)", "\u001B");
        assertThat(Checks.read(here.folder().resolve(FILE))).contains("replicas: 1");
    }

    @Test
    void markdownFitsAComment() throws Exception {
        here.write(
                "my db/many.yaml",
                IntStream.range(0, 400)
                        .mapToObj(i -> Workspace.TINY.replace("{name: kv,", "{name: kv" + i + ","))
                        .collect(Collectors.joining("---\n")));
        assertThat(report("markdown").out())
                .hasSizeLessThan(65_536)
                .contains("more, which `quorate lint` prints", "401 errors");
    }

    @Test
    void oneRunWritesSeveralReports() throws Exception {
        Run run = here.run("lint", "--base", "HEAD", "--report", "junit=a.xml", "--report", "gitlab=b.json");
        assertThat(run.out()).contains("1 error");
        assertThat(here.folder().resolve("a.xml")).content().contains("<failure");
        assertThat(here.folder().resolve("b.json")).content().contains("check_name");
        assertThat(here.run("lint", "--report", "sarif=" + FILE).err()).contains("would overwrite");
    }

    private static String odd(String manifest) {
        return manifest.replace("{name: kv,", "{name: \"" + NAME + "\",");
    }

    /** From a folder below the top. */
    private Run report(String format) {
        return new Workspace(here.folder().resolve("my db")).run("lint", "--base", "HEAD", "--format", format);
    }
}

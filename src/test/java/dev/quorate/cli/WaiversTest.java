package dev.quorate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Waivers that name their change, and those that can excuse nothing any more. */
class WaiversTest {
    private static final String RULE = "scale-in-below-quorum";

    private final Workspace here;

    WaiversTest(@TempDir Path folder) {
        here = new Workspace(folder);
    }

    @ParameterizedTest
    @CsvSource({"3, 1, true, 0", "5, 1, true, 1", "3, 1, false, 0", "5, 1, false, 1"})
    void aWaiverExcusesOnlyTheChangeThatItNames(int from, int to, boolean annotated, int status) throws Exception {
        String manifest = annotated ? annotated("waive: " + RULE + ", @waive-change: voters-3-to-1") : Workspace.THREE;
        here.write(
                ".quorate.yaml",
                annotated
                        ? ""
                        : "waivers: [{rules: [%s], match: {names: [kv]}, change: voters-3-to-1, reason: r}]"
                                .formatted(RULE));
        Workspace.Run run = change(sized(manifest, from), sized(manifest, to));

        assertThat(run.status()).isEqualTo(status);
        assertThat(run.json().at("/findings/0/change").asText()).isEqualTo("voters-%d-to-%d".formatted(from, to));
        assertThat(run.json().at("/findings/0/notes/0").asText())
                .endsWith(status == 0 ? "Waived: r" : "This one is voters-5-to-1.");
        assertThat(run.json().at("/waivers/0/status").asText()).isEqualTo("active");
    }

    @Test
    void aNameThatIsEmptyWaivesNothing() throws Exception {
        Workspace.Run run = change(Workspace.THREE, sized(annotated("waive: " + RULE + ", @waive-change: ''"), 1));
        assertThat(run.status()).isOne();
        assertThat(run.json().at("/waivers/0/status").asText()).isEqualTo("invalid");
        assertThat(here.run("lint", "--base", "HEAD").out())
                .contains("A waiver for this change alone names it voters-3-to-1.");
    }

    @ParameterizedTest
    @CsvSource({"kv, 0", "third, 1"})
    void onlyTheExactWayBackPassesAsARevert(String service, int status) throws Exception {
        String waived = annotated("waive: identity-change, @waive-change: identity-kv-to-peers")
                .replace("serviceName: kv", "serviceName: peers");
        assertThat(change(waived, Workspace.THREE.replace("serviceName: kv", "serviceName: " + service))
                        .status())
                .isEqualTo(status);
    }

    @Test
    void reportsNameStaleWaiversWithoutFailing() throws Exception {
        here.write(".quorate.yaml", """
            waivers:
              - {rules: [even-voters], match: {names: [kv]}, reason: r, until: 2030-06-14}
              - {rules: [even-voters], match: {names: [gone]}, reason: r}
              - {rules: [cluster-deletion], match: {names: [kv]}, change: [delete], reason: r}
              - {rules: [not-checked], match: {paths: [db/]}, reason: r}
            """);
        String landed = sized(annotated("waive: " + RULE + ", @waive-change: voters-3-to-1"), 1);
        JsonNode report = change(landed, landed).json();

        assertThat(report.path("waivers").findValuesAsText("status"))
                .containsExactly("expired", "unmatched", "active", "active", "landed");
        assertThat(report.at("/summary/warnings").asInt()).isZero();
        for (String format : List.of("text", "markdown")) {
            Workspace.Run run = here.run("lint", "--base", "HEAD", "--format", format, "--fail-on", "warning");
            assertThat(run.status()).isZero();
            assertThat(run.out())
                    .contains(".quorate.yaml:2", "expired after 2030-06-14", ".quorate.yaml:3", "has landed")
                    .doesNotContain(".quorate.yaml:4");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"db", "--exclude=other", "--no-render"})
    void aRunThatSeesOnlyAPartDoesNotSayThatAWaiverMatchesNothing(String argument) throws Exception {
        here.write(".quorate.yaml", "waivers: [{rules: [even-voters], match: {names: [elsewhere]}, reason: r}]");
        here.write("db/kv.yaml", Workspace.THREE);
        assertThat(here.run("lint", "--format", "json", argument)
                        .json()
                        .at("/waivers/0/status")
                        .asText())
                .isEqualTo("active");
    }

    @Test
    void whatWasNotRenderedIsWaivedForOneChangeToo() throws Exception {
        String release =
                "{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: kv, namespace: db%s}, spec: {chart: {spec: {chart: etcd, version: 1.0.0, sourceRef: {kind: HelmRepository, name: charts}}}, values: {replicaCount: %d}}}";
        String name = change(release.formatted("", 5), release.formatted("", 3))
                .json()
                .at("/findings/0/change")
                .asText();
        String waiver =
                ", annotations: {quorate.dev/waive: not-checked, quorate.dev/waive-reason: r, quorate.dev/waive-change: "
                        + name + "}";

        assertThat(change(release.formatted("", 5), release.formatted(waiver, 3))
                        .status())
                .isZero();
        assertThat(change(release.formatted(waiver, 3), release.formatted(waiver, 1))
                        .status())
                .isOne();
        assertThat(change(release.formatted(waiver, 3), "").status()).isOne();
    }

    private Workspace.Run change(String before, String after) throws Exception {
        here.write("db/kv.yaml", before);
        here.commit();
        here.write("db/kv.yaml", after);
        return here.run("lint", "--base", "HEAD", "--format", "json");
    }

    private static String sized(String manifest, int replicas) {
        return manifest.replace("replicas: 3", "replicas: " + replicas);
    }

    private static String annotated(String annotations) {
        return Workspace.THREE.replaceFirst(
                "name: kv,",
                "name: kv, annotations: {@%s, @waive-reason: r},"
                        .formatted(annotations)
                        .replace("@", "quorate.dev/"));
    }
}

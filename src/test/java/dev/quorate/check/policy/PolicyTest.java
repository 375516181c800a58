package dev.quorate.check.policy;

import static dev.quorate.Checks.file;
import static dev.quorate.Checks.labels;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quorate.Checks;
import dev.quorate.check.Checker;
import dev.quorate.check.finding.Verdict;
import dev.quorate.manifest.Baseline;
import dev.quorate.manifest.SourceText;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PolicyTest {
    private static final String THREE =
            Checks.fixture("etcd").replace("namespace: db}", "namespace: db, labels: {tier: gold}}");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    ''                                                                                   | warning even-voters
                    pack: strict                                                                         | error even-voters
                    rules: {even-voters: off}                                                            | ''
                    {pack: strict, rules: {even-voters: info}}                                           | info even-voters
                    overrides: [{match: {namespaces: [d*]}, pack: strict}]                               | error even-voters
                    overrides: [{match: {namespaces: [db], labels: {tier: tin}}, pack: strict}]          | warning even-voters
                    overrides: [{match: {labels: {tier: gold}}, rules: {even-voters: error}}]            | error even-voters
                    overrides: [{match: &m {paths: [prod/]}, pack: strict}, {match: *m, pack: default}]  | warning even-voters
                    overrides: [{match: {names: &n [kv]}}, &o {match: {names: *n}, pack: default}, {<<: *o, pack: strict}] | error even-voters
                    overrides: [{match: {paths: [prod/**]}, rules: {even-voters: off}}]                  | ''
                    overrides: [{match: {paths: [repo]}, rules: {even-voters: off}}]                     | warning even-voters
                    waivers: [{rules: [even-voters], match: {names: [kv]}, reason: r, until: 2030-06-15}] | info even-voters waived
                    waivers: [{rules: [even-voters], match: {names: [kv]}, reason: r, until: 2030-06-14}] | warning even-voters
                    waivers: [{rules: [even-voters], match: {kinds: [Cluster]}, reason: r}]              | warning even-voters
                    """)
    void setsSeverities(String policy, String expected) {
        assertThat(String.join("", labels(check(policy, "", sized(4))))).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"no", "on", "y", "true", "1.0", "1.10", "007"})
    void aLabelIsMatchedAsItIsWritten(String value) {
        String policy = "overrides: [{match: {labels: {tier: %s}}, pack: strict}]".formatted(value);
        assertThat(labels(check(policy, "", sized(4).replace("gold", '"' + value + '"'))))
                .containsExactly("error even-voters");
    }

    @ParameterizedTest
    @ValueSource(strings = {"089", "0o17", "0X1F", "n", "off"})
    void whatOnlyKubectlTakesForANumberOrABooleanIsText(String reason) {
        String policy =
                "waivers: [{rules: [even-voters], match: {names: [kv, %s]}, reason: %s}]".formatted(reason, reason);
        assertThat(labels(check(policy, "", sized(4)))).containsExactly("info even-voters waived");
    }

    @Test
    void aProfileTakesWholeNumbersOnly() {
        String profile = Checks.read(Path.of("src/test/resources/stored/engines/consul/.quorate.yaml"))
                .replace("title: Consul", "title: Consul\n    voting: {fewestVoters: %s}");
        assertThat(policy(profile.replace("%s", "10")).engines().all())
                .anyMatch(it -> it.id().equals("consul"));
        assertThatThrownBy(() -> policy(profile.replace("%s", "1.5"))).hasMessageContaining("fewestVoters is wrong");
    }

    @Test
    void neverRaisesAnOldProblem() {
        assertThat(labels(check("{pack: strict, rules: {even-voters: error}}", sized(4), sized(4))))
                .containsExactly("info even-voters standing");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    pack: strict;exlude: [a]                   | 2:1: There is no key exlude. Did you mean exclude?
                    rules:;  even-voter: off                   | 2:3: There is no rule even-voter. Did you mean even-voters?
                    rules:;  even-voters: warn                 | 2:16: There is no severity warn. Did you mean warning?
                    pack: strcit                               | 1:7: There is no pack strcit. Did you mean strict?
                    version: 2                                 | 1:10: There is no version 2.
                    exclude: vendor                            | 1:10: exclude must be a list of paths.
                    exclude: ["{a"]                            | 1:11: {a is not a valid pattern
                    annotationWaivers: {forbid: [ephemeral]}   | Did you mean ephemeral-data?
                    waivers:;- {rules: [even-voters], match: {names: [a]}} | 2:3: waivers[0] needs the key reason.
                    waivers:;- {rules: [even-voters], match: {}, reason: r} | match must be a mapping with at least one condition.
                    waivers:;- {rules: [even-voters], match: {names: [a]}, reason: r, until: 2030-02-30} | until must be a date
                    pack: strict;pack: default                 | 2:1: pack is written twice.
                    pack: strict;---;pack: default             | 3:1: A policy file holds one document.
                    rules: [a                                  | 1:8: this bracket is never closed
                    engines:;  mine:                           | 2:3: mine is wrong
            - a                                        | The policy must be a mapping.
                    """)
    void aMistakeIsAnErrorWithItsLine(String lines, String message) {
        assertThatThrownBy(() -> policy(lines.replace(';', '\n')))
                .isInstanceOf(PolicyException.class)
                .hasMessageStartingWith("/repo/.quorate.yaml:")
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    waive: 'even-voters, scale-in-below-quorum', @waive-reason: planned         | true  | Waived: planned
                    waive: scale-in-below-quorum, @waive-reason: r, @waive-until: 2030-06-15    | true  | until 2030-06-15
                    waive: scale-in-below-quorum, @waive-reason: r, @waive-until: 2030-06-14    | false | expired after 2030-06-14
                    waive: scale-in-below-quorum, @waive-reason: r, @waive-until: 06/07/2031    | false | is not a date
                    waive: scale-in-below-quorum, @waive-reason: ' '                            | false | without a reason
                    waive: scale-in-below-qourum, @waive-reason: r                              | false | Did you mean scale-in-below-quorum?
                    engine: none, @waive-reason: a test double                                  | true  | Waived: a test double
                    engine: none                                                                | false | without a reason
                    """)
    void anAnnotationWaivesOnlyWithAReasonAndUntilItsDay(String annotations, boolean waived, String note) {
        Verdict verdict = check("", THREE, annotated(annotations));

        assertThat(labels(verdict))
                .contains(waived ? "info scale-in-below-quorum waived" : "error scale-in-below-quorum");
        assertThat(verdict.findings())
                .flatExtracting(finding -> finding.notes())
                .singleElement()
                .asString()
                .contains(note);
    }

    @Test
    void thePolicyCanForbidAnnotations() {
        String policy = "annotationWaivers: {forbid: [scale-in-below-quorum]}";

        assertThat(labels(check(policy, THREE, annotated("waive: scale-in-below-quorum, @waive-reason: r"))))
                .containsExactly("error scale-in-below-quorum");
        assertThat(labels(check(
                        policy,
                        THREE,
                        annotated("engine: none, @waive-reason: r").replace("replicas: 1", "replicas: 3"))))
                .containsExactly("error not-checked");
    }

    @Test
    void anOperationIsWaivedAndMatchedThroughItsTarget() {
        String cluster = Checks.fixture("cluster");
        String shrink =
                "---\n{apiVersion: operations.kubeblocks.io/v1alpha1, kind: OpsRequest, metadata: {name: op, namespace: db},"
                        + " spec: {clusterName: kb, type: HorizontalScaling, horizontalScaling: [{componentName: main, scaleIn: {replicaChanges: 2}}]}}";

        assertThat(labels(check(
                        "waivers: [{rules: [scale-in-below-quorum], match: {names: [kb]}, reason: r}]",
                        cluster,
                        cluster + shrink)))
                .containsExactly("info scale-in-below-quorum waived");
    }

    @ParameterizedTest
    @CsvSource({
        "vendor, a/vendor/b.yaml, true",
        "vendor/, vendor/b.yaml, true",
        "vendor, a/vendored/b.yaml, false",
        "*.json, a/b.json, true",
        "a/*.yaml, a/b/c.yaml, false",
        "a/*.yaml, x/a/c.yaml, false",
        "./a/**, a/b/c.yaml, true",
        "**/test/**, test/c.yaml, true",
        "'*.{yml,json}', b.yml, true",
        "[!a]?.yaml, bc.yaml, true",
        "a+b, aab, false"
    })
    void pathsMatchAsInGitignore(String glob, String path, boolean matches) {
        assertThat(Glob.ofPath(glob).matches(path)).isEqualTo(matches);
    }

    private static String sized(int replicas) {
        return THREE.replace("replicas: 3", "replicas: " + replicas);
    }

    private static String annotated(String annotations) {
        return sized(1).replace(
                        "labels: {tier: gold}",
                        "annotations: {" + ("@" + annotations).replace("@", "quorate.dev/") + "}");
    }

    private static Policy policy(String text) {
        return PolicyFile.read(SourceText.of("/repo/.quorate.yaml", text), List.of());
    }

    private static Verdict check(String policy, String before, String after) {
        return new Checker(policy(policy), Checks.CLOCK)
                .check(
                        List.of(file("/repo/prod/a.yaml", after)),
                        Baseline.of(List.of(file("/repo/prod/a.yaml", before))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    overrides: [{match: {labels: {tier: tin}}, rules: {scale-in-below-quorum: off}}]
                    waivers: [{rules: [scale-in-below-quorum], match: {labels: {tier: tin}}, reason: r}]
                    """)
    void aNewLabelExcusesOnlyLaterChanges(String policy) {
        String shrunk = sized(1).replace("gold", "tin");

        assertThat(labels(check(policy, THREE, shrunk))).containsExactly("error scale-in-below-quorum");
        assertThat(labels(check(policy, THREE.replace("gold", "tin"), shrunk))).noneMatch(it -> it.startsWith("error"));
    }

    @Test
    void underForbidOnlyThePolicyLetsAnEnsembleDisappear() {
        String forbid = "annotationWaivers: {forbid: [scale-in-below-quorum]}\n";
        String disguised = annotated("waive: not-checked, @waive-reason: r")
                .replaceFirst("(?s)containers:.*", "containers: [{name: kv, image: corp/exporter, command: [/kv]}]\n");

        assertThat(labels(check(forbid, THREE, disguised))).anyMatch(it -> it.startsWith("error"));
        String owned = annotated("waive: not-checked, @waive-reason: r")
                        .replaceFirst(
                                "annotations:",
                                "ownerReferences: [{apiVersion: operator.etcd.io/v1alpha1, kind: EtcdCluster, name: kv, uid: u}], annotations:")
                + "\n---\n{apiVersion: operator.etcd.io/v1alpha1, kind: EtcdCluster, metadata: {name: kv, namespace: db, uid: u}, spec: {size: 3, version: v3.6.14, storageSpec: {volumeSizeRequest: 1Gi}}}";
        assertThat(labels(check(forbid, THREE, owned))).contains("error not-checked");
        assertThat(labels(check("", THREE, owned))).contains("info not-checked waived");
        assertThat(labels(check(
                        forbid + "waivers: [{rules: [not-checked], match: {names: [kv]}, reason: r}]", THREE, owned)))
                .contains("info not-checked waived");
    }

    @Test
    void anOptOutExpires() {
        String expired = annotated("engine: none, @waive-reason: r, @waive-until: 2030-06-14");

        assertThat(labels(check("", expired.replace("replicas: 1", "replicas: 3"), expired)))
                .containsExactly("error scale-in-below-quorum");
    }
}

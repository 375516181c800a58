package dev.quorate.check.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quorate.Checks;
import dev.quorate.check.Checker;
import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.finding.Verdict;
import dev.quorate.manifest.Baseline;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.SourceText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CustomRulesTest {
    private static final String THREE = Checks.fixture("etcd");

    private static Checker checker(String policy) {
        return new Checker(PolicyFile.read(SourceText.of("/.quorate.yaml", policy), List.of()), Checks.CLOCK);
    }

    private static String rule(String condition) {
        return "customRules:\n  - id: own/rule\n    message: Broken.\n    require: >-\n      " + condition + "\n";
    }

    private static String sized(int replicas) {
        return THREE.replace("replicas: 3", "replicas: " + replicas);
    }

    private static List<Finding> findings(String policy, String before, String after) {
        List<ManifestFile> old = before == null ? List.of() : List.of(Checks.file("/a.yaml", before));
        return checker(policy).check(List.of(Checks.file("/a.yaml", after)), Baseline.of(old)).findings().stream()
                .filter(it -> it.rule().equals("own/rule"))
                .toList();
    }

    private static String outcome(String policy, String before, String after) {
        return findings(policy, before, after).stream()
                .map(it -> it.severity().label() + " " + it.status().label())
                .findFirst()
                .orElse("none");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "after.engine == 'etcd' && after.name == 'kv' && after.part == '' && !after.stopped",
                "after.members == 3 && after.voters == 3 && after.failuresSurvived == 1",
                "after.replacedTogether == 1 && after.evictedTogether == 3 && after.persistent",
                "after.memoryLimit == quantity('1024Mi') && after.memoryRequest > 1000 && after.storage >= quantity('1Gi')",
                "2 * after.memoryRequest >= after.memoryLimit && after.storage != 0 && after.cpuLimit < quantity(64) && after.cpuRequest < 64.0",
                "has(after.version) && versionAtLeast(after.version, '3.5') && !versionAtLeast(after.version, '3.10.0')",
                "object.spec.replicas == 3 && object.spec.template.spec.containers.all(c, c.name.lowerAscii().matches('^e'))",
                "!object.metadata.?labels.?team.hasValue() && !has(object.status)",
            })
    void describesTheEnsemble(String condition) {
        assertThat(findings(rule(condition), null, THREE)).isEmpty();
        assertThat(findings(rule("!(" + condition + ")"), null, THREE))
                .extracting(Finding::message)
                .containsExactly("Broken.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            after.voters >= 5                                       ; 5 ; 5 ; none
            after.voters >= 5                                       ; 5 ; 3 ; error open
            after.voters >= 5                                       ; 3 ; 3 ; info standing
            after.voters >= 5                                       ; 3 ; 4 ; info standing
            after.voters >= 5                                       ; 4 ; 3 ; error open
            after.voters >= 5                                       ;   ; 3 ; error open
            after.voters == 0 || after.voters >= 5                  ; 3 ; 4 ; info standing
            after.voters == 0 || after.voters >= 5                  ; 4 ; 3 ; error open
            after.engine == 'zookeeper' && after.voters >= 5        ; 5 ; 3 ; error open
            after.engine == 'zookeeper' && after.voters >= 5        ; 5 ; 7 ; info standing
            after.engine == 'etcd' ? after.voters >= 7 : true       ; 5 ; 3 ; error open
            after.engine == 'etcd' ? after.voters >= 7 : true       ; 3 ; 5 ; info standing
            after.stopped || (after.voters >= 7 && after.persistent); 5 ; 3 ; error open
            !(after.voters < 7)                                     ; 5 ; 3 ; error open
            after.voters < 1 || after.voters >= 5                   ; 3 ; 4 ; info standing
            versionAtLeast('3.' + string(after.voters), '3.9')      ; 5 ; 3 ; error open
            after.voters >= before.voters                           ; 5 ; 3 ; error open
            after.voters >= before.voters                           ;   ; 3 ; none
            object.spec.replicas == oldObject.spec.replicas         ; 3 ; 5 ; error open
            after.voters >= 5 && after.voters >= before.voters      ; 3 ; 4 ; info standing
            object.spec.missing == 1                                ; 3 ; 5 ; error open
            object.spec.missing == 1                                ; 3 ; 3 ; info standing
            """)
    void blocksOnlyWhatTheChangeMakesWorse(String condition, Integer from, int to, String expected) {
        assertThat(outcome(rule(condition), from == null ? null : sized(from), sized(to)))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            after.engine == 'etcd' && after.voters >= 5 ; spec.replicas
            after.memoryLimit > quantity('2Gi')         ; spec.template.spec.containers[0].resources.limits.memory
            object.spec.serviceName == 'other'          ; spec.serviceName
            false                                       ; spec
            """)
    void pointsAtTheValueThatBreaksIt(String condition, String field) {
        assertThat(findings(rule(condition), null, THREE).get(0).place().field())
                .isEqualTo(field);
    }

    @Test
    void oneRuleCoversEveryApi() throws IOException {
        try (Stream<Path> fixtures = Files.list(Path.of("src/test/resources/fixtures"))) {
            List<Verdict> verdicts = fixtures.map(file -> checker(rule("after.voters >= 99"))
                            .check(List.of(Checks.file("/a.yaml", Checks.read(file)))))
                    .filter(verdict -> verdict.coverage().ensembles() > 0)
                    .toList();
            assertThat(verdicts)
                    .hasSizeGreaterThan(5)
                    .allSatisfy(verdict -> assertThat(verdict.findings())
                            .filteredOn(it ->
                                    it.rule().equals("own/rule") && it.message().equals("Broken."))
                            .hasSize(verdict.coverage().ensembles()));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            object.spec.missing == 1                ; missing
            quantity('lots') > 1.0                  ; lots is no quantity
            versionAtLeast(after.name, '3.5')       ; kv is no version
            1 / (after.voters - 3) == 1             ; zero
            object.kind                             ; neither true nor false
            """)
    void aFailureAtRunTimeIsAFinding(String condition, String cause) {
        assertThat(findings(rule(condition), null, THREE)).singleElement().satisfies(finding -> {
            assertThat(finding.severity()).isEqualTo(Severity.ERROR);
            assertThat(finding.message())
                    .contains("could not be evaluated", cause)
                    .doesNotContain("<input>");
        });
    }

    @Test
    void theCostIsLimitedEvenBesideTrue() {
        String loops = "[0,1,2,3,4,5,6,7,8,9].all(x, ".repeat(9) + "true" + ")".repeat(9);
        String doubling = "['ab']" + ".map(x, x + x)".repeat(60) + ".size() == 1";

        for (String condition : List.of(loops, loops + " || true", doubling)) {
            assertThat(findings(rule(condition), null, THREE).get(0).message()).contains("limit of 100,000 steps");
        }
    }

    @Test
    void itIsScopedWeighedAndWaivedLikeAnyOther() {
        String policy = rule("false");
        String annotated = THREE.replaceFirst(
                "metadata: \\{", "$0annotations: {quorate.dev/waive: own/rule, quorate.dev/waive-reason: Known.}, ");

        assertThat(outcome(policy + "    match: {names: [other]}", null, THREE)).isEqualTo("none");
        assertThat(outcome(policy + "    match: {names: [kv]}\n    severity: warning", null, THREE))
                .isEqualTo("warning open");
        assertThat(outcome(policy + "rules: {own/rule: off}", null, THREE)).isEqualTo("none");
        assertThat(outcome(
                        policy + "waivers: [{rules: [own/rule], match: {names: [kv]}, reason: Known.}]", null, THREE))
                .isEqualTo("info waived");
        assertThat(outcome(policy, null, annotated)).isEqualTo("info waived");
        assertThat(outcome(policy + "annotationWaivers: {forbid: [own/rule]}", null, annotated))
                .isEqualTo("error open");
    }

    static Stream<Arguments> mistakes() {
        String engine = "engines:\n  own:\n    title: Own\n    memory: {floor: 1Mi}\n";
        return Stream.of(
                Arguments.of(
                        rule("after.voter >= 5"),
                        ":5:12: The rule own/rule does not compile: an ensemble has no voter. Did you mean voters?"),
                Arguments.of(
                        rule("true &&\n      nothing"),
                        ":6:7: The rule own/rule does not compile: undeclared reference to 'nothing'"),
                Arguments.of(rule("after.voters >= 'five'"), ":5:20: "),
                Arguments.of(rule("after.voters"), "expected type 'bool'"),
                Arguments.of(rule("(".repeat(2_000) + "true"), "does not compile"),
                Arguments.of(rule("true").replace("own/rule", "even-voters"), ":2:9: id must be a prefix of your own"),
                Arguments.of(
                        rule("true") + rule("true").replace("customRules:\n", ""), ":6:9: Another rule is also called"),
                Arguments.of(
                        rule("true") + "rules: {own/rulle: off}", "There is no rule own/rulle. Did you mean own/rule?"),
                Arguments.of("annotationWaivers: {forbid: [a/b]}", ":1:30: There is no rule a/b."),
                Arguments.of(engine.replace("own:", "none:"), ":2:3: An engine's name"),
                Arguments.of(engine.replace("1Mi", "1MB"), ":4:21: floor must be a quantity"),
                Arguments.of(
                        engine + "    recognitoin: {}", ":5:5: There is no key recognitoin. Did you mean recognition?"),
                Arguments.of(engine + "    recognition: {images: ['(']}", ":5:28: This is no regular expression"),
                Arguments.of(engine + "    recognition: {images: 5}", ":5:27: images is wrong"),
                Arguments.of(engine + "    peers: {from: [{flag: --peers}], entry: x}", "needs a group"),
                Arguments.of(engine + "    recovery: [{unit: Mi}]", "exactly one of flag"));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void aMistakeIsToldWithItsPlace(String policy, String said) {
        assertThatThrownBy(() -> checker(policy))
                .isInstanceOf(PolicyException.class)
                .hasMessageContaining(said);
    }

    @Test
    void thePageListsEveryAttribute() {
        assertThatThrownBy(() -> checker(rule("after.zzzzzzzzzzzzzzzzzzzzzzzzz")))
                .satisfies(failure -> assertThat(failure.getMessage()
                                .replaceFirst(".*Choose from (.*)\\.", "$1")
                                .split(", "))
                        .hasSizeGreaterThan(10)
                        .allSatisfy(name -> assertThat(Checks.read(Path.of("docs/custom-rules.md")))
                                .contains("`" + name + "`")));
    }
}

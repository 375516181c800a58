package dev.quorate.check.finding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.Checks;
import dev.quorate.Scenario;
import dev.quorate.check.rule.catalogue.RuleCatalogue;
import java.util.List;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ChangeNamesTest {
    private static final String THREE = Checks.fixture("etcd");

    static Stream<Scenario> refused() {
        return RuleCatalogue.ids().stream()
                .flatMap(id -> Scenario.about(id).stream())
                .filter(it ->
                        !it.entry().has("down") && it.expected().stream().anyMatch(label -> label.startsWith("error")));
    }

    @ParameterizedTest
    @MethodSource("refused")
    void everyErrorThatCanBeWaivedHasANameThatNeedsNoQuotes(Scenario scenario) {
        assertThat(scenario.verdict().findings())
                .filteredOn(it -> it.severity() == Severity.ERROR && it.waivable())
                .extracting(Finding::change)
                .allMatch(Pattern.compile("[A-Za-z][A-Za-z0-9._-]{0,59}").asMatchPredicate());
    }

    /** Users store these. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        replicas: 3     | replicas: 1        | scale-in-below-quorum | voters-3-to-1
        replicas: 3     | replicas: 0        | scale-to-zero         | voters-3-to-0
        memory: 1Gi     | memory: 16Mi       | implausible-resources | memory-1Gi-to-16Mi
        memory: 1Gi     | memory: 16777216   | implausible-resources | memory-1Gi-to-16Mi
        serviceName: kv | serviceName: peers | identity-change       | identity-kv-to-peers
        """)
    void aNameSaysWhatChangesInEveryEnvironment(String old, String now, String rule, String name) {
        for (String before : List.of(THREE, THREE.replace("namespace: db", "namespace: prod, labels: {a: b}"))) {
            assertThat(names(before, before.replace(old, now), rule)).containsExactly(name);
        }
    }

    @Test
    void whatTheApiServerFillsInIsNoPartOfAName() {
        String parallel =
                THREE.replace("  serviceName", "  updateStrategy: {rollingUpdate: {maxUnavailable: 3}}\n  serviceName");
        BiFunction<String, String, List<String>> adding = (base, settings) -> names(
                base,
                base.replaceFirst("( +)containers:", "$1" + settings.replace(";", "\n$1") + "\n$1containers:"),
                "unsafe-rollout");
        List<String> name = adding.apply(parallel, "initContainers: [{name: a, image: 'a:1'}]");

        assertThat(name).singleElement().asString().matches("edit-[0-9a-f]{8}");
        assertThat(
                        adding.apply(
                                parallel,
                                "dnsPolicy: ClusterFirst;initContainers: [{imagePullPolicy: IfNotPresent, image: 'a:1', name: a, resources: {}, terminationMessagePolicy: File}]"))
                .isEqualTo(name);
        assertThat(adding.apply(parallel, "initContainers: [{name: a, image: 'a:2'}]"))
                .isNotEqualTo(name);
    }

    @Test
    void eachAttemptAtARestartHasTheSameName() {
        String parallel =
                THREE.replace("  serviceName", "  updateStrategy: {rollingUpdate: {maxUnavailable: 3}}\n  serviceName");
        String restarted = parallel.replaceFirst(
                "( {4}metadata: \\{)", "$1annotations: {kubectl.kubernetes.io/restartedAt: now}, ");
        assertThat(names(parallel, restarted, "unsafe-rollout")).containsExactly("restart");

        String edited = restarted.replace("kubectl.kubernetes.io/restartedAt", "checksum/config");
        assertThat(names(parallel, edited, "unsafe-rollout")).containsExactly("restart-checksum-config");
        assertThat(names(edited, edited.replace("config: now", "config: later"), "unsafe-rollout"))
                .containsExactly("restart-checksum-config");
        assertThat(ChangeNames.covers("restart", "restart-checksum-config")).isTrue();
        assertThat(ChangeNames.covers("restart-checksum-config", "restart")).isFalse();
        assertThat(ChangeNames.covers("restart-checksum", "restart-checksum-config"))
                .isFalse();
    }

    private static List<String> names(String before, String after, String rule) {
        return Checks.check(before, after).findings().stream()
                .filter(it -> it.rule().equals(rule))
                .map(Finding::change)
                .distinct()
                .toList();
    }
}

package dev.quorate.oracle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The parts of the oracle that need no cluster. */
class OracleTest {
    private static final Map<String, Base> BASES = Base.available();

    @Test
    void aSeedAlwaysGivesTheSameEditsAndAnotherMostlyNewOnes() {
        List<Edit> first = edits(1, Set.of());

        assertThat(edits(1, Set.of())).isEqualTo(first).doesNotHaveDuplicates();
        assertThat(edits(2, Set.of()).stream().filter(first::contains)).hasSizeLessThan(15);
        assertThat(edits(1, Set.copyOf(first))).hasSameSizeAs(first).doesNotContainAnyElementsOf(first);
    }

    @Test
    void aSettingGoesWhereTheBaseKeepsItsOthers() {
        assertThat(edited("etcd-flags", "setting max-wals 3", "$container/command"))
                .endsWith("\"--max-wals=3\"]");
        assertThat(edited("etcd-variables", "setting max-wals 3", "$config/data/ETCD_MAX_WALS"))
                .isEqualTo("\"3\"");
        assertThat(edited("etcd-file", "setting max-wals 3", "$config/data/etcd-2.yaml"))
                .contains("\\nmax-wals: 3\\n");
        assertThat(edited("zookeeper-file", "setting tickTime 9", "$config/data/zoo.cfg"))
                .contains("tickTime=9")
                .containsOnlyOnce("tickTime");
        assertThat(edited("zookeeper-variables", "setting tickTime 9", "$container/env/ZOO_TICK_TIME/value"))
                .isEqualTo("\"9\"");
        assertThat(edited("zookeeper-variables", "setting snapCount 9", "$container/env/ZOO_CFG_EXTRA/value"))
                .isEqualTo("\"snapCount=9\"");
    }

    @Test
    void aStepOnWhatIsNotThereFails() {
        assertThatThrownBy(() -> edited("etcd-flags", "unset wal-dir", "$all"))
                .isInstanceOf(Manifests.Inapplicable.class);
        assertThatThrownBy(() -> edited("etcd-flags", "remove $secret", "$all"))
                .isInstanceOf(Manifests.Inapplicable.class);
    }

    @Test
    void theComparisonCountsMissesAndFalseAlarmsByTheWorseOutcome() throws IOException {
        List<String> refused = List.of("change $set/spec/replicas 1");
        List<String> passed = List.of("set $set/metadata/labels/team storage");

        Comparison comparison = Comparison.of(
                List.of(
                        new Observation("etcd-flags", refused, Outcome.DOWN, null, ""),
                        new Observation("etcd-flags", refused, Outcome.FINE, Outcome.FINE, ""),
                        new Observation("etcd-flags", passed, Outcome.FINE, Outcome.FINE, ""),
                        new Observation("etcd-flags", passed, Outcome.FINE, Outcome.DATA_LOST, ""),
                        new Observation("etcd-flags", passed, Outcome.REJECTED, null, ""),
                        new Observation("etcd-flags", List.of(), Outcome.FINE, Outcome.FINE, "")),
                BASES);

        assertThat(comparison.lossesRefused()).isEqualTo(new Comparison.Share(0, 1));
        assertThat(comparison.harmFlagged()).isEqualTo(new Comparison.Share(1, 1));
        assertThat(comparison.harmlessRefused()).isEqualTo(new Comparison.Share(1, 2));
        assertThat(comparison.leftOut()).isEqualTo(2);
        assertThat(comparison.meetsTargets()).isFalse();
    }

    @Test
    void whatOnlyTheLabCanShowToBeAbsentIsCountedApartFromLint() throws IOException {
        String affinity =
                "set $pod/affinity/nodeAffinity/requiredDuringSchedulingIgnoredDuringExecution/nodeSelectorTerms [{matchExpressions: [{key: kubernetes.io/hostname, operator: %s, values: [lab, other]}]}]";
        List<Observation> stuck = Stream.of(
                        "set $pod/priorityClassName high",
                        "set $pod/nodeSelector {pool: storage}",
                        affinity.formatted("NotIn"),
                        affinity.formatted("In"),
                        "set $pod/priorityClassName system-node-critical",
                        "set $pod/nodeSelector {kubernetes.io/os: linux}")
                .map(step -> new Observation("etcd-flags", List.of(step), Outcome.STUCK, null, ""))
                .toList();

        Comparison comparison = Comparison.of(stuck, BASES);

        assertThat(comparison.edits())
                .map(Comparison.Judged::right)
                .containsExactly(true, true, true, false, false, false);
        assertThat(comparison.harmFlaggedByLint()).isEqualTo(new Comparison.Share(0, 6));
    }

    private static List<Edit> edits(long seed, Set<Edit> known) {
        return new Generator(seed, BASES.values()).edits(150, known);
    }

    private static String edited(String base, String step, String path) {
        return BASES.get(base).edited(List.of(step)).get(path).toString();
    }
}

package dev.quorate.check.rule.catalogue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.Checks;
import dev.quorate.Scenario;
import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.finding.Verdict;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

public class RuleCatalogueTest {
    public static Stream<Scenario> scenarios() {
        return RuleCatalogue.ids().stream().flatMap(id -> Scenario.about(id).stream());
    }

    static Stream<Scenario> allScenarios() {
        return RuleCatalogue.ids().stream().flatMap(id -> Scenario.all(id).stream());
    }

    @ParameterizedTest
    @MethodSource("allScenarios")
    void givesTheExpectedFindings(Scenario scenario) {
        Verdict verdict = scenario.verdict();

        assertThat(Checks.labels(verdict, scenario.topic()))
                .as(
                        "%s, which gives %s",
                        scenario,
                        verdict.findings().stream().map(Finding::message).toList())
                .containsExactlyInAnyOrderElementsOf(scenario.expected());
        List<Finding> open = open(verdict, scenario);
        if (scenario.entry().has("says")) {
            assertThat(open)
                    .extracting(finding -> finding.message() + " " + finding.remedy())
                    .as("%s", scenario)
                    .anySatisfy(text -> assertThat(text)
                            .containsIgnoringCase(scenario.entry().get("says").asText()));
        }
        if (scenario.entry().has("at")) {
            assertThat(open.get(0).place().field())
                    .as("%s", scenario)
                    .isEqualTo(scenario.entry().get("at").asText());
        }
        assertThat(verdict.findings()).allSatisfy(finding -> {
            assertThat(finding.message()).endsWith(".");
            assertThat(finding.remedy()).matches("(?s).*[.?]");
        });
    }

    @ParameterizedTest
    @MethodSource("scenarios")
    void aFixRemovesItsFindingAndASecondRunChangesNothing(Scenario scenario) {
        List<Finding> fixable = open(Checks.check(scenario.before(), scenario.after()), scenario).stream()
                .filter(finding -> finding.fix().isPresent())
                .toList();
        assertThat(!fixable.isEmpty())
                .as("%s has a fix", scenario)
                .isEqualTo(scenario.entry().path("fixes").asBoolean());
        if (!fixable.isEmpty()) {
            String fixed = Checks.fix(scenario.before(), scenario.after());

            assertThat(open(Checks.check(scenario.before(), fixed), scenario))
                    .as("%s after its fix:%n%s", scenario, fixed)
                    .isEmpty();
            assertThat(Checks.fix(scenario.before(), fixed)).isEqualTo(fixed);
        }
    }

    @ParameterizedTest
    @MethodSource("scenarios")
    void noChangeIsNeverRefused(Scenario scenario) {
        Verdict verdict = Checks.check(scenario.after(), scenario.after());

        assertThat(verdict.findings()).as("%s", scenario).allMatch(finding -> finding.severity() == Severity.INFO);
    }

    private static List<Finding> open(Verdict verdict, Scenario scenario) {
        return verdict.findings().stream()
                .filter(finding -> finding.status() == Finding.Status.OPEN
                        && finding.rule().equals(scenario.topic()))
                .toList();
    }

    /** Policies and waivers name them, so the name of a rule's class cannot change freely. */
    @Test
    void everyReleasedIdStays() {
        assertThat(RuleCatalogue.ids())
                .contains(
                        "scale-in-below-quorum",
                        "unsafe-rollout",
                        "missing-lifecycle-action",
                        "ephemeral-data",
                        "implausible-resources",
                        "overlapping-changes",
                        "unsafe-scale-out",
                        "unmanaged-membership",
                        "scale-to-zero",
                        "version-path",
                        "storage-change",
                        "identity-change",
                        "cluster-deletion",
                        "disruption-budget",
                        "recovery-flag",
                        "missing-dependency",
                        "unsafe-probe",
                        "autoscaled-quorum",
                        "live-quorum",
                        "even-voters",
                        "single-failure-domain",
                        "invalid-manifest",
                        "not-checked");
    }

    @Test
    void anIdIsWorkedOutOnce() {
        assertThat(RuleCatalogue.ALL).allSatisfy(rule -> assertThat(rule.id()).isSameAs(rule.id()));
    }
}

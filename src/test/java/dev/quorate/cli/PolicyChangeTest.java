package dev.quorate.cli;

import static dev.quorate.cli.Workspace.ONE;
import static dev.quorate.cli.Workspace.THREE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.Checks;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A change that edits the policy together with an ensemble. */
class PolicyChangeTest {
    private static final String POLICY = ".quorate.yaml";
    private static final String CUT = "error scale-in-below-quorum db/a.yaml";
    private static final String FOUR = THREE.replace("replicas: 3", "replicas: 4");
    private static final String FORBID = "annotationWaivers: {forbid: [scale-in-below-quorum]}\n";

    private Workspace here;

    @BeforeEach
    void enter(@TempDir Path folder) throws Exception {
        here = new Workspace(folder);
        here.write("db/a.yaml", THREE);
        here.commit();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "exclude: [db/]",
                "rules: {scale-in-below-quorum: off}",
                "rules: {scale-in-below-quorum: warning}",
                "overrides: [{match: {names: [kv]}, rules: {scale-in-below-quorum: info}}]"
            })
    void aLooseningExcusesOnlyLaterChanges(String policy) throws Exception {
        here.write(POLICY, policy);
        assertThat(here.lint("--base", "HEAD")).isEmpty();

        here.write("db/a.yaml", ONE);
        assertThat(here.lint("--base", "HEAD")).containsExactly(CUT);
        assertThat(here.lint("--base", "HEAD", "--policy", POLICY)).containsExactly(CUT);
        assertThat(here.run("lint", "--base", "HEAD").out()).contains("also loosens the policy");

        here.write("db/a.yaml", THREE);
        here.commit();
        here.write("db/a.yaml", ONE);
        assertThat(here.lint("--base", "HEAD")).doesNotContain(CUT);
    }

    @Test
    void anExclusionHidesNeitherADeletionNorABrokenEnsemble() throws Exception {
        here.write(POLICY, "exclude: [db/, junk/]");
        here.write("junk/b.yaml", "apiVersion: [");
        assertThat(here.lint("--base", "HEAD")).isEmpty();

        here.write("db/a.yaml", ONE + "a: [");
        assertThat(here.lint("--base", "HEAD")).containsExactly("error invalid-manifest db/a.yaml");
        Files.delete(here.folder().resolve("db/a.yaml"));
        assertThat(here.lint("--base", "HEAD")).containsExactly("error cluster-deletion db/a.yaml");
    }

    @Test
    void aDeletedOrShadowedPolicyStillHolds() throws Exception {
        here.write(POLICY, "rules: {even-voters: error, unmanaged-membership: off}");
        here.commit();
        here.write("db/a.yaml", FOUR);
        here.write("db/" + POLICY, "rules: {unmanaged-membership: off}");
        assertThat(here.lint("db", "--base", "HEAD")).containsExactly("error even-voters db/a.yaml");

        Files.delete(here.folder().resolve("db/" + POLICY));
        Files.delete(here.folder().resolve(POLICY));
        assertThat(here.lint("--base", "HEAD"))
                .contains("error even-voters db/a.yaml", "warning unmanaged-membership db/a.yaml");
    }

    @Test
    void aFolderAsTheBaselineHasItsOwnPolicy() throws Exception {
        here.write("old/a.yaml", THREE);
        here.write("new/a.yaml", ONE);
        here.write("new/" + POLICY, "exclude: [a.yaml]");

        assertThat(here.lint("new", "--before", "old")).containsExactly("error scale-in-below-quorum new/a.yaml");
    }

    @Test
    void aNewWaiverCountsAndIsShown() throws Exception {
        here.write(POLICY, "waivers: [{rules: [scale-in-below-quorum], match: {names: [kv]}, reason: Removed first.}]");
        here.write("db/a.yaml", ONE);
        assertThat(here.lint("--base", "HEAD")).containsExactly("info scale-in-below-quorum db/a.yaml");

        here.commit();
        Files.delete(here.folder().resolve(POLICY));
        here.write("db/a.yaml", THREE);
        assertThat(here.lint("--base", "HEAD")).containsExactly("warning unsafe-scale-out db/a.yaml");
    }

    @Test
    void liftingABanOnAnnotationsDoesNotCoverOneThatComesWithIt() throws Exception {
        here.write(POLICY, FORBID);
        here.commit();
        here.write(POLICY, "version: 1");
        here.write(
                "db/a.yaml", annotated(ONE, "quorate.dev/waive: scale-in-below-quorum, quorate.dev/waive-reason: r"));

        assertThat(here.lint("--base", "HEAD")).containsExactly(CUT);
    }

    @Test
    void aBrokenPolicyIsMendedAndReported() throws Exception {
        here.write(POLICY, "rules: {even-voter: off}");
        here.commit();
        here.write(POLICY, "rules: {scale-in-below-quorum: off}");
        assertThat(here.lint("--base", "HEAD", "--fail-on", "warning")).containsExactly("info not-checked " + POLICY);

        here.write("db/a.yaml", ONE);
        assertThat(here.lint("--base", "HEAD")).contains(CUT);
    }

    @Test
    void aWaiverBesideAnUnknownAnnotationWaivesNothing() throws Exception {
        String waiver =
                "quorate.dev/waive: scale-in-below-quorum, quorate.dev/waive-reason: r, quorate.dev/%s: '2031-01-01'";
        here.write("db/a.yaml", annotated(ONE, waiver.formatted("waive-until")));
        assertThat(here.lint("--base", "HEAD")).containsExactly("info scale-in-below-quorum db/a.yaml");

        here.write("db/a.yaml", annotated(ONE, waiver.formatted("until")));
        assertThat(here.lint("--base", "HEAD")).containsExactlyInAnyOrder(CUT, "warning invalid-manifest db/a.yaml");
        here.write(
                "db/a.yaml",
                annotated(ONE, "quorate.dev/engine: none, quorate.dev/waive-reason: r, quorate.dev/expires: soon"));
        assertThat(here.lint("--base", "HEAD")).contains(CUT);
    }

    @Test
    void underABanNoObjectOptsOutOfThatRule() throws Exception {
        String none = "quorate.dev/engine: none, quorate.dev/waive-reason: r";
        here.write("other/b.yaml", annotated(THREE, none).replace("name: kv,", "name: b,"));
        assertThat(here.lint("--base", "HEAD")).isEmpty();
        here.write(POLICY, FORBID);
        assertThat(here.lint("--base", "HEAD")).containsExactly("error not-checked other/b.yaml");

        here.commit();
        here.write("other/b.yaml", annotated(FOUR, none).replace("name: kv,", "name: b,"));
        assertThat(here.lint("--base", "HEAD")).isEmpty();
        here.write("other/b.yaml", annotated(ONE, none).replace("name: kv,", "name: b,"));
        assertThat(here.lint("--base", "HEAD")).containsExactly("error scale-in-below-quorum other/b.yaml");
    }

    @Test
    void underABanOnlyARealOwnerTakesAStatefulSetOver() throws Exception {
        String owned =
                "namespace: db, ownerReferences: [{apiVersion: etcd.aenix.io/v1alpha1, kind: EtcdCluster, name: kv, uid: u}]}";
        here.write("db/a.yaml", THREE.replace("namespace: db}", owned));
        here.commit();
        here.write("db/a.yaml", ONE.replace("namespace: db}", owned));
        assertThat(here.lint("--base", "HEAD")).isEmpty();
        here.write(POLICY, FORBID);
        assertThat(here.lint("--base", "HEAD")).containsExactly(CUT);

        here.write("db/a.yaml", THREE.replace("namespace: db}", owned));
        here.write("db/owner.yaml", Checks.fixture("aenix").replace("namespace: db", "namespace: db, uid: u"));
        here.commit();
        here.write("db/a.yaml", ONE.replace("namespace: db}", owned));
        assertThat(here.lint("--base", "HEAD")).isEmpty();
    }

    @Test
    void namingAnotherEngineSwitchesNoRuleOff() throws Exception {
        here.write(
                "db/a.yaml",
                annotated(THREE, "quorate.dev/engine: generic").replace("args: [", "args: [--force-new-cluster, "));

        assertThat(here.lint("--base", "HEAD")).containsExactly("error recovery-flag db/a.yaml");
    }

    private static String annotated(String manifest, String annotations) {
        return manifest.replace("namespace: db}", "namespace: db, annotations: {" + annotations + "}}");
    }
}

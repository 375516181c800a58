package dev.quorate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.cli.Workspace.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlanTest {
    private static final String THREE = """
            apiVersion: quorate.dev/v1alpha1
            kind: QuorumCluster
            metadata: {name: kv, namespace: db}
            spec:
              engine: etcd
              version: 3.5.16
              replicas: 3
            """;
    private static final String ZOOKEEPER = THREE.replace("etcd", "zookeeper").replace("3.5.16", "3.9.5");
    private static final String RESIZE = "  resources: {limits: {memory: 2Gi}}\n";

    @TempDir
    Path folder;

    @Test
    void restartsTheLeaderLastAfterItHasHandedOver() throws Exception {
        assertThat(steps(THREE, THREE + RESIZE))
                .containsExactly(
                        "Restart kv-2 with the new spec",
                        "Start kv-2",
                        "Restart kv-1 with the new spec",
                        "Start kv-1",
                        "Hand leadership to kv-2",
                        "Restart kv-0 with the new spec",
                        "Start kv-0");
    }

    @Test
    void joinsAsEachEngineDoes() throws Exception {
        assertThat(steps(THREE, THREE.replace("replicas: 3", "replicas: 5")))
                .startsWith(
                        "Create the claim of kv-3",
                        "Add kv-3 to the membership",
                        "Start kv-3",
                        "Promote kv-3 to a voter")
                .hasSize(8);
        assertThat(steps(ZOOKEEPER, ZOOKEEPER.replace("replicas: 3", "replicas: 5")))
                .startsWith("Create the claim of kv-3", "Start kv-3", "Add kv-3 to the membership")
                .hasSize(6);
    }

    @Test
    void plansKeeperAndCockroachDb() throws Exception {
        String keeper = THREE.replace("etcd", "clickhouse-keeper").replace("3.5.16", "25.8.11.66");
        assertThat(steps(keeper, keeper + "  offlineMembers: [kv-0]\n"))
                .containsSubsequence(
                        "Start kv-3",
                        "Add kv-3 to the membership",
                        "Hand leadership to kv-1",
                        "Remove kv-0 from the membership");
        String three = THREE.replace("etcd", "cockroachdb").replace("3.5.16", "25.4.3");
        assertThat(steps("", three))
                .containsSubsequence("Start kv-0", "Initialise the cluster on kv-0", "Start kv-1", "Start kv-2");
        assertThat(steps(
                        three.replace("replicas: 3", "replicas: 5"),
                        three.replace("25.4.3", "26.2.2") + "  finalizeVersion: '26.2'\n"))
                .containsSubsequence(
                        "Remove kv-4 from the membership",
                        "Delete the pod of kv-3",
                        "Restart kv-2 with the new spec",
                        "Start kv-0",
                        "Finalise the upgrade");
        assertThat(steps(three, three.replace("25.4.3", "26.2.2"))).hasSize(6);
        assertThat(steps(three, three + "  finalizeVersion: '25.4'\n")).contains("Finalise the upgrade");
    }

    @Test
    void startsFromTheMembersAndTheLeaderThatAStatusShows() throws Exception {
        String live = THREE + "status: {leader: kv-7, members: [{name: kv-2}, {name: kv-5}, {name: kv-7}]}\n";
        assertThat(steps(live, THREE + "  offlineMembers: [kv-7]\n"))
                .contains("Start kv-8")
                .endsWith(
                        "Hand leadership to kv-2",
                        "Remove kv-7 from the membership",
                        "Delete the pod of kv-7",
                        "Delete the claim of kv-7");
    }

    @Test
    void aWaivedSettingThatTheOperatorRefusesHasNoSteps() throws Exception {
        String waiver =
                "namespace: db, annotations: {quorate.dev/waive: invalid-manifest, quorate.dev/waive-reason: Trying.}";
        Run run = plan(THREE, THREE.replace("namespace: db", waiver) + "  config: {data-dir: /tmp}\n");
        assertThat(run.out()).contains("No steps. The setting data-dir belongs to the operator");
    }

    @Test
    void aRefusedChangeHasNoSteps() throws Exception {
        Run run = plan(THREE, THREE.replace("replicas: 3", "replicas: 1"));
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out())
                .contains("No steps: the change is refused", "scale-in-below-quorum")
                .doesNotContain("Remove kv");
    }

    @Test
    void marksAnOutage() throws Exception {
        String one = THREE.replace("replicas: 3", "replicas: 1");
        assertThat(plan(one, one + RESIZE).out())
                .containsPattern("Restart kv-0 with the new spec +0 of 1 voters up: NO QUORUM");
        assertThat(plan(THREE, THREE + RESIZE).out()).doesNotContain("NO QUORUM");
    }

    @Test
    void plansCreationStopStartAndDeletion() throws Exception {
        assertThat(steps("", THREE)).hasSize(6).endsWith("Start kv-2");
        assertThat(steps(THREE, THREE + "  stopped: true\n")).containsExactly("Stop kv-0, kv-1, kv-2");
        assertThat(steps(THREE + "  stopped: true\n", THREE)).containsExactly("Start kv-0", "Start kv-1", "Start kv-2");
        String waived = THREE.replace(
                "db}", "db, annotations: {quorate.dev/waive: cluster-deletion, quorate.dev/waive-reason: retired}}");
        assertThat(steps(waived, ""))
                .containsExactly("Stop kv-0, kv-1, kv-2", "Keep the claims, the Secrets and the record");
        assertThat(steps(waived + "  terminationPolicy: Delete\n", "")).contains("Delete the claim of kv-2");
    }

    @Test
    void plansNewOperations() throws Exception {
        String switchover = """
                ---
                apiVersion: quorate.dev/v1alpha1
                kind: QuorumOperation
                metadata: {name: move, namespace: db}
                spec: {cluster: kv, type: Switchover, member: kv-1}
                """;
        assertThat(steps(THREE, THREE + switchover))
                .containsExactly("Hand leadership to kv-1", "Operation move: kv-1 leads");
        assertThat(steps(THREE + switchover, THREE + switchover)).isEmpty();
        assertThat(plan(ZOOKEEPER, ZOOKEEPER + switchover).out())
                .contains("the change is refused", "Switchover is unsupported");
        assertThat(plan(THREE, THREE + "  offlineMembers: [kv-1]\n" + switchover)
                        .out())
                .contains("the change is refused");
        assertThat(steps(THREE + switchover, THREE + "  offlineMembers: [kv-1]\n" + switchover))
                .contains("Remove kv-1 from the membership");
        assertThat(plan("", switchover).out()).contains("its cluster was not found");
    }

    @Test
    void plansAnAdoptionFromTheSizeOfTheStatefulSet() throws Exception {
        String adopting = "  adopt: {statefulSet: old}\n";
        assertThat(steps("", THREE + adopting))
                .startsWith("Begin to adopt the StatefulSet old")
                .containsSubsequence(
                        "Promote kv-1 to a voter",
                        "Retire old-2",
                        "Remove old-2 from the membership",
                        "Promote kv-2 to a voter",
                        "Retire old-1",
                        "Hand leadership to kv-0",
                        "Retire old-0",
                        "Remove kv-3 from the membership");
        assertThat(steps("", ZOOKEEPER + adopting))
                .containsSubsequence("Start kv-3", "Add kv-3 to the membership", "Retire old-2");
        assertThat(
                        steps(
                                "",
                                THREE + adopting
                                        + "---\n{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: old, namespace: db}, spec: {replicas: 1}}\n"))
                .contains("Retire old-0")
                .doesNotContain("Retire old-1");
    }

    @Test
    void plansARestore() throws Exception {
        assertThat(steps("", THREE + "  restore: {backup: nightly}\n"))
                .startsWith(
                        "Check the backup nightly",
                        "Create the claim of kv-0",
                        "Copy the data of the backup nightly to kv-0",
                        "Found the cluster on kv-0 alone, with the data of the backup nightly")
                .endsWith("Promote kv-2 to a voter");
        assertThat(steps("", ZOOKEEPER + "  restore: {claim: {name: old, file: a.tar}}\n"))
                .startsWith("Check the backup pvc://old/a.tar");
        assertThat(plan(THREE, THREE + "  restore: {backup: nightly}\n").out())
                .contains("No member is touched.", "restores nothing");
    }

    @Test
    void plansABackupBeforeAnUpgradeOnly() throws Exception {
        String guarded = THREE + "  backup: {schedule: '@hourly'}\n";
        assertThat(steps(guarded, guarded.replace("3.5.16", "3.5.32")))
                .startsWith(
                        "Ask for a backup before the change to 3.5.32",
                        "Back up to the claim kv-backups, and read the backup back",
                        "Restart kv-2 with the new spec");
        assertThat(steps(
                        THREE,
                        THREE.replace("3.5.16", "3.5.32") + "  backup: {s3: {bucket: safe, credentialsSecret: s}}\n"))
                .contains("Back up to the bucket safe, and read the backup back");
        assertThat(steps(guarded, guarded + RESIZE)).noneMatch(it -> it.contains("backup"));
        assertThat(plan(THREE, guarded).out()).contains("No member is touched.");
    }

    @Test
    void plansARecoveryFromASupposedLoss() throws Exception {
        String recover = operation("type: Recover, acceptDataLoss: true, member: kv-1");
        assertThat(steps(THREE, THREE + recover))
                .startsWith(
                        "Suppose that only kv-1 has its data. While a quorum answers, Recover fails",
                        "Stop kv-1",
                        "Read how far the data of kv-1 has come",
                        "Create the claim of kv-3",
                        "Copy the data of kv-1 to kv-3",
                        "Found the cluster on kv-3 alone, with the data of kv-1")
                .endsWith(
                        "Operation op: Recovered from kv-1. The claims of kv-1 stay as they were, until you delete them");
        assertThat(plan(ZOOKEEPER, ZOOKEEPER + recover).out()).contains("Then it has 3 voters (kv-3, kv-4, kv-5)");
        assertThat(plan(THREE, THREE + operation("type: Recover")).out())
                .contains("the change is refused", "NoConsent");
    }

    @Test
    void plansADefragmentationWithTheLeaderLast() throws Exception {
        assertThat(steps(THREE, THREE + operation("type: Defragment")))
                .containsExactly(
                        "Defragment kv-1",
                        "Defragment kv-2",
                        "Hand leadership to kv-1",
                        "Defragment kv-0",
                        "Operation op: Defragmented kv-1, kv-2, kv-0");
    }

    private static String operation(String fields) {
        return "---\n{apiVersion: quorate.dev/v1alpha1, kind: QuorumOperation, metadata: {name: op, namespace: db}, spec: {cluster: kv, %s}}\n"
                .formatted(fields);
    }

    @Test
    void saysSoWhenNothingWouldHappen() throws Exception {
        assertThat(plan(THREE, THREE).out()).startsWith("No QuorumCluster has a step to take.");
        assertThat(plan(THREE, THREE + "  progressDeadlineSeconds: 300\n").out())
                .contains("No member is touched.");
        assertThat(plan(THREE, THREE + RESIZE + "  paused: true\n").out())
                .contains("Paused")
                .doesNotContain("Restart");
    }

    @Test
    void badInputIsAFindingAndNeverACrash() throws Exception {
        for (String bad : List.of(
                THREE.replace("replicas: 3", "replicas: 2000000000"),
                THREE.replace("etcd", "redis"),
                THREE.replace("spec:", "spec: 7\nother:"))) {
            assertThat(plan(THREE, bad).status()).as(bad).isEqualTo(1);
            assertThat(plan(bad, THREE).err()).as(bad).isEmpty();
        }
    }

    private List<String> steps(String before, String after) throws IOException {
        Run run = plan(before, after);
        assertThat(run.status()).as(run.toString()).isZero();
        return Pattern.compile("(?m)^ +\\d+\\. (.*?)(  .*)?$")
                .matcher(run.out())
                .results()
                .map(it -> it.group(1))
                .toList();
    }

    private Run plan(String before, String after) throws IOException {
        Workspace workspace = new Workspace(folder);
        workspace.write("before/kv.yaml", before);
        workspace.write("after/kv.yaml", after);
        return workspace.run("plan", "after", "--before", "before");
    }
}

package dev.quorate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.quorate.agent.JobMessages;
import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.driver.etcd.EtcdEngine;
import dev.quorate.cluster.job.JobOutcome;
import dev.quorate.cluster.job.Position;
import dev.quorate.cluster.spec.ClusterSpec;
import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.operator.store.RecordFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecoverCommandTest extends OperatedCluster {
    private static final String JOBS = "/apis/batch/v1/jobs";
    private static final String OPERATIONS = "/apis/quorate.dev/v1alpha1/quorumoperations";
    private static final String SPEC = "engine: etcd, version: 3.5.16";
    private static final String LOST = """
phase: Degraded, conditions: [{type: Degraded, status: 'True', reason: QuorumLost}], members: [{name: kv-0}],
  lastSeen: {at: '2030-06-15T23:00:00Z', index: 50, position: revision 50}, lastBackup: {name: nightly, startedAt: '2030-06-15T03:00:00Z'}""";

    /** A Job for a member that is not here never ends. */
    private final Map<String, JobOutcome> volumes = new ConcurrentHashMap<>(Map.of("kv-0", at(40), "kv-1", at(50)));

    private final Map<String, ObjectNode> jobs = new ConcurrentHashMap<>();
    private final List<ObjectNode> operations = new CopyOnWriteArrayList<>();
    private volatile Map<String, String> end =
            Map.of("phase", "Succeeded", "message", "Recovered from kv-1 at revision 50");

    RecoverCommandTest(@TempDir Path folder) throws IOException {
        super(folder);
        server.serve(JOBS);
        server.serve(OPERATIONS);
        cluster(SPEC, LOST);
        ClusterRecord record = ClusterRecord.initial(
                        "uid-kv", ClusterSpec.of(Map.of("engine", "etcd", "version", "3.5.16")), NOW)
                .asFounded();
        for (String member : List.of("kv-0", "kv-1", "kv-2")) {
            record = record.with(MemberRecord.pending(
                            member,
                            MemberRecord.Stage.VOTING,
                            record.accepted().pods().revision())
                    .withClaim("uid-data-" + member));
        }
        server.add(
                "{apiVersion: v1, kind: ConfigMap, metadata: {name: kv-record, namespace: db}, data: %s}"
                        .formatted(new ObjectMapper()
                                .writeValueAsString(RecordFormat.write(
                                        record, new ClusterNames("db", "kv", true), new EtcdEngine().pods()))),
                "{apiVersion: v1, kind: Pod, metadata: {name: kv-1, namespace: db}, spec: {nodeName: node-b}}");
        volumes.keySet()
                .forEach(member -> server.add(
                        "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data-%s, namespace: db}, spec: {resources: {requests: {storage: 1Gi}}}, status: {capacity: {storage: 1Gi}}}"
                                .formatted(member)));
    }

    private static JobOutcome at(long index) {
        return new JobOutcome.VolumeRead(new Position(2, index, index, "revision " + index));
    }

    @Override
    void created(ObjectNode object) {
        if (object.path("kind").asText().equals("QuorumOperation")) {
            assertThat(server.serve(JOBS)).isEmpty();
            setStatus(object, end);
            operations.add(object);
            return;
        }
        String member = object.findValue("claimName").asText().substring("data-".length());
        jobs.put(member, object);
        Optional.ofNullable(volumes.get(member))
                .ifPresent(outcome -> server.add("""
apiVersion: v1
kind: Pod
metadata: {name: %s, namespace: db, creationTimestamp: '%s', labels: {batch.kubernetes.io/controller-uid: uid-%1$s}}
status: {containerStatuses: [{name: %s, state: {terminated: {exitCode: 0, message: '%s'}}}]}
""".formatted(
                        object.at("/metadata/name").asText(),
                        now,
                        object.at("/spec/template/spec/containers/0/name").asText(),
                        JobMessages.write(outcome))));
    }

    @AfterEach
    void noJobIsLeft() {
        assertThat(server.serve(JOBS)).isEmpty();
    }

    @Test
    void withoutATerminalItOnlyShowsThePreview() {
        assertThat(run("y\n", false, "recover", "kv"))
                .isEqualTo(new Workspace.Run(
                        1,
                        """
MEMBER  DATA
kv-0    revision 40
kv-1    revision 50
kv-2    none: its claim is gone

Recover stops every member, and rebuilds the cluster from the one with the newest data, which is now kv-1.
What would be lost: only writes after revision 50, if there were any. kv-1 holds all that the operator saw. \
The operator last reached a quorum at 2030-06-15T23:00:00Z, at revision 50.
The other way is a cluster of another name with spec.restore.backup set to nightly, the last backup, from 2030-06-15T03:00:00Z.
""",
                        "quorate: nothing was changed. To accept the loss, run this on a terminal or add --yes\n"));
        assertThat(operations).isEmpty();
    }

    @Test
    void itsJobsOnlyReadRunBesideTheMemberAndEndByThemselves() {
        run("recover", "kv");
        assertThat(jobs).containsOnlyKeys("kv-0", "kv-1").allSatisfy((member, job) -> {
            assertThat(job.findValues("quorate.dev/cluster")).isEmpty();
            assertThat(job.at("/spec/ttlSecondsAfterFinished").asInt()).isEqualTo(90);
            assertThat(job.at("/spec/activeDeadlineSeconds").asInt()).isEqualTo(90);
            assertThat(job.findValue("image").asText()).isEqualTo("quorate:1");
            assertThat(job.findValue("volumeMounts")
                            .valueStream()
                            .filter(it -> it.path("name").asText().equals("source")))
                    .singleElement()
                    .matches(it -> it.path("readOnly").asBoolean());
            assertThat(job.findValues("matchFields").toString().contains("node-b"))
                    .isEqualTo(member.equals("kv-1"));
        });
    }

    @Test
    void onATerminalOnlyAYesCreatesTheOperation() {
        for (String answer : List.of("", "\n", "no\n", "yesterday\n")) {
            assertThat(run(answer, true, "recover", "kv").status()).isEqualTo(1);
        }
        assertThat(operations).isEmpty();
        Workspace.Run run = run("y\n", true, "recover", "kv");
        assertThat(run.status()).as(run.toString()).isZero();
        assertThat(run.out()).endsWith("accept that loss? [y/N] Recovered from kv-1 at revision 50.\n");
        assertThat(operations)
                .singleElement()
                .extracting(it -> it.path("spec").toString())
                .isEqualTo("{\"cluster\":\"kv\",\"type\":\"Recover\",\"acceptDataLoss\":true,\"cancel\":false}");
    }

    @Test
    void aNamedMemberThatIsBehindIsCalledSoAndAFailureExitsWithOne() {
        end = Map.of("phase", "Failed", "reason", "RecoveryFailed", "message", "No room");
        Workspace.Run run = run("recover", "kv", "--member", "kv-0", "--yes");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).contains("every write after revision 40. kv-0 is behind", "kv-1 has newer data");
        assertThat(run.err()).contains("ended as Failed (RecoveryFailed): No room");
        assertThat(operations.get(0).at("/spec/member").asText()).isEqualTo("kv-0");
    }

    @Test
    void nothingIsCreatedWhileAQuorumAnswersOrWithoutASurvivor() {
        assertThat(run("recover", "kv", "--yes", "--member", "zk-1").err()).contains("can never have a member zk-1");
        assertThat(run("recover", "kv", "--yes", "--member", "kv-2").out()).contains("kv-2 has no data to start from.");
        volumes.putAll(
                Map.of("kv-0", new JobOutcome.VolumeEmpty(), "kv-1", new JobOutcome.Unusable("its log is damaged")));
        assertThat(run("recover", "kv", "--yes").out())
                .contains(
                        "none: its volume is empty", "none: its log is damaged", "No voter has sound data", "nightly");
        cluster(SPEC + ", paused: true", LOST);
        assertThat(run("recover", "kv", "--yes").err()).contains("Set spec.paused to false first");
        cluster(SPEC, "phase: Degraded, replicas: 3, readyReplicas: 2");
        assertThat(run("recover", "kv", "--yes"))
                .isEqualTo(
                        new Workspace.Run(1, "", "quorate: a quorum of kv answers, so there is nothing to recover\n"));
        assertThat(operations).isEmpty();
    }

    @Test
    void aPositionThatCannotBeReadIsUnknownWithItsCause() {
        volumes.remove("kv-1");
        onRead("jobs", read -> now = now.plusSeconds(31));
        assertThat(run("recover", "kv").out())
                .contains(
                        "kv-1    unknown: its Job has not ended within a minute",
                        "rebuilds the cluster from kv-0.",
                        "The data of kv-1 may be newer, and would be given up.");
        for (String forbidden : List.of("jobs", "configmaps")) {
            server.refusals = path -> path.contains(forbidden) ? 403 : 0;
            Workspace.Run run = run("recover", "kv", "--yes");
            assertThat(run.status()).isZero();
            assertThat(run.out()).contains("kv-0    unknown: refused", "What would be lost: unknown");
        }
    }

    @Test
    void anInterruptWhileReadingDeletesTheJobsAndCreatesNothing() {
        volumes.clear();
        onRead("jobs", read -> {
            if (read == 1) {
                command.interrupt();
            }
        });
        Workspace.Run run = run("recover", "kv", "--yes");
        assertThat(run.status()).isEqualTo(130);
        assertThat(run.err()).contains("interrupted. Nothing was changed.");
        assertThat(jobs).hasSize(2);
        assertThat(operations).isEmpty();
    }

    @Test
    void aRecoveryThatWasLeftRunningIsFollowedAgain() {
        Map<String, String> success = end;
        end = Map.of("phase", "Running", "progress", "2/5", "message", "Copying");
        onRead("quorumoperations", read -> command.interrupt());
        assertThat(run("recover", "kv", "--yes").err())
                .contains("The QuorumOperation kv-recover-20300615-233000 goes on.");
        assertThat(run("recover", "kv", "--member", "kv-0").err()).contains("cancel it first");
        onRead("quorumoperations", read -> setStatus(operations.get(0), read < 2 ? end : success));
        Workspace.Run run = run("recover", "kv");
        assertThat(run.status()).isZero();
        assertThat(run.err()).contains("is recovering kv already", "Running 2/5: Copying");
        assertThat(operations).hasSize(1);
    }
}

package dev.quorate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackupCommandsTest extends OperatedCluster {
    private static final Map<String, Object> SUCCEEDED = Map.of(
            "phase", "Succeeded", "location", "pvc://kv-backups/a.tar", "bytes", 3 << 19, "position", "revision 42");

    private volatile ObjectNode backup = new ObjectMapper().createObjectNode();

    BackupCommandsTest(@TempDir Path folder) throws IOException {
        super(folder);
        server.serve(BACKUPS);
        cluster("engine: etcd, version: 3.5.16", "phase: Running");
    }

    @Override
    void created(ObjectNode object) {
        backup = object;
    }

    @Test
    void aBackupIsFollowedToItsEndAndALogHearsOfALongWait() {
        onRead("quorumbackups", read -> {
            now = NOW.plusSeconds(read < 3 ? 0 : 40);
            setStatus(backup, read < 4 ? Map.of("phase", "Running", "location", "pvc://kv-backups/a.tar") : SUCCEEDED);
        });
        assertThat(run("backup", "kv")).isEqualTo(new Workspace.Run(0, """
The backup kv-manual-20300615-233000 has succeeded.
  Location: pvc://kv-backups/a.tar
  Size:     1.5Mi
  Position: revision 42
""", """
quorate: created the QuorumBackup kv-manual-20300615-233000
quorate: [0 s] Running: writing to pvc://kv-backups/a.tar
quorate: [40 s] Running: writing to pvc://kv-backups/a.tar
"""));
    }

    @Test
    void aFailureGivesItsCauseAsText() {
        onRead(
                "quorumbackups",
                read -> setStatus(
                        backup,
                        Map.of("phase", read < 2 ? "Pending" : "Failed", "message", "Full\u001B[2J\n::error::x")));
        Workspace.Run run = run("", true, "backup", "kv", "--name", "b");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err())
                .contains("waiting\r", "the backup b has failed: Full\\u001B[2J\\n::error::x")
                .doesNotContain("\u001B");
    }

    @Test
    void itCanBeKeptAndLeftToRun() {
        assertThat(run("backup", "kv", "--name", "b", "--keep", "--no-wait"))
                .isEqualTo(new Workspace.Run(0, "Created the QuorumBackup b.\n", ""));
        assertThat(backup.at("/spec/cluster").asText()).isEqualTo("kv");
        assertThat(backup.at("/metadata/annotations/quorate.dev~1keep").asText())
                .isEqualTo("true");
    }

    @Test
    void anInterruptLeavesItRunning() {
        onRead("quorumbackups", read -> command.interrupt());
        Workspace.Run run = run("backup", "kv", "--name", "b");
        assertThat(run.status()).isEqualTo(130);
        assertThat(run.err()).contains("interrupted. The QuorumBackup b goes on. To see it: quorate backups kv");
        assertThat(server.serve(BACKUPS)).containsKey("db/b");
    }

    @Test
    void theWaitSaysWhenTheOperatorGoesAndEndsWhenTheBackupDoes() {
        onRead("quorumbackups", read -> {
            now = NOW.plusSeconds(7_200);
            if (read > 1) {
                server.serve(BACKUPS).clear();
            }
        });
        Workspace.Run run = run("backup", "kv", "--name", "b");
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("Pending (no operator is watching kv)", "the QuorumBackup b was deleted");
    }

    @Test
    void whatCannotBeDoneIsRefusedAtOnce() {
        assertRefused("there is no QuorumCluster other in the namespace db", "backup", "other");
        assertRefused("not a name that Kubernetes allows", "backup", "kv", "--name", "");
        lease("one", NOW.minusSeconds(600));
        assertRefused("no operator is watching kv", "backup", "kv");
        cluster("engine: cockroachdb, version: 24.3.1", "phase: Running");
        assertRefused("no backup, restore or recovery for CockroachDB", "backup", "kv");
        assertRefused("not both", "backups", "-A", "-n", "db");
        server.refusals = path -> 404;
        assertRefused("the CRD of QuorumBackup is not installed", "backups");
        server.refusals = path -> 403;
        assertRefused("cannot list the backups: refused", "backups");
    }

    @Test
    void backupsAreListedNewestLastEvenWithoutTheirCluster() {
        String backup =
                "{apiVersion: quorate.dev/v1alpha1, kind: QuorumBackup, metadata: {name: %s, namespace: %s, creationTimestamp: '%s'}, spec: {cluster: %s}, status: {%s}}";
        server.add(
                backup.formatted(
                        "a",
                        "db",
                        NOW.minusSeconds(300),
                        "gone",
                        "phase: Failed, location: 's3://b/a', message: \"No\\eroom\""),
                backup.formatted(
                        "b",
                        "db",
                        NOW.minusSeconds(300_000),
                        "gone",
                        "phase: Succeeded, location: 's3://b/b', bytes: 2048, position: revision 7"),
                backup.formatted("c", "other", NOW, "kv", ""));
        assertThat(run("backups", "gone")).isEqualTo(new Workspace.Run(0, """
NAME  CLUSTER  PHASE      AGE  POSITION    SIZE  LOCATION  MESSAGE
b     gone     Succeeded  3d   revision 7  2Ki   s3://b/b
a     gone     Failed     5m   -           -     -         No\\u001Broom
""", ""));
        assertThat(run("backups", "kv").out()).isEqualTo("There is no QuorumBackup of kv in the namespace db.\n");
        assertThat(run("backups", "-A").out())
                .startsWith("NAMESPACE")
                .contains("other      c     kv       Pending    0s");
    }

    private void assertRefused(String cause, String... arguments) {
        Workspace.Run run = run(arguments);
        assertThat(run.status()).as(run.toString()).isEqualTo(2);
        assertThat(run.err()).contains(cause);
        assertThat(server.writes()).isEmpty();
    }
}

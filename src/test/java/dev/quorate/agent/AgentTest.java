package dev.quorate.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.backup.BackupArchive;
import dev.quorate.backup.BackupHeader;
import dev.quorate.cluster.driver.Adoptions;
import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.driver.SeedFolders;
import dev.quorate.cluster.driver.etcd.EtcdEngine;
import dev.quorate.cluster.job.DataSource;
import dev.quorate.cluster.job.JobOrder;
import dev.quorate.cluster.job.JobOutcome;
import dev.quorate.cluster.job.Position;
import dev.quorate.cluster.spec.BackupLocation;
import dev.quorate.cluster.spec.S3Bucket;
import dev.quorate.cluster.spec.Transport;
import dev.quorate.cluster.state.Adoption;
import dev.quorate.manifest.text.Digests;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AgentTest {
    private static final ClusterNames NAMES = new ClusterNames("db", "kv", true);
    private static final Position POSITION = new Position(1, 2, 3, "revision 3");
    private static final BackupLocation FILE = new BackupLocation.OnClaim("kv-backups", "one.tar");
    private static final BackupLocation OBJECT =
            new BackupLocation.InS3(new S3Bucket("b", "", "", "s3"), "a \"key\" $(HOME)");

    @TempDir
    Path folder;

    @Test
    void everyOrderAndOutcomeSurvivesItsJson() throws IOException {
        List<JobOrder> orders = List.of(
                new JobOrder.Read(new DataSource.Survivor("kv-0", "uid"), "now"),
                new JobOrder.Seed(new DataSource.Stored(OBJECT, "ab"), POSITION, "kv-3", "uid"),
                new JobOrder.Backup("uid", FILE, Map.of("kv-0", "3.5.16")),
                new JobOrder.Prune("uid", OBJECT));
        assertThat(orders).map(Object::getClass).containsExactlyInAnyOrder(JobOrder.class.getPermittedSubclasses());
        for (JobOrder order : orders) {
            Assignment assignment = new Assignment("etcd", NAMES, order);
            assertThat(JobMessages.assignment(JobMessages.write(assignment))).isEqualTo(assignment);
        }
        assertThat(List.of(
                        new JobOutcome.Done(),
                        new JobOutcome.VolumeEmpty(),
                        new JobOutcome.VolumeRead(POSITION),
                        new JobOutcome.BackupRead(POSITION, "etcd", "3.5.16", 5, "ab"),
                        new JobOutcome.Unusable("torn"),
                        new JobOutcome.Failed("no")))
                .allSatisfy(outcome -> assertThat(JobMessages.outcome(JobMessages.write(outcome)))
                        .contains(outcome));
        assertThat(List.of("", "null", "Exception in thread main", "{}", "{\"@type\": \"Other\"}"))
                .allSatisfy(text -> assertThat(JobMessages.outcome(text)).isEmpty());
    }

    @Test
    void aBackupOfAnotherEngineIsNamedAndOneThatIsNotTheExpectedFileIsUnusable() throws IOException {
        byte[] stored = store("zookeeper");
        assertThat(read(FILE, ""))
                .isEqualTo(new JobOutcome.BackupRead(
                        new Position(0, 0, 0, "zxid 0x5"),
                        "zookeeper",
                        "3.9.6",
                        stored.length,
                        Digests.sha256(stored)));
        assertThat(read(FILE, "00"))
                .isEqualTo(new JobOutcome.Unusable("it is not the file that its QuorumBackup has the checksum of"));
    }

    @Test
    void damageIsFinalAndAMissingFileIsNot() throws IOException {
        assertThat(read(FILE, "")).isEqualTo(new JobOutcome.Failed("the claim has no file one.tar"));
        assertThat(read(new BackupLocation.OnClaim("kv-backups", "../one.tar"), ""))
                .isEqualTo(new JobOutcome.Failed("pvc://kv-backups/../one.tar is not at the top of its claim"));
        byte[] stored = store("etcd");
        assertThat(read(FILE, "")).isEqualTo(new JobOutcome.Unusable("its database is damaged"));
        Files.write(folder.resolve("one.tar"), Arrays.copyOf(stored, stored.length - 1));
        assertThat(read(FILE, "")).isEqualTo(new JobOutcome.Unusable("it is truncated"));
    }

    @Test
    void aSourceThatHasChangedSinceItWasChosenIsNotCopied() {
        assertThat(run(
                        new JobOrder.Seed(new DataSource.Survivor("kv-0", "uid"), POSITION, "kv-3", "uid"),
                        Assignment.Stage.FETCH))
                .isEqualTo(new JobOutcome.Failed("it has changed since it was read at revision 3"));
    }

    @Test
    void aNewClaimWhoseVolumeWasNotWipedIsRefused() throws IOException {
        Files.writeString(
                Files.createDirectories(folder.resolve("data/member/wal")).resolve("0-0.wal"), "");
        assertThat(run(
                        new JobOrder.Seed(new DataSource.Stored(FILE, ""), POSITION, "kv-3", "uid"),
                        Assignment.Stage.FETCH))
                .isEqualTo(new JobOutcome.Failed(
                        "the new claim of kv-3 has a volume that holds data already. Delete that claim"));
    }

    private byte[] store(String engine) throws IOException {
        byte[] stored = new BackupArchive.Packing(
                        new BackupHeader(1, engine, "3.9.6", "db/zk", "zk-0", "", "zxid 0x5"),
                        "snapshot",
                        4,
                        new ByteArrayInputStream("junk".getBytes(UTF_8)))
                .stream().readAllBytes();
        Files.write(folder.resolve("one.tar"), stored);
        return stored;
    }

    private JobOutcome read(BackupLocation location, String sha256) {
        return run(new JobOrder.Read(new DataSource.Stored(location, sha256), ""), Assignment.Stage.RUN);
    }

    private JobOutcome run(JobOrder order, Assignment.Stage stage) {
        return Agent.run(
                new EtcdEngine(),
                new Assignment("etcd", NAMES, order),
                stage,
                new Mounts(new SeedFolders(folder, folder), folder, folder, folder),
                "",
                Clock.systemUTC());
    }

    @Test
    void anAssignmentKeepsItsAdoption() throws IOException {
        ClusterNames adopted = Adoptions.of(
                new Transport(
                        Transport.Security.TLS,
                        Transport.Security.SELF_SIGNED,
                        0,
                        false,
                        true,
                        "jwt,sign-method=RS256"),
                Map.of("grpc", 2379),
                List.of(Adoption.OldMember.named("old-0")
                        .at("https://old-0.old-headless:2380", 0)
                        .asRetired()));
        Assignment assignment =
                new Assignment("etcd", adopted, new JobOrder.Read(new DataSource.Survivor("demo-0", "uid"), "once"));
        assertThat(JobMessages.assignment(JobMessages.write(assignment))).isEqualTo(assignment);
    }
}

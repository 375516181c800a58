package dev.quorate.cluster.driver.etcd;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.quorate.backup.DamagedDataException;
import dev.quorate.backup.DurableFiles;
import dev.quorate.cluster.driver.ClusterConnection;
import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.driver.EngineData;
import dev.quorate.cluster.driver.PodExec;
import dev.quorate.cluster.driver.SeedFolders;
import dev.quorate.cluster.driver.etcd.data.BoltFile;
import dev.quorate.cluster.driver.etcd.data.WriteAheadLog;
import dev.quorate.cluster.job.Position;
import dev.quorate.cluster.state.EngineView;
import dev.quorate.webhook.known.KnownEnsembles.Snapshot;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.file.PathUtils;

/** A stopped member's database can trail its log, so a recovery has etcd itself replay a copy, and takes the snapshot from that. */
record EtcdData(int port) implements EngineData {
    private static final String FOLDER = "data";
    private static final String LOG = "member/wal";
    private static final String DATABASE = "member/snap/db";
    private static final Duration LONGEST_REPLAY = Duration.ofMinutes(10);
    private static final Duration LONGEST_CALL = Duration.ofSeconds(30);
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(100);

    /** Followers first, since the leader has the most to do. */
    @Override
    public List<String> sources(EngineView view) {
        return Lists.reverse(view.caughtUpVoters());
    }

    @Override
    public Snapshot snapshot(ClusterConnection connection, String member, Position observed, Path scratch)
            throws IOException {
        SnapshotStream stream = new SnapshotStream(connection, member, port);
        return new Snapshot("snapshot.db", stream.size(), stream, /* live= */ true, "revision " + observed.revision());
    }

    @Override
    public Position positionOfSnapshot(Path snapshot, Path scratch) throws IOException {
        long revision = BoltFile.revisionOf(snapshot);
        return new Position(0, 0, revision, "revision " + revision);
    }

    /** Turning it off would open the data to all. */
    @Override
    public Optional<String> obstacleToRestoring(Path snapshot, ClusterNames names) throws IOException {
        return !names.transport().login() && BoltFile.hasAuthenticationOn(snapshot)
                ? Optional.of(
                        "it has etcd's authentication on. First put the password of root in the Secret %s, under the key password and with the label quorate.dev/cluster: %s, and create this cluster again"
                                .formatted(names.adminSecret(), names.name()))
                : Optional.empty();
    }

    @Override
    public Optional<Position> positionOfVolume(Path volume, Path scratch) throws IOException {
        Path data = volume.resolve(FOLDER);
        Optional<WriteAheadLog> log = WriteAheadLog.in(data.resolve(LOG));
        boolean hasDatabase = !Files.notExists(data.resolve(DATABASE));
        // A start on an empty volume leaves a database behind, with nothing in it.
        if (log.isEmpty() && !(hasDatabase && BoltFile.revisionOf(data.resolve(DATABASE)) > 0)) {
            return Optional.empty();
        }
        if (log.isEmpty() || !hasDatabase) {
            throw new DamagedDataException(
                    log.isEmpty() ? "it has a database, but no log" : "it has a log, but no database");
        }
        return Optional.of(position(log.get().term(), log.get().index(), BoltFile.revisionOf(data.resolve(DATABASE))));
    }

    static Position position(long term, long index, long revision) {
        return new Position(term, index, revision, "revision %d (term %d, index %d)".formatted(revision, term, index));
    }

    @Override
    public void export(Path volume, SeedFolders folders) throws IOException {
        Path copy = folders.work().resolve(EtcdSeedCommands.COPY);
        PathUtils.copyDirectory(volume.resolve(FOLDER), copy);
        WriteAheadLog.in(copy.resolve(LOG)).orElseThrow().commitAll();
    }

    @Override
    public void capture(SeedFolders folders, String password) throws IOException {
        String member = "replayer";
        ClusterConnection connection = new ClusterConnection(
                new ClusterNames("", member, false),
                Map.of(member, EtcdSeedCommands.LOOPBACK),
                Optional.empty(),
                password,
                Map.of(),
                PodExec.NONE);
        JsonGateway gateway = new JsonGateway(new RootLogin(connection, port));
        long deadline = System.nanoTime() + LONGEST_REPLAY.toNanos();
        while (!hasReplayed(gateway, member)) {
            if (System.nanoTime() - deadline > 0) {
                throw new IOException("etcd does not start on a copy of the data");
            }
            Uninterruptibles.sleepUninterruptibly(BETWEEN_LOOKS);
        }
        disarmCorruption(gateway, member);
        try (InputStream snapshot = new SnapshotStream(connection, member, port)) {
            Files.copy(snapshot, folders.snapshot());
        }
    }

    /** The alarm is about members that differed. It would go with the snapshot, and stop every write of a cluster that has only one copy. */
    private static void disarmCorruption(JsonGateway gateway, String member) throws IOException {
        if (!(gateway.call(member, "maintenance/alarm", Map.of("action", "GET"), LONGEST_CALL)
                instanceof JsonGateway.Body raised)) {
            throw new IOException("etcd does not list its alarms");
        }
        for (JsonNode alarm : raised.json().path("alarms")) {
            Map<String, Object> request = Map.of(
                    "action", "DEACTIVATE", "memberID", alarm.path("memberID").asText("0"), "alarm", "CORRUPT");
            if (alarm.path("alarm").asText().equals("CORRUPT")
                    && !(gateway.call(member, "maintenance/alarm", request, LONGEST_CALL)
                            instanceof JsonGateway.Body)) {
                throw new IOException("etcd does not disarm its alarm CORRUPT");
            }
        }
    }

    /** It answers only once it has announced itself, through the log and so after all that was in it. */
    private static boolean hasReplayed(JsonGateway gateway, String member) throws IOException {
        // Unlike the status, a read makes every release ask for the login that the snapshot needs. An alarm may refuse
        // it afterwards.
        JsonGateway.Reply read = gateway.call(member, "kv/range", EtcdDriver.PROBE, EtcdDriver.READ);
        if (EtcdDriver.locksOut(read)) {
            throw new IOException(EtcdDriver.trouble(read));
        }
        if (read instanceof JsonGateway.NoReply) {
            return false;
        }
        JsonGateway.Reply status = gateway.call(member, "maintenance/status", Map.of(), EtcdDriver.READ);
        return status instanceof JsonGateway.Body body
                && body.json()
                        .path("leader")
                        .asText("0")
                        .equals(body.json().at("/header/member_id").asText())
                && body.json().path("raftAppliedIndex").asLong()
                        >= body.json().path("raftIndex").asLong();
    }

    @Override
    public void install(SeedFolders folders, ClusterNames names, String founder, Instant now) throws IOException {
        if (BoltFile.revisionOf(folders.staged().resolve(DATABASE)) <= BoltFile.revisionOf(folders.snapshot())) {
            throw new IOException("the restored data is not ahead of the snapshot's revision");
        }
        DurableFiles.publish(folders.staged(), folders.volume().resolve(FOLDER));
    }
}

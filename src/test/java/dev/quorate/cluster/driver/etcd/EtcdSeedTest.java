package dev.quorate.cluster.driver.etcd;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quorate.backup.DamagedDataException;
import dev.quorate.cluster.driver.Bench;
import dev.quorate.cluster.driver.Driver;
import dev.quorate.cluster.driver.EngineData;
import dev.quorate.cluster.driver.MemberHttp;
import dev.quorate.cluster.driver.PodExec;
import dev.quorate.cluster.driver.SeedFolders;
import dev.quorate.cluster.driver.etcd.JsonGateway.Body;
import dev.quorate.cluster.job.Position;
import dev.quorate.cluster.state.EngineCall;
import dev.quorate.manifest.text.Digests;
import dev.quorate.standin.Await;
import dev.quorate.standin.Loopback;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Snapshots, volumes and defragmentation of real members. */
@Tag("e2e")
class EtcdSeedTest {
    private final int port = Loopback.freeAddress().port();
    private final EtcdData data = new EtcdData(port);

    @TempDir
    Path folder;

    private LocalEtcd etcd;
    private String leader;
    private int alarmsAfterReplay = -1;

    @BeforeEach
    void found() throws IOException {
        etcd = new LocalEtcd(folder);
        etcd.found();
        Await.until("all serve", () -> etcd.driver().observe().caughtUpVoters().size() == 3);
        leader = etcd.driver().observe().caughtUpVoters().get(0);
    }

    @AfterEach
    void close() {
        etcd.close();
    }

    /** With no keys, with a bucket that is inline, and with a tree of several levels. */
    @ParameterizedTest
    @ValueSource(ints = {0, 2, 700})
    void aSnapshotIsWholeAndHasTheRevisionThatEtcdReports(int keys) throws IOException {
        IntStream.range(0, keys).forEach(i -> put("key" + i, "x".repeat(keys > 2 ? 5_000 : 1)));
        Driver driver = etcd.driver();
        List<String> sources = data.sources(driver.observe());
        assertThat(sources).hasSize(3).endsWith(leader);

        EngineData.Snapshot snapshot =
                etcd.snapshot(sources.get(0), driver.position().orElseThrow());
        try (InputStream stream = snapshot.stream()) {
            Files.copy(stream, folder.resolve("snapshot"));
        }

        byte[] bytes = Files.readAllBytes(folder.resolve("snapshot"));
        assertThat((long) bytes.length).isEqualTo(snapshot.size());
        assertThat(HexFormat.of().formatHex(bytes, bytes.length - 32, bytes.length))
                .isEqualTo(Digests.sha256(Arrays.copyOf(bytes, bytes.length - 32)));
        assertThat(data.positionOfSnapshot(folder.resolve("snapshot"), folder).revision())
                .isEqualTo(keys == 0 ? 0 : keys + 1);
    }

    @Test
    void aKilledSurvivorGivesUpAllOfItsLogAndIsNewerThanThoseThatLackIt() throws Exception {
        put("early", "acknowledged-by-all");
        List<String> followers =
                LocalEtcd.FOUNDERS.stream().filter(it -> !it.equals(leader)).toList();
        followers.forEach(etcd::stop);
        new JsonGateway(etcd.http()::call)
                .call(leader, "kv/put", request("late", "only-in-the-log"), Duration.ofMillis(200));
        Path log = etcd.database(leader).resolveSibling("../wal").normalize();
        Await.until("the write is in the log", () -> holds(log, "only-in-the-log"));
        etcd.stop(leader);
        Path volume = etcd.volume(leader);

        Position newest = data.positionOfVolume(volume, folder).orElseThrow();
        assertThat(Position.BY_AGE.compare(
                        newest,
                        data.positionOfVolume(etcd.volume(followers.get(0)), folder)
                                .orElseThrow()))
                .isPositive();
        assertThat(Files.readString(replayed(volume), ISO_8859_1)).contains("acknowledged-by-all", "only-in-the-log");
        assertThat(data.positionOfVolume(volume, folder)).contains(newest);
    }

    @Test
    void anAlarmAboutOtherMembersDoesNotGoWithASurvivorsData() throws Exception {
        put("key", "value");
        etcd.call(leader, "maintenance/alarm", Map.of("action", "ACTIVATE", "alarm", "CORRUPT", "memberID", "77"));
        etcd.stop(leader);
        replayed(etcd.volume(leader));
        assertThat(alarmsAfterReplay).isEqualTo(0);
    }

    @Test
    void aVolumeThatCannotBeLookedAtIsNotEmpty() throws IOException {
        Path volume = Files.createDirectory(folder.resolve("looping"));
        Files.createSymbolicLink(volume.resolve("data"), Path.of("data"));
        assertThatThrownBy(() -> data.positionOfVolume(volume, folder))
                .isInstanceOf(IOException.class)
                .isNotInstanceOf(DamagedDataException.class);
    }

    @Test
    void aTornLastWriteIsLeftOutAndDamageElsewhereIsRefused() throws Exception {
        put("first", "the-first-value");
        put("second", "s".repeat(3_000));
        etcd.stop(leader);
        Path volume = etcd.volume(leader);
        Path log = volume.resolve("data/member/wal/0000000000000000-0000000000000000.wal");
        long whole = data.positionOfVolume(volume, folder).orElseThrow().index();
        String text = Files.readString(log, ISO_8859_1);

        try (RandomAccessFile file = new RandomAccessFile(log.toFile(), "rw")) {
            file.seek((text.indexOf("ssssssss") / 512 + 2) * 512L);
            file.write(new byte[8_192]);
            assertThat(data.positionOfVolume(volume, folder).orElseThrow().index())
                    .isEqualTo(whole - 1);
            file.seek(text.indexOf("the-first-value"));
            file.write('X');
        }
        assertThatThrownBy(() -> data.positionOfVolume(volume, folder))
                .isInstanceOf(DamagedDataException.class)
                .hasMessageContaining("is damaged at byte");
        Files.delete(log);
        assertThat(data.positionOfVolume(Files.createDirectory(folder.resolve("empty")), folder))
                .isEmpty();
    }

    @Test
    void aVolumeIsStillEmptyAfterAMemberHasFailedToStartOnIt() throws Exception {
        Path volume = folder.resolve("wiped");
        new ProcessBuilder(
                        "etcd",
                        "--name=demo-0",
                        "--data-dir=" + volume.resolve("data"),
                        "--listen-client-urls=http://127.0.0.1:" + port,
                        "--advertise-client-urls=http://127.0.0.1:" + port,
                        "--listen-peer-urls=http://127.0.0.1:"
                                + Loopback.freeAddress().port(),
                        "--initial-cluster=another=http://127.0.0.1:1",
                        "--initial-cluster-state=existing")
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start()
                .waitFor();

        assertThat(volume.resolve("data/member/snap/db")).exists();
        assertThat(data.positionOfVolume(volume, folder)).isEmpty();
    }

    @Test
    void defragmentingDropsOldRevisionsOnlyUnderTheQuotasAlarm() {
        IntStream.range(0, 40).forEach(i -> put("key", "x".repeat(100_000)));
        Map<String, Object> old = Map.of("key", encoded("key"), "revision", 2);
        assertThat(defragment(leader)).isGreaterThan(4_000_000);
        assertThat(etcd.call(leader, "kv/range", old)).isInstanceOf(Body.class);

        etcd.call(leader, "maintenance/alarm", Map.of("action", "ACTIVATE", "alarm", "NOSPACE", "memberID", "77"));
        assertThat(LocalEtcd.FOUNDERS)
                .allSatisfy(member -> assertThat(defragment(member)).isLessThan(500_000));
        assertThat(etcd.call(leader, "kv/range", old)).isInstanceOf(JsonGateway.Rejection.class);
    }

    private long defragment(String member) {
        Await.until("it is defragmented", () -> {
            Driver driver = etcd.driver();
            return driver.observe().membership().isPresent()
                    && driver.ask(EngineCall.DEFRAGMENT, member) instanceof Driver.Answer.Taken;
        });
        return ((Body) etcd.call(member, "maintenance/status", Map.of()))
                .json()
                .path("dbSize")
                .asLong();
    }

    private Path replayed(Path volume) throws IOException {
        SeedFolders folders = new SeedFolders(Files.createDirectory(folder.resolve("work")), folder);
        data.export(volume, folders);
        String peerPort = ":" + Loopback.freeAddress().port();
        Process replayer = new ProcessBuilder(EtcdSeedCommands.replayer().stream()
                        .map(word -> word.replace("/usr/local/bin/", "")
                                .replace(":2379", ":" + port)
                                .replace(":2380", peerPort)
                                .replace("=" + SeedFolders.WORK, "=" + folders.work()))
                        .toList())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            data.capture(folders, "");
            alarmsAfterReplay = ((Body) new JsonGateway(new MemberHttp(
                                    Bench.connection(List.of("demo-0"), Map.of(), PodExec.NONE), port)::call)
                            .call("demo-0", "maintenance/alarm", Map.of("action", "GET"), Duration.ofSeconds(10)))
                    .json()
                    .path("alarms")
                    .size();
        } finally {
            replayer.destroyForcibly().onExit().join();
        }
        return folders.snapshot();
    }

    private static boolean holds(Path folder, String text) {
        try (Stream<Path> files = Files.list(folder)) {
            return Files.readString(
                            files.filter(it -> it.toString().endsWith(".wal"))
                                    .findFirst()
                                    .orElseThrow(),
                            ISO_8859_1)
                    .contains(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void put(String key, String value) {
        assertThat(etcd.call(leader, "kv/put", request(key, value))).isInstanceOf(Body.class);
    }

    private static Map<String, Object> request(String key, String value) {
        return Map.of("key", encoded(key), "value", encoded(value));
    }

    private static String encoded(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }
}

package dev.quorate.cluster.driver.zookeeper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quorate.backup.DamagedDataException;
import dev.quorate.cluster.driver.Bench;
import dev.quorate.cluster.driver.Driver;
import dev.quorate.cluster.driver.SeedFolders;
import dev.quorate.cluster.job.Position;
import dev.quorate.cluster.state.DataAgreement;
import dev.quorate.cluster.state.EngineView;
import dev.quorate.standin.Await;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.Stat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Backups and survivors of real servers, and the clusters that are founded on them. */
class ZooKeeperDataTest {
    private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");

    @TempDir
    Path folder;

    @Test
    void aBackupUnderWritesIsExactAtOneTransactionAndItsSessionsAreEnded() throws Exception {
        SeedFolders seed = folders();
        int acknowledged;
        long created;
        try (LocalEnsemble old = new LocalEnsemble(Files.createDirectory(folder.resolve("old")), Optional.empty())) {
            old.found("demo-0", "demo-1");
            try (ZooKeeper client = connect(old, "demo-0")) {
                for (String path : List.of("/a", "/filler", "/z")) {
                    create(client, path, CreateMode.PERSISTENT);
                }
                client.multi(IntStream.range(0, 5_000)
                        .mapToObj(i -> Op.create(
                                "/filler/" + i, new byte[50], ZooDefs.Ids.OPEN_ACL_UNSAFE, CreateMode.PERSISTENT))
                        .toList());
                create(client, "/lock", CreateMode.EPHEMERAL);
                created = client.exists("/a", false).getCzxid();
                AtomicBoolean writing = new AtomicBoolean(true);
                AtomicInteger writes = new AtomicInteger();
                FutureTask<Boolean> writer = new FutureTask<>(() -> {
                    while (writing.get()) {
                        client.multi(List.of(Op.setData("/a", new byte[1], -1), Op.setData("/z", new byte[1], -1)));
                        writes.incrementAndGet();
                    }
                    return true;
                });
                new Thread(writer).start();
                Await.until("it writes", () -> writes.get() > 20);
                acknowledged = writes.get();
                ZooKeeperData data = dataOf(old);
                Driver driver = old.driver();
                String leader = data.sources(driver.observe()).get(0);
                try (InputStream snapshot = data
                        .snapshot(
                                old.connection("", leader),
                                leader,
                                driver.position().orElseThrow(),
                                seed.work())
                        .stream()) {
                    Files.copy(snapshot, seed.snapshot());
                }
                writing.set(false);
                assertThat(writer.get()).isTrue();
                assertThat(old.driver().observe().caughtUpVoters()).hasSize(2);
            }
        }
        try (LocalEnsemble restored = found(seed);
                ZooKeeper client = connect(restored, "demo-7")) {
            Stat first = client.exists("/a", false);
            assertThat(first.getVersion())
                    .isGreaterThanOrEqualTo(acknowledged)
                    .isEqualTo(client.exists("/z", false).getVersion());
            assertThat(first.getCzxid()).isEqualTo(created);
            assertThat(client.getAllChildrenNumber("/filler")).isEqualTo(5_000);
            assertThat(client.exists("/lock", false)).isNull();
            create(client, "/new", CreateMode.PERSISTENT);
            assertThat(client.exists("/new", false).getCzxid() >> 32).isGreaterThan(2_000_000);
            assertThat(restored.driver().observe().membership().orElseThrow())
                    .containsExactly(new EngineView.MemberEntry("demo-7", true));

            restored.join("demo-8");
            Await.until(
                    "the joiner follows",
                    () -> EngineView.caughtUpAmong(restored.driver().observe().reports())
                                    .size()
                            == 2);
            Driver driver = restored.driver();
            driver.observe();
            Await.until("the members' data is the same", () -> driver.compare().equals(DataAgreement.SAME));
        }
    }

    @Test
    void theSurvivorWithMoreOfTheLogIsTheNewerAndGivesAllOfIt() throws Exception {
        SeedFolders seed = folders();
        Path volumes = Files.createDirectory(folder.resolve("old"));
        ZooKeeperData data;
        try (LocalEnsemble old = new LocalEnsemble(volumes, Optional.empty())) {
            old.found("demo-0", "demo-1", "demo-2");
            data = dataOf(old);
            connect(old, "demo-0").close();
            old.stop("demo-0");
            try (ZooKeeper client = connect(old, "demo-1")) {
                create(client, "/late", CreateMode.PERSISTENT);
            }
            old.stop("demo-1");
        }
        Path survivor = volumes.resolve("demo-1");
        Position newest = data.positionOfVolume(survivor, seed.work()).orElseThrow();
        assertThat(Position.BY_AGE.compare(
                        newest,
                        data.positionOfVolume(volumes.resolve("demo-0"), seed.work())
                                .orElseThrow()))
                .isPositive();
        assertThat(data.positionOfVolume(seed.volume(), seed.work())).isEmpty();

        Path looping = Files.createDirectory(folder.resolve("looping"));
        Files.createSymbolicLink(looping.resolve("version-2"), Path.of("version-2"));
        assertThatThrownBy(() -> data.positionOfVolume(looping, seed.work()))
                .isInstanceOf(IOException.class)
                .isNotInstanceOf(DamagedDataException.class);

        data.export(survivor, seed);
        assertThat(data.positionOfSnapshot(seed.snapshot(), seed.work()).index())
                .isEqualTo(newest.index());
        try (LocalEnsemble recovered = found(seed);
                ZooKeeper client = connect(recovered, "demo-7")) {
            assertThat(client.exists("/late", false)).isNotNull();
        }

        try (Stream<Path> files = Files.list(survivor.resolve("version-2"))) {
            for (Path snapshot :
                    files.filter(it -> it.toString().contains("snapshot.")).toList()) {
                Files.delete(snapshot);
            }
        }
        assertThatThrownBy(() -> data.positionOfVolume(survivor, seed.work()))
                .isInstanceOf(DamagedDataException.class)
                .hasMessageStartingWith("ZooKeeper cannot load it");
    }

    private SeedFolders folders() throws IOException {
        return new SeedFolders(
                Files.createDirectory(folder.resolve("work")), Files.createDirectory(folder.resolve("demo-7")));
    }

    private LocalEnsemble found(SeedFolders seed) throws Exception {
        LocalEnsemble ensemble = new LocalEnsemble(folder, Optional.empty());
        dataOf(ensemble).install(seed, Bench.NAMES, "demo-7", NOW);
        ensemble.resume("demo-7");
        return ensemble;
    }

    private static ZooKeeperData dataOf(LocalEnsemble ensemble) {
        return new ZooKeeperData((names, member) -> ensemble.server(member));
    }

    private static ZooKeeper connect(LocalEnsemble ensemble, String member) throws IOException {
        Await.until(
                member + " serves",
                () -> ensemble.driver().observe().caughtUpVoters().contains(member));
        return new ZooKeeper(
                LocalEnsemble.LOOPBACK + ":" + ensemble.server(member).clientPort(), 30_000, event -> {});
    }

    private static void create(ZooKeeper client, String path, CreateMode mode) throws Exception {
        client.create(path, new byte[0], ZooDefs.Ids.OPEN_ACL_UNSAFE, mode);
    }
}

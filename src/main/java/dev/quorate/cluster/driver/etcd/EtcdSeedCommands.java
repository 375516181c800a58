package dev.quorate.cluster.driver.etcd;

import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.driver.EngineData;
import dev.quorate.cluster.driver.SeedFolders;
import dev.quorate.cluster.job.JobOrder;
import dev.quorate.cluster.spec.PodValues;
import dev.quorate.model.value.Version;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** What a Job runs in etcd's own image. */
final class EtcdSeedCommands {
    static final String COPY = "survivor";
    static final String LOOPBACK = "127.0.0.1";

    private static final Version HAS_ETCDUTL = new Version(3, 5, 0);

    /** More than any etcd writes. Revisions stay exact as JSON numbers for over two thousand years. */
    private static final long REVISIONS_A_SECOND = 100_000;

    private static final long USUAL_BUMP = 1_000_000_000;

    private EtcdSeedCommands() {}

    /** Nothing outside the pod can reach it. A quota would stop it halfway through the log. */
    static List<String> replayer() {
        String client = "http://%s:%d".formatted(LOOPBACK, EtcdPods.CLIENT_PORT);
        return List.of(
                "/usr/local/bin/etcd",
                "--force-new-cluster",
                "--data-dir=%s/%s".formatted(SeedFolders.WORK, COPY),
                "--quota-backend-bytes=-1",
                "--listen-client-urls=" + client,
                "--advertise-client-urls=" + client,
                "--listen-peer-urls=http://%s:2380".formatted(LOOPBACK),
                "--logger=zap",
                "--log-level=warn");
    }

    /** The token gives the cluster an id that no old member knows. Watchers are told that what they have missed is compacted. */
    static List<String> converter(ClusterNames names, JobOrder.Seed order, PodValues values, Instant now) {
        boolean old = Version.parse(values.version())
                .filter(it -> it.isBefore(HAS_ETCDUTL))
                .isPresent();
        String url = EtcdPods.peerUrl(names, order.founder());
        return List.of(
                "/usr/local/bin/" + (old ? "etcdctl" : "etcdutl"),
                "snapshot",
                "restore",
                SeedFolders.WORK + "/" + SeedFolders.SNAPSHOT,
                "--data-dir=%s/%s".formatted(SeedFolders.VOLUME, SeedFolders.STAGED),
                "--name=" + order.founder(),
                "--initial-cluster=%s=%s".formatted(order.founder(), url),
                "--initial-advertise-peer-urls=" + url,
                "--initial-cluster-token=" + order.claimUid(),
                "--bump-revision=" + bump(order.position().revision(), now),
                "--mark-compacted");
    }

    /**
     * Up to a revision that follows the clock. A fixed bump would go back on the second restore of one backup, below what clients saw after the first.
     */
    static long bump(long revision, Instant now) {
        long target = Duration.between(EngineData.CLOCK_STARTS, now).toSeconds() * REVISIONS_A_SECOND;
        return revision < target ? target - revision : USUAL_BUMP;
    }
}

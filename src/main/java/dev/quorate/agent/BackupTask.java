package dev.quorate.agent;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.quorate.backup.BackupArchive;
import dev.quorate.backup.BackupHeader;
import dev.quorate.backup.BackupStore;
import dev.quorate.cluster.driver.ClusterConnection;
import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.driver.Driver;
import dev.quorate.cluster.driver.Engine;
import dev.quorate.cluster.driver.EngineData;
import dev.quorate.cluster.driver.EnginePods;
import dev.quorate.cluster.driver.PodExec;
import dev.quorate.cluster.job.JobOrder;
import dev.quorate.cluster.job.JobOutcome;
import dev.quorate.cluster.job.Position;
import dev.quorate.cluster.spec.BackupLocation;
import dev.quorate.cluster.state.EngineView;
import dev.quorate.tls.Pem;
import dev.quorate.tls.PemException;
import dev.quorate.tls.SslContexts;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import javax.net.ssl.SSLContext;

/** Stores one member's snapshot, and reads it back. */
record BackupTask(Engine engine, ClusterNames names, JobOrder.Backup order, Mounts mounts, Clock clock) {
    /** An election, or a name that does not resolve yet, passes in this time. */
    private static final Duration LONGEST_SEARCH = Duration.ofSeconds(30);

    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(500);

    JobOutcome run(String password) throws IOException {
        BackupStore store = mounts.store(order.location());
        EngineData data = engine.data().orElseThrow();
        ClusterConnection connection = connect(password);
        Instant began = clock.instant();
        while (true) {
            // To be seen caught up, a member must have every write that was acknowledged before it was asked.
            Driver driver = engine.connect(connection);
            EngineView view = driver.observe();
            Optional<String> member = data.sources(view).stream().findFirst();
            if (member.isPresent()) {
                Position seen = driver.position().orElseThrow();
                return store(
                        store,
                        member.get(),
                        began,
                        data.snapshot(
                                connection, member.get(), seen, mounts.seed().work()));
            }
            if (clock.instant().isAfter(began.plus(LONGEST_SEARCH))) {
                throw new IOException(
                        "no member can give its data (%s). A NetworkPolicy must let in the pods with the label quorate.dev/job-of"
                                .formatted(view.reports().entrySet().stream()
                                        .map(it -> it.getKey() + ": "
                                                + (it.getValue().caughtUp()
                                                        ? "it does not lead"
                                                        : it.getValue().trouble()))
                                        .collect(Collectors.joining("; "))));
            }
            Uninterruptibles.sleepUninterruptibly(BETWEEN_LOOKS);
        }
    }

    private JobOutcome store(BackupStore store, String member, Instant began, EngineData.Snapshot snapshot)
            throws IOException {
        BackupHeader header = new BackupHeader(
                BackupHeader.FORMAT,
                engine.id(),
                order.versions().getOrDefault(member, ""),
                names.namespace() + "/" + names.name(),
                member,
                began.truncatedTo(ChronoUnit.SECONDS).toString(),
                snapshot.position());
        BackupArchive.Packing archive;
        try (InputStream source = snapshot.live() && order.location() instanceof BackupLocation.InS3
                ? spooled(snapshot)
                : snapshot.stream()) {
            archive = new BackupArchive.Packing(header, snapshot.name(), snapshot.size(), source);
            store.write(archive.stream(), archive.bytes());
        }
        try (InputStream stored = store.read()) {
            BackupArchive.Checked found = BackupArchive.unpack(stored, OutputStream.nullOutputStream());
            if (!found.sha256().equals(archive.sha256())) {
                throw new IOException("another backup is in its place");
            }
            return new JobOutcome.BackupRead(
                    new Position(0, 0, 0, header.position()),
                    header.engine(),
                    header.engineVersion(),
                    found.bytes(),
                    found.sha256());
        } catch (IOException e) {
            throw new IOException("what was stored could not be read back: " + e.getMessage() + discard(store), e);
        }
    }

    /** A slow store would otherwise keep the member's database growing, up to its quota. */
    private InputStream spooled(EngineData.Snapshot snapshot) throws IOException {
        try (InputStream member = snapshot.stream()) {
            Files.copy(member, mounts.seed().snapshot());
        }
        return Files.newInputStream(mounts.seed().snapshot());
    }

    private static String discard(BackupStore store) {
        try {
            store.delete();
            return "";
        } catch (IOException e) {
            return ". It could not be deleted either";
        }
    }

    private ClusterConnection connect(String password) throws IOException {
        Map<String, String> hosts =
                order.versions().keySet().stream().collect(Collectors.toMap(member -> member, names::host));
        try {
            Optional<SSLContext> tls = names.tls()
                    ? Optional.of(SslContexts.of(
                            Optional.of(
                                    Pem.keyAndCertificate(pem(EnginePods.CERTIFICATE_FILE), pem(EnginePods.KEY_FILE))),
                            pem(EnginePods.AUTHORITY_FILE).certificates()))
                    : Optional.empty();
            return new ClusterConnection(names, hosts, tls, password, Map.of(), PodExec.NONE);
        } catch (PemException e) {
            throw new IOException(
                    "the Secret %s cannot be used (%s)".formatted(names.clientSecret(), e.getMessage()), e);
        }
    }

    private Pem pem(String file) throws PemException {
        return Pem.read(mounts.tls().resolve(file));
    }
}

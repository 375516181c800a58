package dev.quorate.operator.reconcile;

import dev.quorate.cluster.job.JobOutcome;
import dev.quorate.cluster.job.Position;
import dev.quorate.cluster.spec.BackupLocation;
import dev.quorate.kube.crd.QuorumBackup;
import dev.quorate.operator.backup.BackupResources;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The bucket and the claim that hold backups, and what a Job finds when it goes there. */
final class BackupStore {
    static final Map<String, String> BUCKET = Map.of("bucket", "backups", "credentialsSecret", "s3");

    enum Trouble {
        NONE,
        UNREACHABLE,
        FULL
    }

    /** One stored backup, with as many writes of its generation as it holds. */
    record Copy(String engine, String version, int generation, long writes, boolean whole) {
        String sha256() {
            return generation + "-" + writes;
        }

        Position position() {
            return new Position(generation, writes, 0, "write " + writes);
        }

        Copy truncated() {
            return new Copy(engine, version, generation, writes, false);
        }

        JobOutcome asRead() {
            return whole
                    ? new JobOutcome.BackupRead(position(), engine, version, 100, sha256())
                    : new JobOutcome.Unusable("it ends too soon");
        }
    }

    private static final JobOutcome NO_ANSWER = new JobOutcome.Failed("the store does not answer");

    private final World world;
    private final Map<String, Copy> copies = new HashMap<>();
    Trouble trouble = Trouble.NONE;

    BackupStore(World world) {
        this.world = world;
    }

    Optional<Copy> at(BackupLocation location) {
        return Optional.ofNullable(copies.get(location.url()));
    }

    /** A whole backup that this engine's older release could have written. */
    Copy sample(long writes) {
        return new Copy(world.engine.flavour.engine, world.engine.flavour.older, 0, writes, true);
    }

    /** As an earlier cluster of the name has left it. */
    void inherit(String name, Copy copy) {
        BackupLocation location = BackupLocation.of(
                        Map.of("bucket", "old", "credentialsSecret", "s3", "key", name), null)
                .orElseThrow();
        copies.put(location.url(), copy);
        String time = world.now().minus(Duration.ofDays(1)).toString();
        QuorumBackup backup = BackupResources.request("db", name, World.NAME);
        backup.setStatus(new QuorumBackup.Status(
                QuorumBackup.SUCCEEDED,
                null,
                location.url(),
                location.fields().get("s3"),
                null,
                100L,
                copy.sha256(),
                copy.position().text(),
                copy.engine(),
                copy.version(),
                "earlier",
                time,
                time));
        world.api.add(backup);
    }

    JobOutcome write(BackupLocation location, Copy copy) {
        if (trouble != Trouble.NONE) {
            return trouble == Trouble.FULL ? new JobOutcome.Failed("no space is left") : NO_ANSWER;
        }
        copies.put(location.url(), copy);
        return copy.asRead();
    }

    JobOutcome read(BackupLocation location) {
        return trouble == Trouble.UNREACHABLE
                ? NO_ANSWER
                : at(location).map(Copy::asRead).orElse(new JobOutcome.Failed("there is no such object"));
    }

    JobOutcome delete(BackupLocation location) {
        if (trouble == Trouble.UNREACHABLE) {
            return NO_ANSWER;
        }
        world.invariants.backups.losesData(location);
        copies.remove(location.url());
        return new JobOutcome.Done();
    }
}

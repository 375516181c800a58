package dev.quorate.cluster.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.cluster.spec.BackupLocation;
import dev.quorate.manifest.text.Digests;
import java.util.Locale;
import java.util.Map;

/** What one Job is to do. Orders with the same id are the same work, and carrying one out twice does no harm. */
public sealed interface JobOrder {
    enum Kind {
        READ,
        SEED,
        BACKUP,
        PRUNE;

        private static final int HASH_LENGTH = 10;

        /** Of the order for this subject. */
        public String id(String subject) {
            return prefix() + Digests.sha256(subject.getBytes(UTF_8)).substring(0, HASH_LENGTH);
        }

        public boolean isOf(String id) {
            return id.startsWith(prefix());
        }

        private String prefix() {
            return name().toLowerCase(Locale.ROOT) + "-";
        }
    }

    /** The Job's name, after that of its cluster. */
    String id();

    /**
     * Checks the data, and says how far it has come. It changes nothing.
     *
     * @param occasion tells this reading from an earlier one of the same source
     */
    record Read(DataSource source, String occasion) implements JobOrder {
        @Override
        public String id() {
            return Kind.READ.id(occasion + " " + source);
        }
    }

    /**
     * Fills the founder's claim with the data of a cluster of one, which has an identity of its own.
     *
     * @param position what the source must still hold
     */
    record Seed(DataSource source, Position position, String founder, String claimUid) implements JobOrder {
        @Override
        public String id() {
            return Kind.SEED.id(founder + " " + claimUid);
        }
    }

    /**
     * Stores the data of one member, and reads it back.
     *
     * @param versions the release of each member that it may come from
     */
    record Backup(String backupUid, BackupLocation location, Map<String, String> versions) implements JobOrder {
        @Override
        public String id() {
            return Kind.BACKUP.id(backupUid);
        }
    }

    /** Deletes a stored backup. */
    record Prune(String backupUid, BackupLocation location) implements JobOrder {
        @Override
        public String id() {
            return Kind.PRUNE.id(backupUid);
        }
    }
}

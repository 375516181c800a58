package dev.quorate.cluster.job;

import dev.quorate.cluster.spec.BackupLocation;

/** Data that a cluster can be founded on. */
public sealed interface DataSource {
    /** The member, or the backup's place. */
    String describe();

    /** The claim of a member that does not run. */
    record Survivor(String member, String claimUid) implements DataSource {
        @Override
        public String describe() {
            return member;
        }
    }

    /**
     * A stored backup.
     *
     * @param sha256 what the whole file must hash to; empty if only the file itself is left
     */
    record Stored(BackupLocation location, String sha256) implements DataSource {
        @Override
        public String describe() {
            return location.url();
        }
    }
}

package dev.quorate.cluster.spec;

import java.util.Map;

/** What {@code spec.restore} names. */
public sealed interface RestoreSource {
    /** A QuorumBackup in the cluster's namespace. */
    record Named(String backup) implements RestoreSource {
        @Override
        public String describe() {
            return backup;
        }
    }

    record Stored(BackupLocation location) implements RestoreSource {
        @Override
        public String describe() {
            return location.url();
        }
    }

    /** Its name, or its place. The record keeps this. */
    String describe();

    /** One that names nothing must not found an empty cluster, so it stands for a backup that does not exist. */
    static RestoreSource of(Object tree) {
        Map<String, Object> fields = PlainTree.map(tree);
        return BackupLocation.of(fields.get("s3"), fields.get("claim"))
                .<RestoreSource>map(Stored::new)
                .orElseGet(() -> new Named(fields.getOrDefault("backup", "").toString()));
    }
}

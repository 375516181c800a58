package dev.quorate.cluster.spec;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Where one backup is stored. */
public sealed interface BackupLocation {
    /** For people. */
    String url();

    /** The fields of {@code spec.restore} that name it, which a QuorumBackup's status has too. */
    Map<String, Map<String, String>> fields();

    record InS3(S3Bucket bucket, String key) implements BackupLocation {
        @Override
        public String url() {
            return "s3://" + bucket.name() + "/" + key;
        }

        @Override
        public Map<String, Map<String, String>> fields() {
            Map<String, String> fields = new TreeMap<>(Map.of(
                    "bucket",
                    bucket.name(),
                    "endpoint",
                    bucket.endpoint(),
                    "region",
                    bucket.region(),
                    "credentialsSecret",
                    bucket.credentialsSecret(),
                    "key",
                    key));
            fields.values().removeIf(String::isEmpty);
            return Map.of("s3", fields);
        }
    }

    record OnClaim(String claim, String file) implements BackupLocation {
        @Override
        public String url() {
            return "pvc://" + claim + "/" + file;
        }

        @Override
        public Map<String, Map<String, String>> fields() {
            return Map.of("claim", Map.of("name", claim, "file", file));
        }
    }

    static Optional<BackupLocation> of(@Nullable Object s3, @Nullable Object claim) {
        Map<String, String> object = PlainTree.texts(s3);
        Map<String, String> file = PlainTree.texts(claim);
        if (object.isEmpty()) {
            return file.isEmpty()
                    ? Optional.empty()
                    : Optional.of(new OnClaim(file.getOrDefault("name", ""), file.getOrDefault("file", "")));
        }
        String prefix = S3Bucket.prefixOf(object);
        String key = object.getOrDefault("key", "");
        return Optional.of(new InS3(S3Bucket.of(object), key.startsWith(prefix) ? key : prefix + key));
    }
}

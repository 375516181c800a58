package dev.quorate.cluster.spec;

import dev.quorate.model.api.QuorumClusterSchema;
import dev.quorate.model.value.CronSchedule;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** A cluster's {@code spec.backup}. Without one, backups still have a place to go. */
public record BackupSettings(ClusterSpec spec) {
    public static String claimOf(String cluster) {
        return cluster + "-backups";
    }

    public boolean isSet() {
        return spec.values().containsKey("backup");
    }

    public Optional<CronSchedule> schedule() {
        return scheduleText().flatMap(CronSchedule::parse);
    }

    /** Nothing is deleted unless the user has set up backups. */
    public OptionalInt keep() {
        return isSet()
                ? OptionalInt.of(Math.max(
                        1,
                        values().get("keep") instanceof Number given
                                ? given.intValue()
                                : QuorumClusterSchema.DEFAULT_BACKUPS_KEPT))
                : OptionalInt.empty();
    }

    public String claimSize() {
        return PlainTree.texts(values().get("storage")).getOrDefault("size", spec.storageSize());
    }

    public boolean hasClaimSize() {
        return PlainTree.texts(values().get("storage")).containsKey("size");
    }

    public Optional<String> claimClass() {
        return Optional.ofNullable(PlainTree.texts(values().get("storage")).get("storageClassName"))
                .or(spec::storageClass);
    }

    public BackupLocation locationOf(String namespace, String cluster, String file) {
        Map<String, String> s3 = PlainTree.texts(values().get("s3"));
        return s3.isEmpty()
                ? new BackupLocation.OnClaim(claimOf(cluster), file)
                : new BackupLocation.InS3(
                        S3Bucket.of(s3), S3Bucket.prefixOf(s3) + String.join("/", namespace, cluster, file));
    }

    Optional<String> objection() {
        return scheduleText()
                .filter(it -> schedule().isEmpty())
                .map(
                        it ->
                                "spec.backup.schedule is not a cron schedule of five fields that ever comes round, such as \"0 * * * *\".");
    }

    private Optional<String> scheduleText() {
        return Optional.ofNullable(values().get("schedule"))
                .map(Object::toString)
                .filter(it -> !it.isEmpty());
    }

    private Map<String, Object> values() {
        return PlainTree.map(spec.values().get("backup"));
    }
}

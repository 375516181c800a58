package dev.quorate.check.reader.quorate;

import com.google.re2j.Pattern;
import dev.quorate.manifest.Field;
import dev.quorate.model.api.ApiFields;
import dev.quorate.model.change.BackupFeasibility;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.value.CronSchedule;
import dev.quorate.model.value.GroupKind;
import dev.quorate.model.value.Quantity;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What the CRD and the operator would refuse of {@code spec.backup} and {@code spec.restore}. */
final class BackupValidator {
    private static final int MOST_KEPT = 1_000;
    private static final String PRINTABLE = "[^\\x00-\\x1f\\x7f]*";

    private static final Format NAME =
            new Format("[a-z0-9]([-.a-z0-9]*[a-z0-9])?", 253, "a name of lower-case letters, digits, hyphens and dots");
    private static final Format FILE = new Format("[A-Za-z0-9][-A-Za-z0-9._]*", 255, "a file's name, with no folder");
    private static final Map<String, Format> S3 = Map.of(
            "bucket",
                    new Format(
                            "[a-z0-9][-.a-z0-9]{1,61}[a-z0-9]",
                            63,
                            "a bucket's name of 3 to 63 lower-case letters, digits, hyphens and dots"),
            "prefix", new Format(PRINTABLE, 512, "at most 512 printable characters"),
            "endpoint",
                    new Format(
                            "(https?://[-A-Za-z0-9.:\\[\\]]+/?)?",
                            300,
                            "a URL with a scheme and no path, such as https://s3.example.com"),
            "region", new Format("([A-Za-z0-9][-A-Za-z0-9_]*)?", 63, "a region such as eu-west-1"),
            "credentialsSecret", NAME,
            "key", new Format(PRINTABLE, 1_024, "at most 1024 printable characters"));

    private record Format(String pattern, int longest, String description) {
        void check(Field field) {
            Optional<String> text = field.is("") ? field.scalar() : field.text();
            if (text.filter(it -> it.length() > longest || !Pattern.matches(pattern, it))
                    .isPresent()) {
                field.expected(description);
            }
        }
    }

    private BackupValidator() {}

    static void check(Field spec, EngineProfile engine) {
        Field backup = spec.get("backup");
        Field restore = spec.get("restore");
        new BackupFeasibility(engine)
                .toBackingUp()
                .ifPresent(it -> Stream.of(backup, restore)
                        .filter(Field::present)
                        .forEach(field -> field.malformed(it.message() + ".", it.remedy() + ".")));
        if (backup.present()) {
            checkBackup(backup);
        }
        if (restore.present()) {
            checkRestore(restore);
        }
    }

    private static void checkBackup(Field backup) {
        onlyKnownKeys(backup);
        Field schedule = backup.get("schedule");
        if (schedule.present()
                && !schedule.is("")
                && schedule.text()
                        .filter(it -> it.length() <= 200)
                        .flatMap(CronSchedule::parse)
                        .isEmpty()) {
            schedule.expected(
                    "a minute, hour, day, month and weekday that come round in UTC, such as \"0 */6 * * *\", or @hourly, @daily, @weekly or @monthly");
        }
        QuorumClusterValidator.between(backup.get("keep"), 1, MOST_KEPT);
        Field storage = backup.get("storage");
        onlyKnownKeys(storage);
        Quantity.read(storage.get("size"))
                .filter(it -> it.value().isBelow(Quantity.MEBIBYTE))
                .ifPresent(it -> it.field().expected("a size with its unit, such as 50Gi"));
        NAME.check(storage.get("storageClassName"));
        checkS3(backup.get("s3"));
        if (storage.present() && backup.get("s3").present()) {
            storage.malformed("Backups go either to s3 or to a claim.", "Remove one of s3 and storage.");
        }
    }

    private static void checkRestore(Field restore) {
        onlyKnownKeys(restore);
        if (Stream.of("backup", "s3", "claim")
                        .map(restore::get)
                        .filter(Field::present)
                        .count()
                != 1) {
            restore.malformed("spec.restore must name one backup.", "Set exactly one of backup, s3 and claim.");
        }
        NAME.check(restore.get("backup"));
        checkS3(restore.get("s3"));
        if (restore.get("s3").present()) {
            QuorumClusterValidator.required(restore.get("s3", "key"));
        }
        Field claim = restore.get("claim");
        if (claim.present()) {
            onlyKnownKeys(claim);
            NAME.check(QuorumClusterValidator.required(claim.get("name")));
            FILE.check(QuorumClusterValidator.required(claim.get("file")));
        }
    }

    private static void checkS3(Field s3) {
        if (s3.present()) {
            onlyKnownKeys(s3);
            QuorumClusterValidator.required(s3.get("bucket"));
            QuorumClusterValidator.required(s3.get("credentialsSecret"));
            s3.entries().forEach(BackupValidator::checkS3Field);
        }
    }

    private static void checkS3Field(Field entry) {
        String text = entry.scalar().orElse("");
        if (entry.key().equals("endpoint") && text.contains("@")) {
            entry.malformed("The endpoint holds credentials.", "Move them to the Secret that credentialsSecret names.");
        } else if (Set.of("key", "prefix").contains(entry.key()) && text.contains("://")) {
            entry.malformed(
                    "%s is a URL, and must be only what follows the bucket.".formatted(entry.key()),
                    "Leave out s3:// and the bucket's name.");
        } else if (entry.key().equals("key") && text.endsWith("/")) {
            entry.expected("one backup's object, and not a folder");
        } else {
            Optional.ofNullable(S3.get(entry.key())).ifPresent(format -> format.check(entry));
        }
    }

    private static void onlyKnownKeys(Field mapping) {
        QuorumClusterValidator.onlyKeys(
                mapping, ApiFields.of(GroupKind.QUORUM_CLUSTER).orElseThrow().keysAt(mapping.steps()));
    }
}

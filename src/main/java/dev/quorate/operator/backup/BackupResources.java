package dev.quorate.operator.backup;

import dev.quorate.cluster.spec.BackupLocation;
import dev.quorate.cluster.state.BackupState;
import dev.quorate.cluster.state.BackupState.Phase;
import dev.quorate.kube.crd.QuorumBackup;
import dev.quorate.model.profile.QuorateAnnotations;
import dev.quorate.model.value.Memoizer;
import dev.quorate.operator.api.Labels;
import dev.quorate.operator.report.StatusWriter;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Between a QuorumBackup and the planner's terms. */
public final class BackupResources {
    private static final Map<Phase, String> PHASES = Map.of(
            Phase.PENDING,
            QuorumBackup.PENDING,
            Phase.RUNNING,
            QuorumBackup.RUNNING,
            Phase.SUCCEEDED,
            QuorumBackup.SUCCEEDED,
            Phase.FAILED,
            QuorumBackup.FAILED);

    private static final Memoizer<Instant> TIMES = new Memoizer<>(Instant::parse);

    private BackupResources() {}

    public static QuorumBackup request(String namespace, String name, String cluster) {
        QuorumBackup backup = new QuorumBackup();
        backup.setMetadata(
                new ObjectMetaBuilder().withNamespace(namespace).withName(name).build());
        backup.setSpec(new QuorumBackup.Spec(cluster));
        return backup;
    }

    public static BackupState stateOf(QuorumBackup backup) {
        ObjectMeta metadata = backup.getMetadata();
        String keep = Labels.annotation(backup, QuorateAnnotations.KEEP);
        return new BackupState(
                metadata.getUid(),
                metadata.getName(),
                TIMES.of(metadata.getCreationTimestamp()),
                Labels.label(backup, Labels.AUTOMATIC).equals("true"),
                Labels.label(backup, Labels.UPGRADE_TO),
                !keep.isEmpty() && !keep.equals("false"),
                backup.getStatus() == null ? BackupState.Status.NEW : statusOf(backup.phase(), backup.getStatus()));
    }

    private static BackupState.Status statusOf(String spelling, QuorumBackup.Status status) {
        Phase phase = Stream.of(Phase.values())
                .filter(it -> spelling.equals(PHASES.get(it)))
                .findFirst()
                .orElse(Phase.FAILED);
        Optional<BackupState.Start> start = BackupLocation.of(status.s3(), status.claim())
                .flatMap(location -> time(status.startedAt())
                        .map(time -> new BackupState.Start(time, location, text(status.clusterId()))));
        Optional<BackupState.Contents> contents = Optional.ofNullable(status.sha256())
                .filter(it -> phase == Phase.SUCCEEDED)
                .map(sha256 -> new BackupState.Contents(
                        text(status.engine()),
                        text(status.engineVersion()),
                        text(status.position()),
                        Objects.requireNonNullElse(status.bytes(), 0L),
                        sha256));
        return new BackupState.Status(phase, text(status.message()), start, contents, time(status.finishedAt()));
    }

    static QuorumBackup.Status of(BackupState.Status status) {
        Optional<BackupLocation> location = status.start().map(BackupState.Start::location);
        Map<String, Map<String, String>> fields =
                location.map(BackupLocation::fields).orElse(Map.of());
        Optional<BackupState.Contents> contents = status.contents();
        return new QuorumBackup.Status(
                PHASES.get(status.phase()),
                status.message().isEmpty() ? null : status.message(),
                location.map(BackupLocation::url).orElse(null),
                fields.get("s3"),
                fields.get("claim"),
                contents.map(BackupState.Contents::bytes).orElse(null),
                contents.map(BackupState.Contents::sha256).orElse(null),
                contents.map(BackupState.Contents::position).orElse(null),
                contents.map(BackupState.Contents::engine).orElse(null),
                contents.map(BackupState.Contents::engineVersion).orElse(null),
                status.start().map(BackupState.Start::clusterId).orElse(null),
                status.start().map(it -> StatusWriter.time(it.time())).orElse(null),
                status.finished().map(StatusWriter::time).orElse(null));
    }

    private static String text(@Nullable String field) {
        return Objects.requireNonNullElse(field, "");
    }

    private static Optional<Instant> time(@Nullable String field) {
        return Optional.ofNullable(field).map(TIMES::of);
    }
}

package dev.quorate.check.reader.quorate;

import dev.quorate.check.reader.network.MemberPods;
import dev.quorate.check.reader.network.NetworkPolicies;
import dev.quorate.check.reader.shell.ShellVariables;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.change.BackupFeasibility;
import dev.quorate.model.change.BackupFeasibility.Objection;
import dev.quorate.model.ensemble.OperatorTraits;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.profile.OperatorProfile;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.reading.Reading;
import dev.quorate.model.value.GroupKind;
import dev.quorate.model.value.Version;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a QuorumCluster declares and reports of backups. */
final class ClusterBackupFields {
    private static final String RESTORE_ONCE = ". If the cluster exists already, remove spec.restore.";

    private ClusterBackupFields() {}

    static Optional<OperatorTraits.Backups> read(
            Reading.Builder reading, EngineProfile engine, Map<String, String> memberLabels, ObjectLookup lookup) {
        Field spec = reading.root().get("spec");
        Field restore = spec.get("restore");
        if (restore.present() || spec.get("backup").present()) {
            BackupValidator.check(spec, engine);
        }
        OperatorProfile managed = engine.managed().orElseThrow();
        if (!managed.backsUp()) {
            return Optional.empty();
        }
        Manifest cluster = reading.manifest();
        Field status = cluster.read().get("status");
        // One that exists has no more use for its backup, which is then not even looked up.
        if (restore.present()
                && !status.present()
                && lookup.earlier(cluster.id(), cluster).isEmpty()) {
            objection(cluster, new BackupFeasibility(engine), lookup)
                    .ifPresent(it -> reading.impossible(restore, it.message() + ".", it.remedy() + RESTORE_ONCE));
        }
        boolean awaitsRestore = cluster.read().get("spec", "restore").present()
                && (status.get("phase").is("Creating")
                        || status.get("conditions").items().stream()
                                .anyMatch(it -> it.get("reason").is("RestoreFailed")));
        return Optional.of(new OperatorTraits.Backups(
                restore,
                status.get("phase").present(),
                awaitsRestore,
                lastBackup(status.get("lastBackup")),
                spec.get("backup").present()
                        ? NetworkPolicies.closedTo(
                                jobPods(cluster),
                                new MemberPods(cluster, memberLabels, false, Map.of(), true),
                                managed.backupPorts(),
                                lookup)
                        : Optional.empty()));
    }

    private static Optional<Objection> objection(Manifest cluster, BackupFeasibility feasibility, ObjectLookup lookup) {
        Field spec = cluster.read().get("spec");
        Optional<Version> version = NamedClusters.versionOf(spec);
        List<Manifest> backups = spec.get("restore", "backup")
                .text()
                .map(name -> lookup.find(
                                GroupKind.QUORUM_BACKUP.named(cluster.id().namespace(), name), cluster)
                        .copies())
                .orElse(List.of());
        return NamedClusters.against(backups, backup -> {
                    Field status = backup.read().get("status");
                    if (status.get("phase").is("Failed")) {
                        return Optional.of(new Objection(
                                "The QuorumBackup %s has failed, and holds nothing"
                                        .formatted(backup.id().name()),
                                "Name one that has succeeded"));
                    }
                    // The cluster's version may have changed since the backup, and its engine cannot.
                    return status.get("engine").text().isPresent()
                            ? feasibility.toRestoring(
                                    version,
                                    status.get("engine").orEmpty(),
                                    Version.parse(status.get("engineVersion").orEmpty()))
                            : NamedClusters.against(
                                    NamedClusters.specsNamedBy(backup, lookup),
                                    source -> source.get("engine")
                                            .text()
                                            .filter(ShellVariables::isKnown)
                                            .flatMap(writer ->
                                                    feasibility.toRestoring(version, writer, Optional.empty())));
                })
                .or(() -> feasibility.toRestoring(version));
    }

    private static Optional<OperatorTraits.LastBackup> lastBackup(Field last) {
        try {
            return last.get("startedAt")
                    .scalar()
                    .map(time -> new OperatorTraits.LastBackup(last.name(), Instant.parse(time)));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }

    /** With the labels that Kubernetes adds to a Job's pod, whose values are not known. */
    private static MemberPods jobPods(Manifest cluster) {
        Map<String, String> labels = new HashMap<>(Map.of(
                QuorumClusterValidator.GROUP + "/job-of",
                cluster.id().name(),
                "app.kubernetes.io/managed-by",
                "quorate"));
        cluster.read()
                .get("spec", "podLabels")
                .entries()
                .forEach(label -> label.scalar().ifPresent(value -> labels.putIfAbsent(label.key(), value)));
        for (String label : List.of("job-name", "controller-uid")) {
            labels.put(label, "$JOB");
            labels.put("batch.kubernetes.io/" + label, "$JOB");
        }
        return new MemberPods(cluster, labels, true, Map.of(), true);
    }
}

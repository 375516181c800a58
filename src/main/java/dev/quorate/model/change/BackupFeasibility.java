package dev.quorate.model.change;

import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.value.Version;
import java.util.Optional;

/** Whether an engine can be backed up, and a backup restored to it. Lint, the webhook and the operator all ask here. */
public record BackupFeasibility(EngineProfile engine) {
    /** Why it cannot be done, and what to do instead. Neither ends with a full stop. */
    public record Objection(String message, String remedy) {
        @Override
        public String toString() {
            return message + ". " + remedy;
        }
    }

    public Optional<Objection> toBackingUp() {
        return engine.managed().orElseThrow().backsUp()
                ? Optional.empty()
                : Optional.of(new Objection(
                        "The operator has no backup, restore or recovery for %s, since none has been proven on the real server"
                                .formatted(engine.title()),
                        "Use the engine's own means, or snapshots of the volumes"));
    }

    /** To founding a cluster of this release on data that exists. */
    public Optional<Objection> toRestoring(Optional<Version> version) {
        return toBackingUp()
                .or(() -> version.flatMap(wanted -> engine.managed().orElseThrow().restoresSince().stream()
                        .filter(first -> first.sameSeries(wanted) && wanted.isBefore(first))
                        .findFirst()
                        .map(first -> new Objection(
                                "%s %s cannot be restored or recovered without its revisions going backwards"
                                        .formatted(engine.title(), wanted),
                                "Set version to %s or later, which reads the same data".formatted(first)))));
    }

    /** The same, on a backup that this engine and release have written. */
    public Optional<Objection> toRestoring(Optional<Version> version, String writtenBy, Optional<Version> writtenAt) {
        if (!writtenBy.equals(engine.id())) {
            return Optional.of(new Objection(
                    "The backup is of %s, and this cluster is of %s".formatted(writtenBy, engine.id()),
                    "Restore a backup of the same engine"));
        }
        return toRestoring(version)
                .or(() -> version.flatMap(reader -> writtenAt
                        .filter(writer -> !reads(reader.series(), writer.series()))
                        .map(writer -> new Objection(
                                "%s %s cannot read a backup of %s".formatted(engine.title(), reader, writer),
                                "Restore it to a cluster of %s, and change the version afterwards"
                                        .formatted(writer.series())))));
    }

    private boolean reads(Version reader, Version writer) {
        boolean skipsOne = reader.major() != writer.major() || reader.minor() > writer.minor() + 1;
        return reader.compareTo(writer) >= 0 && !(engine.versions().minorByMinor() && skipsOne);
    }
}

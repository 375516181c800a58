package dev.quorate.model.pod;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.edit.Edit;
import dev.quorate.model.api.SpecDiff;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What some or all of an ensemble's members are made from. */
public record PodTemplate(EngineRelease release, Compute compute, Storage storage, PodRevision revision) {

    /**
     * CPU and memory.
     *
     * @param others of the containers beside the engine's, any of which can keep the pod from starting
     */
    public record Compute(
            ContainerResources engine, List<ContainerResources> others, List<EngineMemorySetting> reservations) {}

    /**
     * Volumes.
     *
     * @param persist the edits that would put every directory on a claim; empty if none are known
     */
    public record Storage(List<DataDirectory> directories, List<VolumeClaim> claims, List<Edit> persist) {
        public Optional<VolumeClaim> claim(String name) {
            return claims.stream().filter(it -> it.name().equals(name)).findFirst();
        }

        public Optional<DataDirectory> directory(String role) {
            for (DataDirectory directory : directories) {
                if (directory.role().equals(role)) {
                    return Optional.of(directory);
                }
            }
            return Optional.empty();
        }

        public List<DataDirectory> ephemeral() {
            List<DataDirectory> ephemeral = new ArrayList<>();
            for (DataDirectory directory : directories) {
                if (directory.backing() instanceof DataDirectory.Ephemeral) {
                    ephemeral.add(directory);
                }
            }
            return ephemeral;
        }

        /** The first directory that is surely somewhere else than before. */
        public Optional<DataDirectory> movedFrom(Storage before) {
            return directories.stream()
                    .filter(now -> before.directory(now.role())
                            .map(now::movedFrom)
                            .orElseGet(() -> before.isApartFromData(now)))
                    .findFirst()
                    .or(() -> before.directories.stream()
                            .filter(old -> directory(old.role()).isEmpty() && isApartFromData(old))
                            .findFirst()
                            .map(old -> new DataDirectory(
                                    old.role(),
                                    directories.get(0).backing(),
                                    directories.get(0).field())));
        }

        /** A log that no setting names lies with the data. */
        private boolean isApartFromData(DataDirectory log) {
            return directory("data").filter(log::isLogApartFrom).isPresent();
        }
    }

    /** The field that asks for other resources than before. */
    public Optional<Field> resizedFrom(PodTemplate before) {
        ContainerResources old = before.compute.engine;
        ContainerResources now = compute.engine;
        return now.sameAmounts(old)
                ? Optional.empty()
                : SpecDiff.difference(old.field(), now.field()).or(() -> Optional.of(now.field()));
    }

    /** The field that makes a pod of the earlier template out of date. */
    public Optional<Field> outdates(PodTemplate before) {
        return release.changedFrom(before.release)
                .or(() -> resizedFrom(before))
                .or(() -> revision.changedFrom(before.revision))
                .or(() -> storage.movedFrom(before.storage).map(DataDirectory::field));
    }
}

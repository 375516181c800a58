package dev.quorate.cluster.state;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The QuorumBackups that bear on a cluster.
 *
 * @param clusterId this cluster's own, which no earlier one of its name has had
 * @param named all that name it, oldest first
 * @param toRestore the one that it is to be founded on
 */
public record Backups(String clusterId, List<BackupState> named, Optional<BackupState> toRestore) {
    public static final Backups NONE = new Backups("", List.of(), Optional.empty());

    /** Without those of an earlier cluster of its name, which may be all that is left of that one. */
    public List<BackupState> own() {
        return named.stream()
                .filter(it -> it.status()
                        .start()
                        .map(start -> start.clusterId().equals(clusterId))
                        .orElse(true))
                .toList();
    }

    /** Its own that have succeeded and are not withdrawn, the one with the newest data last. */
    public List<BackupState> good() {
        return own().stream()
                .filter(it -> it.is(BackupState.Phase.SUCCEEDED)
                        && !it.isWithdrawn()
                        && it.status().start().isPresent())
                .sorted(Comparator.comparing(BackupState::started))
                .toList();
    }

    public Optional<BackupState> newestGood() {
        return good().stream().reduce((earlier, later) -> later);
    }

    public Optional<BackupState> running() {
        return named.stream().filter(it -> it.is(BackupState.Phase.RUNNING)).findFirst();
    }
}

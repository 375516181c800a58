package dev.quorate.model.server;

import dev.quorate.manifest.Field;

/**
 * Whom the engine runs as.
 *
 * @param getsOwnership whether the kubelet or an init container hands it the volume's files
 */
public record ProcessUser(long id, boolean getsOwnership, Field field) {
    public boolean canOpenFilesOf(ProcessUser earlier) {
        return id == 0 || id == earlier.id || getsOwnership;
    }
}

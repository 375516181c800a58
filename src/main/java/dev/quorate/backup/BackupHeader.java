package dev.quorate.backup;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;

/**
 * The file {@code backup.json} at the start of a backup. These names are stored by users, so none may change within a format.
 *
 * @param cluster as namespace/name
 * @param position how far the data goes at least, in the engine's own terms
 */
@JsonIgnoreProperties(ignoreUnknown = true)
public record BackupHeader(
        int format,
        String engine,
        String engineVersion,
        String cluster,
        String member,
        String takenAt,
        String position) {
    public static final int FORMAT = 1;
}

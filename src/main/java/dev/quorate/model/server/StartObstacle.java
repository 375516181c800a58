package dev.quorate.model.server;

import dev.quorate.manifest.Field;

/**
 * Something with which a member does not start as it is meant to.
 *
 * @param cause a whole sentence
 * @param certain false where a script or an image of unknown make may get round it
 * @param onlyWhenEmpty whether a member that has data starts all the same
 */
public record StartObstacle(Field field, String cause, String remedy, boolean certain, boolean onlyWhenEmpty) {
    public StartObstacle(Field field, String cause, String remedy, boolean certain) {
        this(field, cause, remedy, certain, false);
    }
}

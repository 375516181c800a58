package dev.quorate.model;

import dev.quorate.manifest.Field;
import java.util.Collections;
import java.util.Set;

/**
 * A directory that a member cannot lose.
 *
 * @param role what it holds, such as {@code data} or {@code transaction log}
 */
public record DataDirectory(String role, Backing backing, Field field) {

    public sealed interface Backing {}

    /**
     * On a volume that outlives the pod.
     *
     * @param places the paths inside the volume at which it may be; empty if that is not known
     */
    public record Persistent(String volume, Set<String> places) implements Backing {}

    /** Gone with the pod. The reason is a clause, such as {@code /data is on an emptyDir}. */
    public record Ephemeral(String reason) implements Backing {}

    public record Unknown(String reason) implements Backing {}

    public boolean isOn(Claim claim) {
        return backing instanceof Persistent persistent && persistent.volume.equals(claim.name());
    }

    /** Whether a new pod would not find here what the old one kept there. */
    boolean movedFrom(DataDirectory before) {
        if (backing instanceof Persistent now && before.backing instanceof Persistent old) {
            return !now.volume.equals(old.volume)
                    || (!now.places.isEmpty() && !old.places.isEmpty() && Collections.disjoint(now.places, old.places));
        }
        return (backing instanceof Persistent && before.backing instanceof Ephemeral)
                || (backing instanceof Ephemeral && before.backing instanceof Persistent);
    }
}

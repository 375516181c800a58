package dev.quorate.model.pod;

import dev.quorate.manifest.Field;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * Something that an ensemble's pods need when they start.
 *
 * @param name as a message gives it
 * @param place where the pods refer to it, which stays the same when the name changes
 * @param contents those of a ConfigMap that is in view
 * @param clusterLacks asks the cluster about one that is unseen, which costs a read
 */
public record PodDependency(
        Type type,
        String name,
        String place,
        Presence presence,
        Field field,
        Optional<Contents> contents,
        BooleanSupplier clusterLacks) {
    public PodDependency(
            Type type, String name, String place, Presence presence, Field field, Optional<Contents> contents) {
        this(type, name, place, presence, field, contents, () -> false);
    }

    public enum Type {
        CONFIG_MAP,
        SECRET,
        /** A ServiceAccount, a PriorityClass or a RuntimeClass, without which no pod is created. */
        NAMED_OBJECT,
        /** One with the labels that the pods require. */
        NODE,
        KEY,
        /** A key that is mounted by itself. Without it the pod gets an empty directory. */
        FILE
    }

    public enum Presence {
        PRESENT,
        /** The change deletes it, or the cluster shows that it is not there. */
        ABSENT,
        /** A key that the manifest lacks, and that a controller may fill in. */
        UNDECLARED,
        /** The cluster does not have it, though it may be created next. */
        AWAITED,
        /** It may live outside what is in view. */
        UNSEEN
    }

    /**
     * What a ConfigMap holds.
     *
     * @param recreated whether whatever deploys it deletes it first if it cannot be edited
     */
    public record Contents(Map<String, String> values, boolean immutable, boolean recreated, Field field) {
        public boolean cannotFollow(Contents old) {
            return old.immutable && !recreated && (!immutable || !values.equals(old.values));
        }
    }
}

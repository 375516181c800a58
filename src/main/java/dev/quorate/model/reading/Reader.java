package dev.quorate.model.reading;

import dev.quorate.manifest.Manifest;
import dev.quorate.model.value.GroupKind;
import java.util.Set;

/** Translates the objects of one API into the model. A reader never judges. */
public interface Reader {
    /** What the objects of a kind are to an ensemble, as its file in {@code policies/apis} says. */
    enum Role {
        DECLARES,
        DEFINES,
        OPERATES,
        /** It bears on no verdict but its own, so the webhook does not watch it. */
        LINT_ONLY,
        /** It sets the size of an ensemble that it names. */
        AUTOSCALES
    }

    /** The other kinds that it looks up in the context. */
    default Set<GroupKind> consults() {
        return Set.of();
    }

    /** Whether a pod or a claim of this name may be the object's. It must tell from the cached object alone. */
    default boolean mayOwn(Manifest object, String name) {
        return (name + "-").contains(object.id().name() + "-");
    }

    /** Whether a claim may be the object's although {@link #mayOwn} does not show it. Telling may take longer. */
    default boolean mayRenameClaim(Manifest object, String name) {
        return false;
    }

    void read(Reading.Builder reading, ObjectLookup context);
}

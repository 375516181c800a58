package dev.quorate.reader.custom;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.Trees;

/**
 * A copy of an object as its operator takes it, so that spelling out a default is no change. This is for defaults that
 * are more than one fixed value, which the API's file cannot hold.
 */
public final class Defaults {
    private final Field spec;
    private Manifest filled;

    public Defaults(Field spec) {
        this.spec = spec;
        this.filled = spec.manifest();
    }

    /** Gives the field this value if it has none. */
    public Defaults orElse(Field field, Object value) {
        return field.present() ? this : set(field, value);
    }

    public Defaults set(Field field, Object value) {
        filled = filled.with(field.steps(), Trees.nodeOf(value));
        return this;
    }

    public Defaults without(Field field) {
        if (field.present()) {
            filled = filled.with(field.steps(), null);
        }
        return this;
    }

    public Field spec() {
        return filled.read().follow(spec.steps());
    }
}

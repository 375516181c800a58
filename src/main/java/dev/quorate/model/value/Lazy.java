package dev.quorate.model.value;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that few runs need, so it is worked out on first use. Two threads may both do so. */
public final class Lazy<T> {
    private final Supplier<T> work;
    private volatile @Nullable T value;

    public Lazy(Supplier<T> work) {
        this.work = work;
    }

    public T get() {
        T known = value;
        if (known == null) {
            known = work.get();
            value = known;
        }
        return known;
    }
}

package dev.quorate.source;

/** Hears how reading goes, from any thread. */
public interface Progress {
    void found(int files);

    void readOne();
}

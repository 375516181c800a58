package dev.quorate.source;

/** Hears how reading goes, from any thread. */
public interface ReadProgress {
    ReadProgress NONE = new ReadProgress() {
        @Override
        public void found(int files) {}

        @Override
        public void readOne() {}
    };

    void found(int files);

    void readOne();

    /** More runs of a chart or an overlay are due. */
    default void foundRenderings(int renderings) {}

    default void renderedOne() {}
}

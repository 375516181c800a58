package dev.quorate.manifest.parse;

/** How much input is read. Anything larger is refused before it costs time or memory. */
public final class InputLimits {
    public static final int FILE_MEBIBYTES = 64;
    public static final int FILE_BYTES = FILE_MEBIBYTES << 20;

    /** A larger file is held in memory only if {@link ObjectScanner} finds that it may hold an object. */
    public static final int UNSCANNED_BYTES = 1 << 20;

    /** Levels of mappings and lists inside each other, counting through aliases. */
    static final int NESTING = 256;

    /** Values that the aliases of one file may add; a long string counts once for every 64 characters. */
    static final int ALIASED_VALUES = 1_000_000;

    private InputLimits() {}
}

package dev.quorate.manifest;

/** Part of a source that could not be read, between two offsets, with the place and cause of the failure. */
public record UnreadablePart(SourceText source, int start, int end, int offset, String cause, Relevance relevance) {
    /** What its text and its place suggest that it would have been. */
    public enum Relevance {
        MAY_BEAR_ON_ENSEMBLE,
        /** An object of a kind that nothing reads or looks up. */
        OTHER_KIND,
        /** What looks like an object in a chart, outside its templates and CRDs. */
        NEVER_APPLIED,
        /** Another tool's settings or data. */
        NO_OBJECT
    }

    public UnreadablePart(SourceText source, int start, int end, int offset, String cause) {
        this(source, start, end, offset, cause, Relevance.MAY_BEAR_ON_ENSEMBLE);
    }

    public UnreadablePart with(Relevance other) {
        return new UnreadablePart(source, start, end, offset, cause, other);
    }

    public String text() {
        return source.text().substring(start, end);
    }

    public int line() {
        return source.position(offset).line();
    }
}

package dev.quorate.render.trace;

import dev.quorate.manifest.SourceText;

/** A place that a rendered value may come from. */
record Candidate(SourceFile file, int offset) {
    SourceText source() {
        return file.source();
    }

    boolean isChanged() {
        return file.isChangedAt(offset);
    }

    String line() {
        return source().lineAt(offset);
    }
}

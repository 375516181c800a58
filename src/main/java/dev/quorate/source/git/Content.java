package dev.quorate.source.git;

import dev.quorate.manifest.Gap;
import java.util.Optional;

/** What a checkout would write for a blob. */
sealed interface Content {
    /**
     * The bytes.
     *
     * @param idleFilter one that its attributes name and this clone lacks, so that they are as they were stored
     */
    @SuppressWarnings("ArrayRecordComponent") // It is only handed on, and never compared.
    record Bytes(byte[] bytes, Optional<String> idleFilter) implements Content {
        Bytes(byte[] bytes) {
            this(bytes, Optional.empty());
        }
    }

    record Lost(Gap gap) implements Content {}
}

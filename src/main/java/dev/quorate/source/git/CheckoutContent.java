package dev.quorate.source.git;

import dev.quorate.manifest.HiddenContent;
import java.util.Optional;

/** What a checkout would write for a blob. */
sealed interface CheckoutContent {
    /**
     * The bytes.
     *
     * @param missingFilter one that its attributes name and this clone lacks, so that they are as they were stored
     */
    @SuppressWarnings("ArrayRecordComponent") // It is only handed on, and never compared.
    record Bytes(byte[] bytes, Optional<String> missingFilter) implements CheckoutContent {}

    /** It is large and holds no object, so it was not kept. */
    record NoManifest() implements CheckoutContent {}

    record Lost(HiddenContent reason) implements CheckoutContent {}
}

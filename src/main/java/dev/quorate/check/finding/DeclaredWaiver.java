package dev.quorate.check.finding;

import dev.quorate.manifest.Manifest;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A waiver of the policy or of an object, as reports list it.
 *
 * @param object the one that it is an annotation on
 * @param changes the names of those that it is for; empty if it is for any
 * @param remark a sentence that says why it is not active
 */
public record DeclaredWaiver(
        Finding.Place place,
        Optional<Manifest> object,
        List<String> rules,
        List<String> changes,
        String reason,
        Optional<LocalDate> until,
        Status status,
        String remark) {
    public enum Status {
        /** Also where the run cannot tell whether it is still needed. */
        ACTIVE,
        EXPIRED,
        UNMATCHED,
        /** The baseline already has the change that it names. */
        LANDED,
        INVALID;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}

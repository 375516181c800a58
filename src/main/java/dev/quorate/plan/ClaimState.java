package dev.quorate.plan;

import java.util.Optional;
import dev.quorate.model.Quantity;
/**
 * A member's claim.
 *
 * @param capacity zero until it is bound to a volume
 * @param restored whether a user vouches that it holds the member's data, whatever its UID
 */
public record ClaimState(
        String uid,
        boolean terminating,
        Quantity requested,
        Quantity capacity,
        Optional<String> storageClass,
        boolean restored) {
    boolean isBound() {
        return !capacity.isZero();
    }
}

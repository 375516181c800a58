package dev.quorate.cluster.state;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What one pass has seen of the StatefulSet that is adopted.
 *
 * @param pods by name, retired ones too
 * @param blockedPods those that the StatefulSet lacks and never makes, since it stops at a lower name that is taken
 * @param unkeptServices the clients' Services that are missing, or that would go with the old manifests
 * @param offer only before the adoption begins
 */
public record Predecessor(
        Presence statefulSet,
        Map<String, OldPod> pods,
        List<String> blockedPods,
        List<String> unkeptServices,
        Optional<Offer> offer) {
    public static final Predecessor NONE =
            new Predecessor(Presence.GONE, Map.of(), List.of(), List.of(), Optional.empty());

    public enum Presence {
        GONE,
        CONSENTING,
        WITHOUT_CONSENT
    }

    /** How a retired pod keeps the StatefulSet from making another of its name. */
    public enum Hold {
        /** It is not retired. */
        NONE,
        /** It stays even if it is deleted. */
        PINNED,
        LOOSE
    }

    /** A retired one counts as terminating, and is {@code stopped} once none of its containers can run again. */
    public record OldPod(PodState state, Hold hold, boolean stopped, boolean deleted) {}

    /** Whether the adoption can begin. */
    public sealed interface Offer {
        record Open(Adoption adoption, int firstNumber) implements Offer {}

        record Refused(String reason) implements Offer {}
    }

    public static Predecessor offering(Offer offer) {
        return new Predecessor(Presence.GONE, Map.of(), List.of(), List.of(), Optional.of(offer));
    }

    public boolean exists() {
        return statefulSet != Presence.GONE;
    }

    public Optional<OldPod> pod(String name) {
        return Optional.ofNullable(pods.get(name));
    }
}

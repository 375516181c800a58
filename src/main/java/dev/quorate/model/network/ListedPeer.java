package dev.quorate.model.network;

import java.util.List;
import java.util.Optional;

/**
 * One of an object's own pods, as the engine's list of members has it.
 *
 * @param ports those on which its peers call it; empty if the list does not say
 * @param tls absent if the list does not say
 */
public record ListedPeer(
        String pod, String host, Route route, List<Integer> ports, Optional<Boolean> tls, boolean votes) {
    public enum Route {
        /** The host is the pod's name under its governing Service. */
        THROUGH_SERVICE,
        /** It looks like that, with a Service or a namespace that the pod does not have. */
        STRAY,
        OTHER
    }
}

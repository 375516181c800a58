package dev.quorate.model.network;

import java.util.List;
import java.util.Optional;

/**
 * How the members reach one another, as far as that is in view.
 *
 * @param service absent if it is out of view, or if the members do without it
 */
public record PeerNetwork(List<ListedPeer> listed, Optional<PeerService> service, Isolation isolation) {
    public static final PeerNetwork UNKNOWN = new PeerNetwork(List.of(), Optional.empty(), Isolation.NONE);

    /** Of pods whose addresses are an operator's business. */
    public static PeerNetwork under(Isolation isolation) {
        return new PeerNetwork(List.of(), Optional.empty(), isolation);
    }
}

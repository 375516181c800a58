package dev.quorate.model.network;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * How the members reach one another, as far as that is in view.
 *
 * @param hosts every address in the engine's list of members, in its shortest form
 * @param service absent if it is out of view, or if the members do without it
 */
public record PeerNetwork(
        Set<String> hosts,
        List<ListedPeer> listed,
        Optional<PeerService> service,
        Isolation isolation,
        Optional<PeerTrust> trust) {
    public static final PeerNetwork UNKNOWN =
            new PeerNetwork(Set.of(), List.of(), Optional.empty(), Isolation.NONE, Optional.empty());

    /** Of pods whose addresses are an operator's business. */
    public static PeerNetwork under(Isolation isolation) {
        return new PeerNetwork(Set.of(), List.of(), Optional.empty(), isolation, Optional.empty());
    }

    /** Of pods of which only the list of members is read. */
    public static PeerNetwork among(Set<String> hosts, List<ListedPeer> listed) {
        return new PeerNetwork(hosts, listed, Optional.empty(), Isolation.NONE, Optional.empty());
    }

    public PeerNetwork trusting(Optional<PeerTrust> other) {
        return new PeerNetwork(hosts, listed, service, isolation, other);
    }
}

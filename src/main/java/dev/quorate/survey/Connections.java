package dev.quorate.survey;

import dev.quorate.cluster.spec.AdoptionSource.SecretKey;
import dev.quorate.cluster.spec.Transport;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * How clients and peers connect to the old members, as their settings say.
 *
 * @param settings those that are left for {@code spec.config}
 */
record Connections(
        Transport transport,
        Set<Integer> clientPorts,
        List<Integer> peerPorts,
        TlsFiles clientFiles,
        TlsFiles peerFiles,
        Optional<SecretKey> password,
        Optional<SecretKey> tokenKey,
        Map<String, String> settings) {
    /** Paths in the container, each empty if it is not given. */
    record TlsFiles(String certificate, String trusted) {}
}

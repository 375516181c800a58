package dev.quorate.cluster.driver.zookeeper;

import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.spec.Transport;
import dev.quorate.cluster.state.Adoption;
import dev.quorate.cluster.state.MemberRecord;
import java.util.Optional;

/**
 * A member as ZooKeeper knows it.
 *
 * @param clientPort with TLS if the cluster has it
 * @param plainAddress where it serves without TLS. Every server must have one
 */
record ZooKeeperServer(long id, String host, int quorumPort, int electionPort, int clientPort, String plainAddress) {
    static final int CLIENT_PORT = 2181;
    static final int QUORUM_PORT = 2888;
    static final int ELECTION_PORT = 3888;
    private static final int LOOPBACK_PORT = 2182;

    /** An old member's id is 0 until it is known, and only its own entry says where it serves without TLS. */
    static ZooKeeperServer of(ClusterNames names, String member) {
        long id = names.isOld(member)
                ? Optional.ofNullable(names.adoption())
                        .flatMap(it -> it.member(member))
                        .map(Adoption.OldMember::id)
                        .orElse(0L)
                : 1L
                        + MemberRecord.numberOf(names.name(), member)
                                .orElseThrow(() ->
                                        new IllegalArgumentException(member + " is no member of " + names.name()));
        Transport transport = names.transport();
        String plain = (takesPlainClients(transport) ? "0.0.0.0:" : "127.0.0.1:") + plainPort(transport);
        return new ZooKeeperServer(id, names.host(member), QUORUM_PORT, ELECTION_PORT, clientPort(transport), plain);
    }

    static int clientPort(Transport transport) {
        return transport.clients().isCertified() && transport.securePort() != 0 ? transport.securePort() : CLIENT_PORT;
    }

    static int plainPort(Transport transport) {
        return takesPlainClients(transport) || clientPort(transport) == LOOPBACK_PORT ? CLIENT_PORT : LOOPBACK_PORT;
    }

    private static boolean takesPlainClients(Transport transport) {
        return !transport.clients().isCertified() || transport.plainToo();
    }

    /** The name that the member with this id would have. */
    static String memberWith(ClusterNames names, long id) {
        return names.name() + "-" + (id - 1);
    }

    /** Its entry in the membership. */
    String line() {
        return "server." + id + "=" + host + ":" + quorumPort + ":" + electionPort + ":participant;" + plainAddress;
    }
}

package dev.quorate.cluster.driver.zookeeper;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.cluster.driver.ClusterConnection;
import dev.quorate.cluster.driver.zkwire.ClientSettings;
import java.io.IOException;
import java.util.List;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.admin.ZooKeeperAdmin;

/** A short session with one member. Each call ends within the time limit, and none is sent twice. */
final class ZooKeeperSession implements AutoCloseable {
    /** How long a session outlives a connection that broke. */
    private static final int EXPIRY_MILLIS = 6000;

    private static final int ANY_VERSION = -1;

    private final ZooKeeperAdmin client;

    ZooKeeperSession(ClusterConnection connection, String member, ZooKeeperServer server) throws IOException {
        client = new ZooKeeperAdmin(
                ClusterConnection.withPort(connection.addressOf(member), server.clientPort()),
                EXPIRY_MILLIS,
                event -> {},
                new ClientSettings(connection.clientTls(), ZooKeeperDriver.CALL_LIMIT));
    }

    /**
     * Reads after a transaction that changes nothing. Unlike {@code sync}, that needs a quorum's consent, and the
     * member answers only once it has applied all that came before.
     */
    DynamicConfig currentMembership() throws IOException, KeeperException, InterruptedException {
        client.multi(List.of(Op.check(ZooDefs.CONFIG_NODE, ANY_VERSION)));
        byte[] data = client.getConfig(false, null);
        return DynamicConfig.parse(data == null ? "" : new String(data, UTF_8));
    }

    /** A session's id begins with the last byte of its server's. */
    boolean isWith(long serverId) {
        return (byte) (client.getSessionId() >> 56) == (byte) serverId;
    }

    /** The client, as the super user. */
    ZooKeeperAdmin administrator(String password) {
        client.addAuthInfo("digest", ("super:" + password).getBytes(UTF_8));
        return client;
    }

    @Override
    public void close() {
        try {
            client.close();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}

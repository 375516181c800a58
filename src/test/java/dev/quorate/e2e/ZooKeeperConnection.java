package dev.quorate.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Watcher.Event.KeeperState;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.client.ZKClientConfig;

/** One session of ZooKeeper's own client, kept to the calls that ClickHouse Keeper has too. Each key is a node under the root. */
final class ZooKeeperConnection implements Connection {
    private static final Pattern SERVER = Pattern.compile("(?m)^server\\.\\d+=([^:]+):\\d+(?::\\d+:|;)(\\w+)");
    private static final int SESSION_MILLIS = 10_000;

    static final String KEEPER_CONFIG = "/keeper/config";

    private final ZooKeeper session;
    private final String configNode;
    private volatile boolean disconnected;

    ZooKeeperConnection(String address, String configNode, Optional<Path> secret, Duration timeout) throws IOException {
        this.configNode = configNode;

        var config = new ZKClientConfig();
        config.setProperty("zookeeper.sasl.client", "false");
        config.setProperty("zookeeper.request.timeout", Long.toString(timeout.toMillis()));
        secret.ifPresent(folder -> {
            config.setProperty("zookeeper.client.secure", "true");
            config.setProperty("zookeeper.clientCnxnSocket", "org.apache.zookeeper.ClientCnxnSocketNetty");
            Connection.file(secret, CERTIFICATE)
                    .ifPresent(file -> config.setProperty("zookeeper.ssl.keyStore.location", file.toString()));
            config.setProperty(
                    "zookeeper.ssl.trustStore.location",
                    folder.resolve(AUTHORITY).toString());
            config.setProperty("zookeeper.ssl.trustStore.type", "PEM");
        });
        session = new ZooKeeper(
                address, SESSION_MILLIS, event -> disconnected = event.getState() == KeeperState.Disconnected, config);
    }

    @Override
    public void write(String key) throws IOException, InterruptedException {
        if (disconnected) {
            throw new IOException("the connection was lost");
        }
        try {
            session.create("/" + key, new byte[0], ZooDefs.Ids.OPEN_ACL_UNSAFE, CreateMode.PERSISTENT);
        } catch (KeeperException e) {
            throw new IOException(e);
        }
    }

    @Override
    public Set<String> keys() throws IOException, InterruptedException {
        try {
            session.sync("/");
            return Set.copyOf(session.getChildren("/", false));
        } catch (KeeperException e) {
            throw new IOException(e);
        }
    }

    @Override
    public Map<String, String> contents() throws IOException, InterruptedException {
        Map<String, String> contents = new HashMap<>();
        try {
            for (String key : keys()) {
                contents.put(key, String.valueOf(session.exists("/" + key, false)));
            }
        } catch (KeeperException e) {
            throw new IOException(e);
        }
        return contents;
    }

    @Override
    public Set<String> members() throws IOException, InterruptedException {
        try {
            return SERVER.matcher(new String(session.getData(configNode, false, null), UTF_8))
                    .results()
                    .map(server ->
                            Connection.member(server.group(1), server.group(2).equals("participant")))
                    .collect(Collectors.toSet());
        } catch (KeeperException e) {
            throw new IOException(e);
        }
    }

    /** After a lost connection the library pauses for a second or two, even to close. That is no stall of the database's. */
    @Override
    public void close() {
        Thread closing = new Thread(() -> {
            try {
                session.close();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
        closing.setDaemon(true);
        closing.start();
    }
}

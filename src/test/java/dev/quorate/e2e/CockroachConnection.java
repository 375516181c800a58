package dev.quorate.e2e;

import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.apache.zookeeper.common.X509Util;
import org.postgresql.Driver;
import org.postgresql.ssl.WrappedFactory;

/** One SQL session as root. Each key is a row. */
final class CockroachConnection implements Connection {
    static final int PORT = 26257;
    private static final String NO_SUCH_TABLE = "42P01";
    private static final String NO_SUCH_VARIABLE = "42704";
    private static final int SCHEMA_CHANGE_MILLIS = 10_000;

    /** The driver makes this by name. It reads the Secret as it is, with no conversion of the key. */
    public static final class SecretSockets extends WrappedFactory {
        public SecretSockets(Properties properties) throws IOException, GeneralSecurityException {
            String secret = properties.getProperty("sslfactoryarg");
            var keys = KeyManagerFactory.getInstance("PKIX");
            keys.init(X509Util.loadKeyStore(secret + "/tls-combined.pem", "", "PEM"), new char[0]);
            var trust = TrustManagerFactory.getInstance("PKIX");
            trust.init(X509Util.loadTrustStore(secret + "/ca.crt", "", "PEM"));
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
            factory = context.getSocketFactory();
        }
    }

    private final java.sql.Connection session;
    private final int timeoutMillis;

    CockroachConnection(String host, int port, Optional<Path> secret, Duration timeout) throws IOException {
        timeoutMillis = Math.toIntExact(timeout.toMillis());
        String seconds = Long.toString(timeout.plusMillis(999).toSeconds());
        var properties = new Properties();
        properties.setProperty("user", "root");
        properties.setProperty("preferQueryMode", "simple");
        properties.setProperty("connectTimeout", seconds);
        properties.setProperty("socketTimeout", seconds);
        properties.setProperty("sslmode", secret.isPresent() ? "verify-full" : "disable");
        secret.ifPresent(folder -> {
            properties.setProperty("sslfactory", SecretSockets.class.getName());
            properties.setProperty("sslfactoryarg", folder.toString());
        });
        try {
            session = new Driver().connect("jdbc:postgresql://%s:%d/defaultdb".formatted(host, port), properties);
        } catch (SQLException e) {
            throw new IOException(e);
        }
    }

    @Override
    public void write(String key) throws IOException {
        String upsert = "UPSERT INTO writes (k, v) VALUES ('%1$s', '%1$s')".formatted(key);
        try {
            if (!executeUnless(NO_SUCH_TABLE, upsert)) {
                execute("CREATE TABLE IF NOT EXISTS writes (k STRING PRIMARY KEY, v STRING)", SCHEMA_CHANGE_MILLIS);
                execute(upsert, timeoutMillis);
            }
        } catch (SQLException e) {
            throw new IOException(e);
        }
    }

    @Override
    public Set<String> keys() throws IOException {
        try {
            return pairs("SELECT k, v FROM writes").keySet();
        } catch (SQLException e) {
            throw new IOException(e);
        }
    }

    /** A node that is still decommissioning counts as a non-voter. One without an address of its own is named by id. */
    @Override
    public Set<String> members() throws IOException {
        try {
            executeUnless(NO_SUCH_VARIABLE, "SET allow_unsafe_internals = on");
            Map<String, String> addresses = pairs("SELECT node_id, address FROM crdb_internal.gossip_nodes");
            Set<String> members = new HashSet<>();
            pairs("SELECT node_id, membership FROM crdb_internal.kv_node_liveness")
                    .forEach((id, membership) -> {
                        String host = addresses.getOrDefault(id, "n" + id).replaceFirst(":\\d+$", "");
                        boolean votes = membership.equals("active");
                        if (!membership.equals("decommissioned") && !members.add(Connection.member(host, votes))) {
                            members.add(Connection.member("n" + id, votes));
                        }
                    });
            return members;
        } catch (SQLException e) {
            throw new IOException(e);
        }
    }

    @Override
    public void close() {
        try {
            session.close();
        } catch (SQLException e) {
            // It is of no more use either way.
        }
    }

    /** Returns false if the statement failed with this SQLSTATE. */
    private boolean executeUnless(String state, String sql) throws SQLException {
        try {
            execute(sql, timeoutMillis);
            return true;
        } catch (SQLException e) {
            if (state.equals(e.getSQLState())) {
                return false;
            }
            throw e;
        }
    }

    private void execute(String sql, int millis) throws SQLException {
        session.setNetworkTimeout(Runnable::run, millis);
        try (Statement statement = session.createStatement()) {
            statement.execute(sql);
        }
    }

    private Map<String, String> pairs(String sql) throws SQLException {
        try (Statement statement = session.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            Map<String, String> pairs = new HashMap<>();
            while (rows.next()) {
                pairs.put(rows.getString(1), rows.getString(2));
            }
            return pairs;
        }
    }
}

package dev.quorate.cluster.driver.cockroach;

import dev.quorate.cluster.driver.ClusterConnection;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import javax.net.ssl.SSLContext;
import org.postgresql.ssl.WrappedFactory;

/** A short session with one node, as root, in the one database that nobody can drop. */
final class SqlSession implements AutoCloseable {
    /** The driver takes a TLS context only from a class that it builds by name, on the thread that connects. */
    private static final ThreadLocal<SSLContext> HANDED_OVER = new ThreadLocal<>();

    private final Connection jdbc;

    public static final class HandedOver extends WrappedFactory {
        public HandedOver() {
            factory = Objects.requireNonNull(HANDED_OVER.get(), "no TLS context on this thread")
                    .getSocketFactory();
        }
    }

    SqlSession(ClusterConnection connection, String member, int port, Duration limit) throws SQLException {
        if (connection.names().tls() && connection.tls().isEmpty()) {
            throw new SQLException("there is no certificate to call it with");
        }
        String seconds = String.valueOf(limit.toSeconds());
        Properties settings = new Properties();
        settings.put("user", "root");
        settings.put("ApplicationName", "quorate");
        settings.put("preferQueryMode", "simple");
        settings.put("gssEncMode", "disable");
        settings.put("connectTimeout", seconds);
        settings.put("socketTimeout", seconds);
        settings.put("sslmode", connection.names().tls() ? "require" : "disable");
        settings.put("sslfactory", HandedOver.class.getName());
        connection.tls().ifPresent(HANDED_OVER::set);
        try {
            jdbc = Objects.requireNonNull(new org.postgresql.Driver()
                    .connect(
                            "jdbc:postgresql://" + ClusterConnection.withPort(connection.addressOf(member), port)
                                    + "/system",
                            settings));
        } finally {
            HANDED_OVER.remove();
        }
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = jdbc.createStatement()) {
            statement.execute(sql);
        }
    }

    /** The named columns of each row. A null is an empty text. */
    List<List<String>> select(String table, String... columns) throws SQLException {
        try (Statement statement = jdbc.createStatement();
                ResultSet result = statement.executeQuery("SELECT " + String.join(", ", columns) + " FROM " + table)) {
            List<List<String>> rows = new ArrayList<>();
            while (result.next()) {
                List<String> row = new ArrayList<>();
                for (String column : columns) {
                    row.add(Objects.requireNonNullElse(result.getString(column), ""));
                }
                rows.add(row);
            }
            return rows;
        }
    }

    String value(String query) throws SQLException {
        try (Statement statement = jdbc.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            if (!result.next()) {
                throw new SQLException("it gives no row for " + query);
            }
            return Objects.requireNonNullElse(result.getString(1), "");
        }
    }

    @Override
    public void close() throws SQLException {
        jdbc.close();
    }
}

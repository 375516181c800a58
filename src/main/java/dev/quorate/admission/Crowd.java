package dev.quorate.admission;

import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import org.eclipse.jetty.io.Connection;

/** Bounds the connections. A new one always gets in, since those who never finish must not keep the API server out. */
final class Crowd implements Connection.Listener {
    static final int MOST_CONNECTIONS = 1_024;

    private final Set<Connection> oldestFirst = new LinkedHashSet<>();

    @Override
    public void onOpened(Connection connection) {
        makeRoomFor(connection).ifPresent(leaver -> leaver.getEndPoint().close());
    }

    /** The oldest that never had an answer goes, or else the oldest. The newest have yet to get theirs. */
    private synchronized Optional<Connection> makeRoomFor(Connection newcomer) {
        Optional<Connection> leaver = oldestFirst.size() < MOST_CONNECTIONS
                ? Optional.empty()
                : oldestFirst.stream()
                        .limit(MOST_CONNECTIONS * 3 / 4)
                        .filter(it -> it.getMessagesOut() == 0)
                        .findFirst()
                        .or(() -> oldestFirst.stream().findFirst());
        leaver.ifPresent(oldestFirst::remove);
        oldestFirst.add(newcomer);
        return leaver;
    }

    @Override
    public synchronized void onClosed(Connection connection) {
        oldestFirst.remove(connection);
    }
}

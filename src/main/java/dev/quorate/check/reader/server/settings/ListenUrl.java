package dev.quorate.check.reader.server.settings;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One URL of a list such as {@code --listen-peer-urls}. */
public record ListenUrl(boolean tls, String host, int port) {
    private static final Pattern URL = Pattern.compile("(?i)(https?)://(\\[[^]]*+]|[^:/\\s]*+):(\\d{1,5})");
    private static final Pattern ADDRESS = Pattern.compile("\\[.*]|[\\d.]++|localhost");

    /** Nothing if one is malformed. Those of Unix sockets are left out. */
    public static Optional<List<ListenUrl>> allIn(String list) {
        List<ListenUrl> urls = new ArrayList<>();
        for (String item : list.split(",", -1)) {
            Matcher url = URL.matcher(item.strip());
            if (url.matches()) {
                urls.add(new ListenUrl(
                        url.group(1).equalsIgnoreCase("https"), url.group(2), Integer.parseInt(url.group(3))));
            } else if (!item.strip().startsWith("unix")) {
                return Optional.empty();
            }
        }
        return Optional.of(urls);
    }

    /** Only an address can be bound, and no name. */
    public boolean isBindable() {
        return ADDRESS.matcher(host).matches();
    }

    /** Whether the two cannot both be bound. */
    public boolean overlaps(ListenUrl other) {
        return port == other.port
                && port != 0
                && (host.equals(other.host) || host.equals("0.0.0.0") || other.host.equals("0.0.0.0"));
    }
}

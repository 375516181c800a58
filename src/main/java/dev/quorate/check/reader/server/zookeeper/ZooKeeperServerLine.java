package dev.quorate.check.reader.server.zookeeper;

import dev.quorate.check.reader.server.settings.ListenUrl;
import dev.quorate.model.value.PortNumbers;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The value of a key {@code server.N}.
 *
 * @param client the address for clients that follows the semicolon, as a host and a port
 */
record ZooKeeperServerLine(int quorumPort, int electionPort, Optional<ListenUrl> client) {
    private static final String HOST = "\\[[^]]*+]|[^:;|\\[]*+";
    private static final Pattern LINE =
            Pattern.compile("(?:%1$s):(\\d{1,5}):(\\d{1,5})(?i::observer|:participant)?:?(?:;(?:(%1$s):)?(\\d{1,5})?)?"
                    .formatted(HOST));

    /** Nothing if ZooKeeper cannot parse it either. Of several addresses, only the last is read. */
    static Optional<ZooKeeperServerLine> parse(String value) {
        Matcher line = LINE.matcher(value.substring(value.lastIndexOf('|') + 1));
        if (!line.matches()) {
            return Optional.empty();
        }
        Optional<ListenUrl> client = Optional.ofNullable(line.group(4))
                .flatMap(PortNumbers::parse)
                .map(port -> new ListenUrl(false, Objects.requireNonNullElse(line.group(3), "0.0.0.0"), port));
        return PortNumbers.parse(line.group(1))
                .flatMap(quorum -> PortNumbers.parse(line.group(2))
                        .map(election -> new ZooKeeperServerLine(quorum, election, client)));
    }
}

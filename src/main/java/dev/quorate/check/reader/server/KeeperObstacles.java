package dev.quorate.check.reader.server;

import dev.quorate.check.reader.pod.EngineContainer;
import dev.quorate.check.reader.pod.ResolvedContainer;
import dev.quorate.check.reader.pod.VolumeMount;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.model.server.StartObstacle;
import dev.quorate.model.value.Regexes;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** What ClickHouse Keeper checks of its configuration before it starts. It ignores an element that it does not know. */
final class KeeperObstacles {
    private static final Pattern SERVER = Pattern.compile("(?s)<server>(.*?)</server>");
    private static final Pattern ID = Pattern.compile("<id>\\s*(\\d+)\\s*<");
    private static final List<String> NUMBERS = List.of(
            "tcp_port",
            "tcp_port_secure",
            "operation_timeout_ms",
            "session_timeout_ms",
            "min_session_timeout_ms",
            "heart_beat_interval_ms",
            "election_timeout_lower_bound_ms",
            "election_timeout_upper_bound_ms",
            "snapshot_distance",
            "snapshots_to_keep",
            "reserved_log_items");

    private KeeperObstacles() {}

    /** Only files that the server reads as they are mounted count, since a script may fill in any other. */
    static List<StartObstacle> of(EngineContainer server) {
        List<StartObstacle> found = new ArrayList<>();
        ResolvedContainer container = server.container();
        container.mountedTexts().forEach((path, text) -> {
            if (server.startInView()
                    && Regexes.matches(
                            path,
                            "/etc/clickhouse-(keeper|server)/((keeper_)?config\\.xml|(keeper_config|config|conf)\\.d/[^/]+\\.xml)")
                    && !text.contains("${")
                    && !text.contains("{{")) {
                Field mount = VolumeMount.holding(path, container.mounts())
                        .orElseThrow()
                        .field();
                cause(text)
                        .ifPresent(cause -> found.add(new StartObstacle(
                                mount,
                                "%s exits at its start, because %.200s %s."
                                        .formatted(server.engine().title(), PosixPaths.name(path), cause),
                                "Correct the file.",
                                true)));
            }
        });
        return found;
    }

    private static Optional<String> cause(String file) {
        String text = file.replaceAll("(?s)<!--.*?-->", "");
        List<String> ids = SERVER.matcher(text.substring(Math.max(0, text.indexOf("<raft_configuration"))))
                .results()
                .flatMap(it -> ID.matcher(it.group(1)).results())
                .map(it -> it.group(1))
                .toList();
        return brokenLine(file)
                .map("is no XML at line %d"::formatted)
                .or(() -> NUMBERS.stream()
                        .filter(name -> Pattern.compile("<%1$s>\\s*+\\d++[^\\d\\s<]".formatted(name))
                                .matcher(text)
                                .find())
                        .findFirst()
                        .map("has a unit in %s, which is a plain number"::formatted))
                .or(() -> Optional.of("gives two servers one id")
                        .filter(it -> Set.copyOf(ids).size() < ids.size()));
    }

    private static Optional<Integer> brokenLine(String text) {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
        try {
            XMLStreamReader reader = factory.createXMLStreamReader(new StringReader(text.strip()));
            while (reader.hasNext()) {
                reader.next();
            }
            return Optional.empty();
        } catch (XMLStreamException e) {
            return Optional.ofNullable(e.getLocation())
                    .map(it -> it.getLineNumber())
                    .filter(it -> !text.isBlank() && !text.contains("<!DOCTYPE"));
        }
    }
}

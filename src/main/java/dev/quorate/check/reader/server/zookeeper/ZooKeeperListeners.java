package dev.quorate.check.reader.server.zookeeper;

import dev.quorate.check.reader.server.settings.ListenUrl;
import dev.quorate.manifest.Field;
import dev.quorate.model.server.Listener;
import dev.quorate.model.server.Listeners;
import dev.quorate.model.value.PortNumbers;
import dev.quorate.model.value.Regexes;
import dev.quorate.model.value.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Where ZooKeeper listens for clients and probes, and the commands that it answers there. */
final class ZooKeeperListeners {
    private static final String ALLOWED = "4lw.commands.whitelist";
    private static final Version ONLY_SRVR = new Version(3, 5, 3);

    /** Not {@code srvr}, which is always allowed, nor {@code isro}, which a read-only server allows. */
    private static final List<String> WORDS = List.of("ruok", "stat", "mntr", "conf", "cons", "envi", "wchs");

    private ZooKeeperListeners() {}

    /**
     * Reads them.
     *
     * @param alone whether the pod has no other container that may listen
     */
    static Listeners of(ZooKeeperConfig config, Optional<Version> release, boolean alone) {
        List<Listener> known = new ArrayList<>();
        List<ZooKeeperServerLine> servers = config.servers();
        List<ListenUrl> listed =
                servers.stream().flatMap(it -> it.client().stream()).toList();
        if (!listed.isEmpty()) {
            String key = config.firstServerKey();
            known.add(new Listener(
                    Listener.Role.CLIENT,
                    listed.get(0).port(),
                    Listener.Reach.of(listed.get(0).host()),
                    Listener.Security.PLAIN,
                    "",
                    false,
                    config.fieldOf(key)));
        } else {
            at(config, "clientPort", "", "clientPortAddress", Listener.Security.PLAIN, "")
                    .ifPresent(known::add);
        }
        at(config, "secureClientPort", "", "secureClientPortAddress", Listener.Security.TLS, "")
                .ifPresent(known::add);
        if (config.valueOr("admin.enableServer", "true")
                        .filter(it -> !it.equals("false"))
                        .isPresent()
                && !config.isSetElsewhere("admin.")
                && release.filter(it -> !it.isBefore(ONLY_SRVR)).isPresent()) {
            at(
                            config,
                            "admin.serverPort",
                            "8080",
                            "admin.serverAddress",
                            Listener.Security.PLAIN,
                            config.isGiven("admin.commandURL") ? ".*" : "/commands.*")
                    .ifPresent(known::add);
        }
        if (config.value("metricsProvider.className")
                .filter(it -> it.contains("Prometheus"))
                .isPresent()) {
            at(
                            config,
                            "metricsProvider.httpPort",
                            "7000",
                            "metricsProvider.httpHost",
                            Listener.Security.PLAIN,
                            "/metrics")
                    .ifPresent(known::add);
        }
        boolean exhaustive = alone
                && config.areComplete()
                && release.isPresent()
                && !config.isGiven("dynamicConfigFile")
                && !config.isSetElsewhere("admin.")
                && !config.hasAgent()
                && listed.stream().map(ListenUrl::port).distinct().count() <= 1
                && config.keys().stream()
                        .allMatch(key -> config.value(key).isPresent()
                                && !Regexes.matches(key, "admin\\.(forceHttps|portUnification)|observerMasterPort"));
        servers.stream().findFirst().ifPresent(server -> {
            Field field = config.fieldOf(config.firstServerKey());
            known.add(forPeers(Listener.Role.LEADER, server.quorumPort(), field));
            known.add(forPeers(Listener.Role.OTHER, server.electionPort(), field));
            // It may be the quorum port, since no member leads and follows at once.
            config.value("observerMasterPort")
                    .flatMap(PortNumbers::parse)
                    .filter(port -> port > 0 && port != server.quorumPort())
                    .ifPresent(port ->
                            known.add(forPeers(Listener.Role.FOLLOWER, port, config.fieldOf("observerMasterPort"))));
        });
        return new Listeners(known, exhaustive, Set.of(), refusedWords(config, release));
    }

    private static Optional<Listener> at(
            ZooKeeperConfig config,
            String port,
            String fallback,
            String address,
            Listener.Security security,
            String paths) {
        return config.valueOr(port, fallback)
                .flatMap(PortNumbers::parse)
                .filter(it -> it > 0)
                .map(number -> new Listener(
                        paths.isEmpty() ? Listener.Role.CLIENT : Listener.Role.MONITORING,
                        number,
                        Listener.Reach.of(config.value(address).orElse("")),
                        security,
                        paths,
                        !config.isGiven(port),
                        config.fieldOf(port)));
    }

    private static Set<String> refusedWords(ZooKeeperConfig config, Optional<Version> release) {
        Optional<List<String>> allowed = config.valueOr(ALLOWED, "")
                .filter(it -> !config.isSetElsewhere("4lw")
                        && (config.isGiven(ALLOWED)
                                || release.filter(known -> !known.isBefore(ONLY_SRVR))
                                        .isPresent()))
                .map(it -> List.of(Regexes.of("\\s*,\\s*").split(it, -1)))
                .filter(it -> !it.contains("*"));
        return WORDS.stream()
                .filter(word -> allowed.filter(it -> !it.contains(word)).isPresent())
                .collect(Collectors.toSet());
    }

    private static Listener forPeers(Listener.Role role, int port, Field field) {
        return new Listener(role, port, Listener.Reach.ALL, Listener.Security.PLAIN, "", false, field);
    }
}

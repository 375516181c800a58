package dev.quorate.check.reader.server.zookeeper;

import dev.quorate.check.reader.server.settings.StartFailures;
import dev.quorate.check.reader.shell.ShellVariables;
import dev.quorate.model.profile.FlagTable;
import dev.quorate.model.server.Listener;
import dev.quorate.model.server.Listeners;
import dev.quorate.model.value.Regexes;
import dev.quorate.model.value.Version;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What ZooKeeper checks of its zoo.cfg before it starts, and the values with which it starts and cannot serve. */
record ZooKeeperObstacles(
        ZooKeeperConfig config, Optional<Version> release, Listeners listeners, StartFailures failures) {
    private static final Version DYNAMIC = Version.ofSeries(3, 5);

    /** In milliseconds. A JVM pauses for longer. */
    private static final int SHORTEST_LIMIT = 200;

    private static final String OWN_CLASSES = "(?!org\\.apache\\.zookeeper\\.).*\\..*|org\\.apache\\.zookeeper\\.";

    void check() {
        FlagTable table = FlagTable.named("zookeeper");
        config.keys().forEach(key -> table.typeIn(release, key).ifPresent(type -> checkType(key, type)));
        checkChoices();
        checkTimeouts();
        checkServers();
        checkClientPorts();
        checkSecurity();
        checkReconfiguration();
    }

    private boolean isSince(Version first) {
        return release.filter(it -> !it.isBefore(first)).isPresent();
    }

    private boolean isOn(String key) {
        return config.value(key).filter("true"::equalsIgnoreCase).isPresent();
    }

    private boolean isOff(String key) {
        return config.valueOr(key, "false").filter("false"::equalsIgnoreCase).isPresent();
    }

    private void checkType(String key, FlagTable.Type type) {
        config.value(key).ifPresent(value -> {
            if (type == FlagTable.Type.BOOLEAN && !Regexes.matches(value, "(?i)true|false")) {
                failures.expect(key, "true or false");
            } else if (type == FlagTable.Type.INTEGER
                    && !(Regexes.matches(value, "[+-]?\\d{1,18}")
                            && (key.startsWith("jvm.") || Long.parseLong(value) == (int) Long.parseLong(value)))) {
                failures.expect(key, "a whole number of 32 bits, with no unit and no comment after it");
            }
        });
    }

    private void checkChoices() {
        // The parser of the file passes it on as a system property, and the election parses that.
        checkType("cnxTimeout", FlagTable.Type.INTEGER);
        failures.expectMatch("peerType", "(?i)observer|participant", "observer or participant");
        if (isSince(Version.ofSeries(3, 6))) {
            failures.expectMatch("electionAlg", "3|.*\\D.*", "3");
            failures.expectMatch(
                    "metricsProvider.className",
                    OWN_CLASSES + "metrics\\.(prometheus\\.Prometheus|impl\\.(Default|Null))MetricsProvider",
                    "a class that ZooKeeper has");
        }
        if (isOn("sessionRequireClientSASLAuth") && config.lacksLoginFile()) {
            failures.cripple(
                    "sessionRequireClientSASLAuth",
                    "turns away every client that has not logged in, and the JVM is given no JAAS file for that",
                    "Set -Djava.security.auth.login.config in its options.",
                    true);
        }
        failures.expectMatch(
                "serverCnxnFactory",
                OWN_CLASSES + "server\\.(NIO|Netty)ServerCnxnFactory",
                "a class that ZooKeeper has");
        if (config.lacks("dataDir")) {
            failures.exit("dataDir", "its configuration has no dataDir", "Set it to a directory on the claim.");
        }
        config.keys().stream()
                .filter(key -> Regexes.matches(key, "(group|weight)(?!\\.\\d+$).*"))
                .forEach(key -> failures.exit(
                        key,
                        "it takes %s for a group or a weight of servers".formatted(config.spelling(key)),
                        "Remove the line."));
    }

    private void checkTimeouts() {
        Optional<Long> tick = config.number("tickTime", "3000");
        if (tick.filter(it -> it <= 0).isPresent()) {
            failures.expect("tickTime", "above 0");
            return;
        }
        for (String limit : config.serversByKey().size() > 1 ? List.of("initLimit", "syncLimit") : List.<String>of()) {
            Optional<Long> ticks = config.number(limit, "0");
            if (ticks.filter(it -> it <= 0).isPresent()) {
                failures.exit(
                        limit,
                        config.isGiven(limit)
                                ? config.spelling(limit) + " is not above 0"
                                : "its configuration lists servers and has no " + limit,
                        "Set it to a number of ticks, such as 10.");
            } else if (tick.isPresent() && ticks.isPresent() && tick.get() * ticks.get() < SHORTEST_LIMIT) {
                failures.cripple(
                        "tickTime",
                        "counts milliseconds, so the leader drops a follower after %d ms"
                                .formatted(tick.get() * ticks.get()),
                        "Set it to 2000 or so.",
                        tick.get() * ticks.get() < SHORTEST_LIMIT / 4);
            } else if (tick.isPresent() && ticks.isPresent() && tick.get() * ticks.get() > Integer.MAX_VALUE) {
                failures.cripple(
                        limit,
                        "counts ticks, and so many overflow the timeout with which followers connect",
                        "Set it to a number of ticks, such as 10.",
                        true);
            }
        }
        Optional<Long> shortest = config.number("minSessionTimeout", "-1")
                .flatMap(it -> it == -1 ? tick.map(ms -> 2 * ms) : Optional.of(it));
        Optional<Long> longest = config.number("maxSessionTimeout", "-1")
                .flatMap(it -> it == -1 ? tick.map(ms -> 20 * ms) : Optional.of(it));
        if (isSince(DYNAMIC) && shortest.isPresent() && longest.isPresent() && shortest.get() > longest.get()) {
            failures.exit(
                    config.isGiven("maxSessionTimeout") ? "maxSessionTimeout" : "minSessionTimeout",
                    "its shortest session timeout of %d ms is above its longest of %d ms"
                            .formatted(shortest.get(), longest.get()),
                    "Give both in milliseconds. By default they are 2 and 20 ticks.");
        }
    }

    private void checkServers() {
        config.keys().stream()
                .filter(key -> !key.startsWith("server.")
                        && ShellVariables.isKnown(key)
                        && config.value(key).flatMap(ZooKeeperServerLine::parse).isPresent())
                .findFirst()
                .ifPresent(key -> failures.cripple(
                        key,
                        "is not spelt server.N, so ZooKeeper does not count that member, and with none listed each runs alone",
                        "Write server.N=HOST:PORT:PORT.",
                        true));
        for (Map.Entry<String, Optional<ZooKeeperServerLine>> server :
                config.serversByKey().entrySet()) {
            String key = server.getKey();
            Optional<String> value = config.value(key);
            Optional<ZooKeeperServerLine> line = server.getValue();
            if (!Regexes.matches(key, "server\\.-?\\d{1,18}")) {
                failures.exit(
                        key,
                        "%s has no number for an id".formatted(config.spelling(key)),
                        "Write server.N, with the member's id.");
            } else if (value.isPresent() && line.isEmpty()) {
                failures.expect(key, "HOST:PORT:PORT, with an optional role and ;CLIENT_PORT");
            } else if (line.filter(it -> it.quorumPort() == it.electionPort()).isPresent()) {
                failures.exit(
                        key,
                        "%s has one port for both the quorum and elections".formatted(config.spelling(key)),
                        "Give them two ports, such as 2888 and 3888.");
            } else if (config.isGiven("dynamicConfigFile") && isSince(DYNAMIC)) {
                failures.exit(
                        key,
                        "its configuration lists servers beside a dynamicConfigFile",
                        "Keep the list in one of the two.");
                return;
            }
        }
    }

    private void checkClientPorts() {
        List<ZooKeeperServerLine> servers = config.servers();
        Optional<Long> port = config.number("clientPort", "");
        if (port.isPresent()
                && servers.stream().flatMap(it -> it.client().stream()).anyMatch(it -> it.port() != port.get())) {
            failures.exit(
                    "clientPort",
                    "%s differs from the client port in the list of servers".formatted(config.spelling("clientPort")),
                    "Give the port in one place.");
        }
        if (config.isGiven("clientPortAddress") && config.lacks("clientPort")) {
            failures.exit(
                    "clientPortAddress",
                    "%s is set without clientPort".formatted(config.spelling("clientPortAddress")),
                    "Set clientPort too.");
        }
        if (servers.size() > 1
                && config.lacks("clientPort")
                && config.lacks("secureClientPort")
                && servers.stream().allMatch(it -> it.client().isEmpty())) {
            failures.cripple(
                    config.firstServerKey(),
                    "has no client port, and neither has the rest of the configuration, so the members serve no client",
                    "End each server with ;2181, or set clientPort.",
                    true);
        }
        Set<Integer> taken = new HashSet<>();
        for (Listener listener : listeners.known()) {
            if (!taken.add(listener.port()) && servers.stream().noneMatch(it -> it.quorumPort() == it.electionPort())) {
                failures.exit(
                        listener.field(),
                        "it is told twice to listen on port " + listener.port(),
                        "Give each listener a port of its own.",
                        true);
            }
        }
    }

    private void checkSecurity() {
        for (String required : List.of("quorum.auth.serverRequireSasl", "quorum.auth.learnerRequireSasl")) {
            Stream.of("quorum.auth.enableSasl", "quorum.auth.learnerRequireSasl")
                    .filter(needed -> isOn(required) && isOff(needed))
                    .findFirst()
                    .ifPresent(
                            needed -> failures.exit(
                                    required,
                                    "%s is on, and %s is not".formatted(config.spelling(required), needed),
                                    "Turn on enableSasl, learnerRequireSasl and serverRequireSasl, in that order and each in a rollout of its own."));
        }
        if (isOn("quorum.auth.enableSasl") && config.lacksLoginFile()) {
            failures.exit(
                    "quorum.auth.enableSasl",
                    "%s is on, and the JVM is given no JAAS file".formatted(config.spelling("quorum.auth.enableSasl")),
                    "Set -Djava.security.auth.login.config in its options.");
        }
        if (config.isGiven("secureClientPort")
                && isSince(DYNAMIC)
                && config.lacks("serverCnxnFactory")
                && !config.isSetElsewhere("serverCnxnFactory")) {
            failures.exit(
                    "secureClientPort",
                    "%s needs Netty, and no serverCnxnFactory chooses it"
                            .formatted(config.spelling("secureClientPort")),
                    "Set serverCnxnFactory=org.apache.zookeeper.server.NettyServerCnxnFactory.");
        }
        if (isOn("sslQuorum") && config.lacks("ssl.quorum.keyStore.location") && !config.isSetElsewhere("ssl.")) {
            failures.cripple(
                    "sslQuorum",
                    "is on with no key store, so the members cannot talk to each other",
                    "Set ssl.quorum.keyStore.location and ssl.quorum.trustStore.location.",
                    true);
        }
    }

    /** It then rewrites the file, and keeps a copy beside it. */
    private void checkReconfiguration() {
        if (isOn("reconfigEnabled")
                && isSince(DYNAMIC)
                && config.serversByKey().size() > 1
                && config.mounted()
                        .filter(it -> it.from().mount().subPath().isEmpty())
                        .isPresent()) {
            failures.exit(
                    "reconfigEnabled",
                    "%s makes it write beside that file, in a volume that is read-only"
                            .formatted(config.spelling("reconfigEnabled")),
                    "Have an init container copy the file to an emptyDir.");
        }
    }
}

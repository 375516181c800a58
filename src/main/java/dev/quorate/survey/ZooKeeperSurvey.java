package dev.quorate.survey;

import dev.quorate.check.reader.server.settings.GivenSettings;
import dev.quorate.check.reader.shell.ShellCommand;
import dev.quorate.check.reader.shell.ShellVariables;
import dev.quorate.cluster.spec.AdoptionSource.SecretKey;
import dev.quorate.cluster.spec.Transport;
import dev.quorate.cluster.spec.Transport.Security;
import dev.quorate.model.value.PortNumbers;
import dev.quorate.model.value.Regexes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What ZooKeeper's configuration means for an adoption. */
record ZooKeeperSurvey(SurveyedEnsemble old, GivenSettings given, SurveyLog log) {
    private static final int CLIENT_PORT = 2181;
    private static final int BITNAMI_SECURE_PORT = 3181;
    private static final String SUPER_DIGEST = "DigestAuthenticationProvider.superDigest";
    private static final Pattern LISTED_CLIENT_PORT =
            Pattern.compile(":\\d+(?::[a-z]+)?;(?:[^\\s:;]+:)?(\\d{1,5})(?![\\w.:-])");

    /** In a server's line, or as what a script puts there. After a semicolon it is the address for clients. */
    private static final Pattern WILDCARD = Pattern.compile("(?<![;\\d])0\\.0\\.0\\.0(:[\\d$][^\\s:]*:[\\d$]|[/}|#])");

    Connections connections(Optional<SecretKey> chosenPassword) {
        String servers =
                old.ensemble()
                                .engine()
                                .peers()
                                .map(it -> String.join("\n", old.server().peerLists(it)))
                                .orElse("") + "\n" + old.variable("ZOO_CFG_EXTRA");
        if (given.equals(GivenSettings.HIDDEN)) {
            log.block(
                    "The pod does not show its zoo.cfg, and so neither its ports nor whether they have TLS.",
                    "Mount the file from a ConfigMap. What is secret in it can go to JVMFLAGS, as -Dzookeeper.KEY=VALUE.");
        }
        checkMembership(servers);
        checkSasl();
        Optional<Integer> secure = port("secureClientPort").or(this::bitnamiSecurePort);
        Optional<Integer> plain = port("clientPort")
                .or(() -> LISTED_CLIENT_PORT
                        .matcher(servers)
                        .results()
                        .findFirst()
                        .map(it -> Integer.valueOf(it.group(1))))
                .or(() -> Optional.of(CLIENT_PORT).filter(it -> secure.isEmpty() || old.isBitnami()));
        plain.filter(port -> port != CLIENT_PORT)
                .ifPresent(port -> log.block(
                        "The new members serve clients without TLS on port 2181 alone, and these do on %d."
                                .formatted(port),
                        old.edit(
                                "Move the client port to 2181, and the Services' targetPort with it.",
                                "set containerPorts.client to 2181.")));
        if (given.isOn("client.portUnification")) {
            log.block(
                    "With client.portUnification one port takes clients with and without TLS, which the new members' would not.",
                    "Move the clients that use TLS to a secureClientPort, and remove the setting.");
        }
        Transport transport = new Transport(
                security(secure.isPresent(), "ssl."),
                security(given.isOn("sslQuorum"), "ssl.quorum."),
                secure.filter(port -> port != CLIENT_PORT).orElse(0),
                secure.isPresent() && plain.isPresent(),
                false,
                "");
        List<Integer> peerPorts = old.ensemble().workload().network().listed().stream()
                .flatMap(it -> it.ports().stream())
                .distinct()
                .toList();
        return new Connections(
                transport,
                Stream.concat(plain.stream(), secure.stream()).collect(Collectors.toSet()),
                peerPorts.isEmpty() ? old.ensemble().engine().ports().peer().get(0) : peerPorts,
                files("ssl."),
                files("ssl.quorum."),
                password(chosenPassword),
                Optional.empty(),
                rest());
    }

    private void checkMembership(String servers) {
        if (!given.isOn("reconfigEnabled") && isShown("reconfigEnabled")) {
            log.block(
                    "reconfigEnabled is off, so no server can join or leave.",
                    given.inFile() && old.isBitnami()
                            ? "In the chart's values, add reconfigEnabled=true to configuration."
                            : old.edit(
                                    addition("reconfigEnabled=true"),
                                    "add {name: ZOO_RECONFIG_ENABLED, value: \"yes\"} to extraEnvVars."));
        }
        if (old.ensemble().members().size() == 1
                && !given.get("standaloneEnabled").equals("false")) {
            log.block(
                    "A single server runs standalone, and no other can join it.",
                    old.edit(
                            "List it as a server, and set standaloneEnabled=false.",
                            "set replicaCount to 3, after a backup."));
        } else if (given.complete()
                && !servers.matches("(?s).*:\\d+:\\d+.*")
                && ShellVariables.isKnown(servers)
                && !given.has("dynamicConfigFile")) {
            log.block(
                    "No servers are listed, so each pod runs standalone.",
                    "List the pods as the servers of one ensemble.");
        }
        if (servers.contains(":observer") || given.get("peerType").equals("observer")) {
            log.block(
                    "The ensemble has observers, and a QuorumCluster has none.",
                    "Remove them, or make them participants.");
        }
        String scripts = old.container().launch().commands().stream()
                .map(ShellCommand::line)
                .collect(Collectors.joining("\n"));
        if (WILDCARD.matcher(String.join(
                        "\n",
                        servers,
                        scripts,
                        old.container().variables().assignments("ZOO_SERVERS").toString()))
                .find()) {
            log.block(
                    "Each server lists itself as 0.0.0.0, and a change of membership would tell the others so.",
                    "List every server by its pod's name, and set quorumListenOnAllIPs=true.");
        }
    }

    private void checkSasl() {
        boolean clients = old.maySwitchOn("ZOO_ENABLE_AUTH")
                || given.isOn("sessionRequireClientSASLAuth")
                || given.values().entrySet().stream()
                        .anyMatch(it -> Regexes.matches(
                                it.toString(),
                                "(?is)(authProvider\\.|requireClientAuthScheme|enforce\\.auth\\.schemes).*=.*sasl.*"));
        if (clients) {
            log.block(
                    "Clients log in with SASL, which the new members do not offer.",
                    old.edit(
                            "Move the clients and their ACLs to certificates or digests, and switch SASL off.",
                            "set auth.client.enabled to false, once the clients and their ACLs use certificates or digests."));
        }
        if (given.isOn("quorum.auth.enableSasl")) {
            log.block(
                    "The servers log in to each other with SASL, which the new members do not.",
                    old.edit(
                            "Switch off quorum.auth.serverRequireSasl, learnerRequireSasl and enableSasl, in one rolling restart each.",
                            "set auth.quorum.enabled to false."));
        }
    }

    private Optional<SecretKey> password(Optional<SecretKey> chosen) {
        if (given.get("skipACL").equals("yes")) {
            log.note(
                    "These servers have skipACL, and the new members check ACLs. Make sure that the znodes' ACLs let your clients in.");
            return chosen;
        }
        String digest = given.get(SUPER_DIGEST);
        if (digest.isEmpty() ? isShown(SUPER_DIGEST) : ShellVariables.isKnown(digest) && !digest.startsWith("super:")) {
            String option = "-Dzookeeper." + SUPER_DIGEST + "=super:DIGEST";
            log.block(
                    "The servers have no user named super, so nobody may change the membership.",
                    old.edit("Add %s to JVMFLAGS.".formatted(option), "add %s to jvmFlags.".formatted(option))
                            + " DIGEST is what this prints: printf super:PASSWORD | openssl sha1 -binary | base64");
            return chosen;
        }
        Optional<SecretKey> password = chosen.or(() -> old.container().variables().names().stream()
                .sorted()
                .filter(name -> Regexes.matches(name, "(?i).*super.*password"))
                .flatMap(name -> old.secretOfVariable(name).stream())
                .findFirst());
        if (password.isEmpty()) {
            log.ask(
                    "Only the user super may change the membership, and no Secret shows that password.",
                    "Put it in a Secret, and give --password-secret NAME:KEY.");
        }
        return password;
    }

    /** Whether the pod shows what the setting is. Otherwise only the servers can say, and the operator asks them. */
    private boolean isShown(String key) {
        boolean hidden = !old.container().variables().isComplete()
                || Stream.of("JVMFLAGS", "SERVER_JVMFLAGS", "ZOO_CFG_EXTRA")
                        .anyMatch(name -> old.variable(name).equals("$" + name))
                || (!given.complete()
                        && (given.values().isEmpty()
                                || old.container().launch().commands().stream()
                                        .anyMatch(it -> it.line().contains(key))));
        return given.has(key) ? ShellVariables.isKnown(given.get(key)) : !hidden;
    }

    private String addition(String line) {
        return "Add %s to %s.".formatted(line, given.inFile() ? "zoo.cfg" : "the variable ZOO_CFG_EXTRA");
    }

    private Optional<Integer> bitnamiSecurePort() {
        return Optional.of(
                        PortNumbers.parse(old.variable("ZOO_TLS_PORT_NUMBER")).orElse(BITNAMI_SECURE_PORT))
                .filter(port -> !given.inFile() && GivenSettings.isYes(old.variable("ZOO_TLS_CLIENT_ENABLE")));
    }

    private Optional<Integer> port(String key) {
        return PortNumbers.parse(given.get(key)).filter(port -> port > 0);
    }

    private Security security(boolean tls, String side) {
        return !tls
                ? Security.PLAIN
                : Regexes.matches(given.get(side + "clientAuth"), "(?i)none|want") ? Security.TLS : Security.MUTUAL_TLS;
    }

    private Connections.TlsFiles files(String side) {
        return new Connections.TlsFiles(given.get(side + "keyStore.location"), given.get(side + "trustStore.location"));
    }

    private Map<String, String> rest() {
        Map<String, String> rest = new TreeMap<>(given.values());
        rest.keySet().removeIf(key -> key.startsWith("server.") || key.startsWith("quorum.auth."));
        if (!given.inFile() && GivenSettings.isYes(old.variable("ZOO_ENABLE_PROMETHEUS_METRICS"))) {
            rest.put("metricsProvider.className", "org.apache.zookeeper.metrics.prometheus.PrometheusMetricsProvider");
            PortNumbers.parse(old.variable("ZOO_PROMETHEUS_METRICS_PORT_NUMBER"))
                    .ifPresent(port -> rest.put("metricsProvider.httpPort", port.toString()));
        }
        return rest;
    }
}

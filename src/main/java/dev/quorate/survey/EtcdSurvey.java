package dev.quorate.survey;

import dev.quorate.check.reader.server.settings.GivenSettings;
import dev.quorate.check.reader.server.settings.ListenUrl;
import dev.quorate.check.reader.shell.ShellVariables;
import dev.quorate.cluster.spec.AdoptionSource.SecretKey;
import dev.quorate.cluster.spec.Transport;
import dev.quorate.cluster.spec.Transport.Security;
import dev.quorate.model.value.Regexes;
import dev.quorate.model.value.Version;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What etcd's options, and Bitnami's scripts around it, mean for an adoption. */
record EtcdSurvey(SurveyedEnsemble old, Optional<Version> release, GivenSettings given, SurveyLog log) {
    /** Before it, a configuration file that does not mention the gateway leaves it off. */
    private static final Version GATEWAY_BY_DEFAULT = Version.ofSeries(3, 5);

    private static final int CLIENT_PORT = 2379;
    private static final int PEER_PORT = 2380;
    private static final String ROOT_PASSWORD = "ETCD_ROOT_PASSWORD";
    private static final String PRIVATE_KEY = "priv-key=";

    /** A script may fill in the host, and still show the scheme and the port. */
    private static final Pattern URL = Pattern.compile("(?i)(https?)://([^,]*):(\\d{1,5})");

    Connections connections(Optional<SecretKey> chosenPassword) {
        List<ListenUrl> clients = urls("listen-client-urls").stream()
                .filter(url -> !isLoopback(url))
                .toList();
        List<ListenUrl> peers = urls("initial-advertise-peer-urls");
        if (old.container().variables().names().stream().anyMatch(it -> it.startsWith("ETCD_CFG_"))) {
            log.block(
                    "Bitnami's script makes a configuration file of the variables ETCD_CFG_*, and etcd then ignores all others.",
                    "Name those variables ETCD_*, without CFG_.");
        } else if (clients.isEmpty()
                && (!given.complete() || !ShellVariables.isKnown(given.get("listen-client-urls")))) {
            log.block(
                    "The pod does not show where etcd listens for clients, nor whether with TLS.",
                    "Give etcd its options as flags, as variables or in a ConfigMap's file, with the scheme and port of each URL written out.");
        } else {
            checkClients(clients);
            checkPeers(peers);
        }
        new BitnamiEtcd(old, log).check();
        Optional<SecretKey> password = chosenPassword.or(this::rootPassword);
        boolean login = password.isPresent()
                || !old.variable(ROOT_PASSWORD).isEmpty()
                || !old.variable(ROOT_PASSWORD + "_FILE").isEmpty();
        if (!login) {
            log.note("If etcd's authentication is on, run this again with --password-secret, for root's password.");
        } else if (password.isEmpty()) {
            log.ask(
                    "etcd's authentication is on, and no Secret shows root's password.",
                    "Put it in a Secret, and give --password-secret NAME:KEY.");
        }
        Map<String, String> rest = new TreeMap<>(given.values());
        List<String> token = given.get("auth-token").startsWith("jwt")
                ? List.of(given.get("auth-token").split(","))
                : List.of();
        if (!token.isEmpty()) {
            rest.remove("auth-token");
        }
        Transport transport = new Transport(
                security("", clients),
                security("peer-", peers.isEmpty() ? urls("listen-peer-urls") : peers),
                0,
                false,
                login,
                token.stream()
                        .filter(it -> !it.startsWith(PRIVATE_KEY) && !it.startsWith("pub-key="))
                        .collect(Collectors.joining(",")));
        return new Connections(
                transport,
                Set.of(CLIENT_PORT),
                List.of(peers.isEmpty() ? PEER_PORT : peers.get(0).port()),
                files(""),
                files("peer-"),
                password,
                tokenKey(token),
                rest);
    }

    private void checkClients(List<ListenUrl> clients) {
        if (clients.isEmpty() || clients.stream().anyMatch(url -> url.port() != CLIENT_PORT)) {
            log.block(
                    "The new members serve clients on port 2379 alone, and these listen at %s."
                            .formatted(
                                    clients.isEmpty()
                                            ? "localhost"
                                            : clients.stream()
                                                    .map(url -> "port " + url.port())
                                                    .distinct()
                                                    .collect(Collectors.joining(" and "))),
                    old.edit(
                            "Set --listen-client-urls to port 2379 of 0.0.0.0, and the Services' targetPort with it.",
                            "set containerPorts.client to 2379."));
        }
        if (security("", clients) == Security.SELF_SIGNED) {
            log.block(
                    "With auto-tls each member shows clients a certificate of its own making, which the operator cannot trust.",
                    old.edit(
                            "Replace --auto-tls with --cert-file and --key-file, from an authority whose key you have.",
                            "set auth.client.useAutoTLS to false, and auth.client.existingSecret to certificates from an authority whose key you have."));
        }
        if (given.has("enable-grpc-gateway")
                ? !given.isOn("enable-grpc-gateway")
                : given.inFile()
                        && release.filter(it -> it.isBefore(GATEWAY_BY_DEFAULT)).isPresent()) {
            log.block(
                    "etcd's HTTP gateway, which the operator calls, is off"
                            + (given.has("enable-grpc-gateway")
                                    ? "."
                                    : ", as it is by default in 3.4 with a configuration file."),
                    given.inFile()
                            ? old.edit(
                                    "Add enable-grpc-gateway: true to the file.",
                                    "add enable-grpc-gateway: true to configuration.")
                            : "Remove the option enable-grpc-gateway.");
        }
        if (given.has("listen-client-http-urls")) {
            log.block(
                    "etcd's HTTP gateway, which the operator calls, is not on the client port.",
                    "Remove the option listen-client-http-urls.");
        }
        if (given.has("host-whitelist")
                && !given.get("host-whitelist").contains("*")
                && clients.stream().noneMatch(ListenUrl::tls)) {
            log.block(
                    "host-whitelist turns away the operator, which calls each pod's address.",
                    "Remove the option host-whitelist.");
        }
    }

    private void checkPeers(List<ListenUrl> peers) {
        boolean onLocalhost = given.has("initial-advertise-peer-urls")
                ? peers.stream().anyMatch(EtcdSurvey::isLoopback)
                : given.complete();
        if (onLocalhost || peers.stream().anyMatch(ListenUrl::isBindable)) {
            log.block(
                    "The members' peer URLs are on %s, and not the pods' names."
                            .formatted(onLocalhost ? "localhost" : "IP addresses"),
                    "Give each member its name under the Service %s, with etcdctl member update --peer-urls and in --initial-advertise-peer-urls."
                            .formatted(old.spec().get("serviceName").orEmpty()));
        }
        Stream.of("peer-cert-allowed-cn", "peer-cert-allowed-hostname", "client-cert-allowed-hostname")
                .filter(given::has)
                .forEach(option -> log.block(
                        option + " would turn away the certificates that the operator issues.",
                        "Remove the option " + option + "."));
    }

    /** A trusted authority alone makes etcd ask for certificates. */
    private Security security(String side, List<ListenUrl> urls) {
        if (urls.isEmpty()
                ? !given.has(side + "cert-file") && !given.isOn(side + "auto-tls")
                : urls.stream().noneMatch(ListenUrl::tls)) {
            return Security.PLAIN;
        }
        if (given.isOn(side + "auto-tls") && !given.has(side + "cert-file")) {
            return Security.SELF_SIGNED;
        }
        return given.isOn(side + "client-cert-auth") || given.has(side + "trusted-ca-file")
                ? Security.MUTUAL_TLS
                : Security.TLS;
    }

    private Connections.TlsFiles files(String side) {
        return new Connections.TlsFiles(given.get(side + "cert-file"), given.get(side + "trusted-ca-file"));
    }

    private Optional<SecretKey> rootPassword() {
        return Optional.of(old.variable(ROOT_PASSWORD + "_FILE"))
                .filter(it -> !it.isEmpty())
                .flatMap(old::secretAt)
                .or(() -> old.secretOfVariable(ROOT_PASSWORD));
    }

    private Optional<SecretKey> tokenKey(List<String> token) {
        Optional<SecretKey> key = token.stream()
                .filter(it -> it.startsWith(PRIVATE_KEY))
                .findFirst()
                .flatMap(it -> old.secretAt(it.substring(PRIVATE_KEY.length())));
        if (key.isEmpty() && !token.isEmpty()) {
            log.block(
                    "The key that signs etcd's tokens is in no Secret, so the new members could not share it.",
                    "Mount the priv-key of auth-token from a Secret.");
        }
        return key;
    }

    private List<ListenUrl> urls(String option) {
        return URL.matcher(given.get(option))
                .results()
                .map(url -> new ListenUrl(
                        url.group(1).equalsIgnoreCase("https"), url.group(2), Integer.parseInt(url.group(3))))
                .toList();
    }

    private static boolean isLoopback(ListenUrl url) {
        return Regexes.matches(url.host(), "localhost|127\\..*|\\[::1]");
    }
}

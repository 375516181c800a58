package dev.quorate.check.reader.server.etcd;

import dev.quorate.check.reader.server.settings.FlagValues;
import dev.quorate.check.reader.server.settings.ListenUrl;
import dev.quorate.check.reader.server.settings.StartFailures;
import dev.quorate.model.value.Regexes;
import dev.quorate.model.value.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What etcd asks of its options beyond their types, alone and together. */
record EtcdConstraints(EtcdOptions options, StartFailures failures) {
    private static final int LONGEST_ELECTION = 50_000;
    private static final int FEWEST_HEARTBEATS = 5;

    /** In milliseconds. One sync of a disk takes several. */
    private static final int SHORTEST_ELECTION = 50;

    /** In bytes. A request's own framing takes tens. */
    private static final int SMALLEST_REQUEST = 1024;

    private static final Version ZAP_ONLY = Version.ofSeries(3, 5);

    void check() {
        checkChoices();
        checkLogging();
        checkTimeouts();
        checkLimits();
        checkBootstrap();
        checkFounders();
        checkListeners();
        checkCertificates("");
        checkCertificates("peer-");
        // With https, the listener's own check tells of a missing half.
        if (urls("listen-peer-urls").stream().noneMatch(ListenUrl::tls)) {
            checkPair("peer-cert-file", "peer-key-file");
        }
        if (options.isGiven("peer-cert-file") && has("peer-client-cert-file")) {
            checkPair("peer-client-cert-file", "peer-client-key-file");
        }
    }

    private boolean has(String flag) {
        return options.table()
                .find(flag)
                .filter(it -> it.isIn(options.release()))
                .isPresent();
    }

    private void choose(String name, String pattern, String expected) {
        if (has(name)) {
            failures.expectMatch(name, pattern, expected);
        }
    }

    private void checkChoices() {
        choose("initial-cluster-state", "new|existing", "new or existing");
        choose("auto-compaction-mode", "periodic|revision", "periodic or revision");
        choose("tls-min-version", "TLS1\\.[23]", "TLS1.2 or TLS1.3");
        choose("tls-max-version", "TLS1\\.[23]", "TLS1.2 or TLS1.3");
        choose("cipher-suites", "(?:TLS_\\w+_(?:SHA\\d*|POLY1305)(?:,|$))++", "a list of Go's names for cipher suites");
        choose("cors", "\\*|.*[*:].*", "a list of origins with their schemes, or *");
        choose("auth-token", "simple|jwt,.*", "simple, or jwt with its options");
        choose("v2-deprecation", "not-yet|write-only.*|gone", "one of its stages");
        options.value("auto-compaction-retention")
                .filter(value -> !Regexes.matches(value, "[+-]?\\d*") && !FlagValues.isDuration(value))
                .ifPresent(
                        value -> failures.expect("auto-compaction-retention", "a number, or a duration in h, m or s"));
        if (options.value("tls-min-version").filter("TLS1.3"::equals).isPresent()) {
            Stream.of("cipher-suites", "tls-max-version")
                    .filter(name -> options.value(name)
                            .filter(it -> !it.isEmpty() && !it.equals("TLS1.3"))
                            .isPresent())
                    .forEach(name -> failures.exit(
                            name,
                            "%s does not go with a least version of TLS 1.3".formatted(options.spelling(name)),
                            "Keep one of the two."));
        }
        if (options.value("experimental-enable-lease-checkpoint-persist")
                        .filter(FlagValues::isTrue)
                        .isPresent()
                && options.lacks("experimental-enable-lease-checkpoint")
                && options.lacks("feature-gates")) {
            failures.exit(
                    "experimental-enable-lease-checkpoint-persist",
                    "checkpoints of leases cannot persist unless they are enabled",
                    "Set --experimental-enable-lease-checkpoint too.");
        }
    }

    /** Up to 3.4 the default logger has no levels to choose from. */
    private void checkLogging() {
        boolean old = options.release().isBefore(ZAP_ONLY);
        choose("logger", old ? "zap|capnslog" : "zap", old ? "zap or capnslog" : "zap");
        choose("log-format", "json|console", "json or console");
        if (!old || options.value("logger").filter("zap"::equals).isPresent()) {
            choose(
                    "log-level",
                    (old ? "" : "(?i)") + "debug|info|warn|error|d?panic|fatal"
                            + (options.release().isBefore(Version.ofSeries(3, 6)) ? "" : "|warning"),
                    "debug, info, warn, error, panic or fatal");
            choose("log-outputs", "default|(?!(.*,)?default(,|$)).*", "default alone, or a list without it");
        } else if (options.valueOr("logger", "capnslog")
                .filter("capnslog"::equals)
                .isPresent()) {
            choose("log-outputs", "default|stderr|stdout", "one of default, stderr and stdout");
        }
        if (options.hasOnlyMountedFiles()
                && !old
                && options.lacks("enable-log-rotation")
                && options.value("log-outputs").stream()
                        .flatMap(it -> Stream.of(it.split(",", -1)))
                        .anyMatch(options::isInMissingDirectory)) {
            failures.cripple(
                    "log-outputs",
                    "names a file in a directory that nothing mounts, and etcd exits if it cannot open that",
                    "Log to stderr, or mount a volume there.",
                    false);
        }
        if (options.value("enable-log-rotation").filter(FlagValues::isTrue).isPresent()
                && options.valueOr("log-outputs", "default")
                        .filter(it -> Regexes.matches(it, "(?:(?:default|stderr|stdout),?)++"))
                        .isPresent()) {
            failures.exit(
                    "enable-log-rotation",
                    "its log is to rotate, and goes to no file",
                    "Name a file in --log-outputs, or leave rotation to the kubelet.");
        }
    }

    private void checkTimeouts() {
        Optional<Long> heartbeat = options.number("heartbeat-interval", "100");
        Optional<Long> election = options.number("election-timeout", "1000");
        if (heartbeat.equals(Optional.of(0L))) {
            failures.expect("heartbeat-interval", "above 0");
        } else if (election.filter(it -> it > LONGEST_ELECTION).isPresent()) {
            failures.expect("election-timeout", "at most %d milliseconds".formatted(LONGEST_ELECTION));
        } else if (heartbeat.isPresent()
                && election.isPresent()
                && election.get() < FEWEST_HEARTBEATS * heartbeat.get()) {
            failures.exit(
                    options.isGiven("election-timeout") ? "election-timeout" : "heartbeat-interval",
                    "the election timeout of %d ms is less than %d heartbeats of %d ms"
                            .formatted(election.get(), FEWEST_HEARTBEATS, heartbeat.get()),
                    "Make the election timeout about 10 times the heartbeat interval.");
        } else if (election.filter(it -> it < SHORTEST_ELECTION).isPresent()) {
            failures.cripple(
                    "election-timeout",
                    "counts milliseconds, so any short pause unseats the leader",
                    "Set it to 1000 or more.",
                    false);
        }
        if (has("experimental-compact-hash-check-time")
                && options.value("experimental-compact-hash-check-time")
                        .filter(it -> Regexes.matches(it, "0[a-z]*|-.*"))
                        .isPresent()) {
            failures.expect("experimental-compact-hash-check-time", "above 0");
        }
    }

    private void checkLimits() {
        if (Stream.of("experimental-memory-mlock", "memory-mlock")
                        .anyMatch(name -> has(name)
                                && options.value(name)
                                        .filter(FlagValues::isTrue)
                                        .isPresent())
                && !options.hasCapability("IPC_LOCK")) {
            failures.cripple(
                    has("memory-mlock") ? "memory-mlock" : "experimental-memory-mlock",
                    "locks the whole database in memory, and etcd panics once that is above the container's limit for locked memory",
                    "Add the capability IPC_LOCK.",
                    false);
        }
        if (options.number("max-request-bytes", "")
                .filter(it -> it > 0 && it < SMALLEST_REQUEST)
                .isPresent()) {
            failures.cripple(
                    "max-request-bytes",
                    "counts bytes, so etcd refuses nearly every write as too large",
                    "Write the whole number, such as 10485760 for 10Mi.",
                    true);
        }
    }

    private void checkBootstrap() {
        List<String> ways = Stream.of("initial-cluster", "discovery", "discovery-srv")
                .filter(name -> options.value(name).filter(it -> !it.isEmpty()).isPresent())
                .toList();
        if (ways.size() > 1) {
            failures.exit(
                    ways.get(1),
                    "%s and %s are two ways to find the members"
                            .formatted(options.spelling(ways.get(0)), options.spelling(ways.get(1))),
                    "Keep one of the two.");
        }
        if (options.file().isEmpty()
                && options.isGiven("listen-client-urls")
                && options.lacks("advertise-client-urls")
                && options.lacks("proxy")) {
            failures.exit(
                    "listen-client-urls",
                    "%s is set without --advertise-client-urls".formatted(options.spelling("listen-client-urls")),
                    "Set the URL at which clients reach the member.");
        }
    }

    private void checkFounders() {
        List<String> entries = options.value("initial-cluster")
                .filter(it -> !it.isEmpty())
                .map(it -> List.of(it.split(",", -1)))
                .orElse(List.of());
        if (entries.stream()
                .anyMatch(it -> !it.isEmpty()
                        && (!it.contains("=")
                                || ListenUrl.allIn(it.split("=", 2)[1]).isEmpty()))) {
            failures.exitWhenEmpty(
                    "initial-cluster",
                    "%s is not a list of NAME=URL".formatted(options.spelling("initial-cluster")),
                    "Give each URL a scheme and a port.");
        } else if (!entries.isEmpty()
                && options.value("name")
                        .filter(name ->
                                entries.stream().noneMatch(it -> it.strip().startsWith(name + "=")))
                        .isPresent()
                && options.lacks("proxy")
                && options.isNamedAsPod()) {
            failures.exitWhenEmpty(
                    "name", "the list of members does not have its name", "Name each member as the list does.");
        }
    }

    private List<ListenUrl> urls(String name) {
        return options.value(name).flatMap(ListenUrl::allIn).orElse(List.of());
    }

    private void checkListeners() {
        List<ListenUrl> taken = new ArrayList<>();
        for (String name :
                List.of("listen-peer-urls", "listen-client-urls", "listen-client-http-urls", "listen-metrics-urls")) {
            String prefix = name.contains("peer") ? "peer-" : "";
            List<ListenUrl> urls = urls(name);
            if (!urls.stream().allMatch(ListenUrl::isBindable)) {
                failures.exit(
                        name,
                        "%s has a host name, and only an IP address can be listened on"
                                .formatted(options.spelling(name)),
                        "Listen on 0.0.0.0, or on the pod's IP address.");
            }
            if (options.areComplete()
                    && urls.stream().anyMatch(ListenUrl::tls)
                    && !options.isOn(prefix + "auto-tls")
                    && !(options.isGiven(prefix + "cert-file") && options.isGiven(prefix + "key-file"))) {
                failures.exit(
                        name,
                        "%s has an https URL and no certificate".formatted(options.spelling(name)),
                        "Set --%1$scert-file and --%1$skey-file.".formatted(prefix));
            }
            if (!options.isGiven("socket-reuse-port")) {
                // One address of a list may serve both with TLS and without.
                urls.stream()
                        .filter(url -> taken.stream().anyMatch(url::overlaps)
                                || urls.stream()
                                        .anyMatch(it ->
                                                url.overlaps(it) && !it.host().equals(url.host())))
                        .findFirst()
                        .ifPresent(url -> failures.exit(
                                name,
                                "it is told twice to listen on port " + url.port(),
                                "Give each listener a port of its own. 0.0.0.0 includes loopback."));
            }
            taken.addAll(urls);
        }
    }

    private void checkCertificates(String prefix) {
        boolean used = urls(prefix.isEmpty() ? "listen-client-urls" : "listen-peer-urls").stream()
                .anyMatch(ListenUrl::tls);
        if (used
                && !prefix.isEmpty()
                && options.isGiven("peer-cert-file")
                && options.lacks("peer-trusted-ca-file")
                && options.hasOnlyMountedFiles()) {
            failures.cripple(
                    "peer-cert-file",
                    "is set with no authority to trust, so the members accept only certificates that a public one has signed",
                    "Set --peer-trusted-ca-file.",
                    false);
        }
        if (used
                && options.value(prefix + "cert-file")
                        .filter(it -> options.value(prefix + "key-file").equals(Optional.of(it)) && it.endsWith(".crt"))
                        .isPresent()) {
            failures.exit(
                    prefix + "key-file",
                    "%s names the certificate".formatted(options.spelling(prefix + "key-file")),
                    "Name the private key.");
        }
        // A certificate that signs itself is its own authority, so this is not certain.
        if (used
                && options.value(prefix + "cert-file")
                        .filter(it -> it.endsWith("/ca.crt"))
                        .isPresent()
                && options.value(prefix + "key-file")
                        .filter(it -> it.endsWith("/tls.key"))
                        .isPresent()) {
            failures.cripple(
                    prefix + "cert-file",
                    "names the authority's certificate, and etcd exits unless the key belongs to that",
                    "Name tls.crt.",
                    false);
        }
    }

    private void checkPair(String certificate, String key) {
        Map.of(certificate, key, key, certificate).forEach((given, other) -> {
            if (options.value(given).filter(it -> !it.isEmpty()).isPresent() && options.lacks(other)) {
                failures.exit(
                        given,
                        "%s is set without %s".formatted(options.spelling(given), other),
                        "Set both, or neither.");
            }
        });
    }
}

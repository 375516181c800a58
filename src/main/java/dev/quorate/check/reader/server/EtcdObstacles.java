package dev.quorate.check.reader.server;

import dev.quorate.check.reader.pod.EngineContainer;
import dev.quorate.check.reader.pod.VolumeMount;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.model.profile.FlagTable;
import dev.quorate.model.server.StartObstacle;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What etcd checks of its options before it starts. */
final class EtcdObstacles {
    private static final int LONGEST_ELECTION = 50_000;
    private static final int FEWEST_HEARTBEATS = 5;
    private static final Map<String, List<String>> CHOICES = new TreeMap<>(Map.of(
            "initial-cluster-state", List.of("new", "existing"),
            "auto-compaction-mode", List.of("periodic", "revision")));
    private static final List<String> FILES = List.of(
            "cert-file", "key-file", "trusted-ca-file", "peer-cert-file", "peer-key-file", "peer-trusted-ca-file");

    private final EtcdOptions options;
    private final EngineContainer server;
    private final List<StartObstacle> found = new ArrayList<>();

    private EtcdObstacles(EtcdOptions options, EngineContainer server) {
        this.options = options;
        this.server = server;
    }

    static List<StartObstacle> of(EtcdOptions options, EngineContainer server) {
        EtcdObstacles obstacles = new EtcdObstacles(options, server);
        obstacles.checkWords();
        if (options.apply()) {
            obstacles.checkVariables();
            obstacles.checkChoices();
            obstacles.checkTimeouts();
            obstacles.checkBootstrap();
            obstacles.checkListeners("listen-client-urls", "");
            obstacles.checkListeners("listen-metrics-urls", "");
            obstacles.checkListeners("listen-peer-urls", "peer-");
            obstacles.checkFiles();
        }
        return obstacles.found;
    }

    /** A flag that a release has dropped is the business of the rule on versions. */
    private void checkWords() {
        options.line()
                .rejection()
                .filter(it -> !isDropped(it.word().replaceFirst("^--?", "").split("=", 2)[0]))
                .ifPresent(it -> add(options.fieldHolding(it.word()), it.cause(), it.remedy()));
        options.line().values().keySet().forEach(this::checkType);
    }

    private boolean isDropped(String flag) {
        return server.engine().versions().dropped().stream()
                .anyMatch(it ->
                        !options.release().isBefore(it.since()) && it.flags().matches(flag));
    }

    private void checkVariables() {
        server.container().variables().names().stream()
                .filter(variable -> variable.startsWith("ETCD_"))
                .sorted()
                .map(variable -> variable.substring("ETCD_".length())
                        .toLowerCase(Locale.ROOT)
                        .replace('_', '-'))
                .filter(name -> options.hasVariable(name)
                        && options.table()
                                .find(name)
                                .filter(it -> it.isIn(options.release()))
                                .isPresent())
                .forEach(name -> {
                    if (options.line().values().containsKey(name)) {
                        add(
                                options.fieldOfVariable(name),
                                "%s is set beside --%s, even if they agree"
                                        .formatted(EtcdOptions.variableOf(name), name),
                                "Keep one of the two, or give the variable a name that does not start with ETCD_.",
                                options.isDirect());
                    } else {
                        checkType(name);
                    }
                });
    }

    private void checkType(String name) {
        FlagTable.Type type = options.table().find(name).orElseThrow().type();
        options.value(name)
                .flatMap(value -> FlagValues.expected(type, value))
                .ifPresent(expected -> expect(name, expected));
    }

    private void checkChoices() {
        CHOICES.forEach((name, choices) -> options.value(name)
                .filter(value -> !value.isEmpty() && !choices.contains(value))
                .ifPresent(value -> expect(name, String.join(" or ", choices))));
        options.value("auto-compaction-retention")
                .filter(value -> !value.matches("[+-]?\\d*") && !FlagValues.isDuration(value))
                .ifPresent(value -> expect("auto-compaction-retention", "a number, or a duration in h, m or s"));
    }

    private void checkTimeouts() {
        Optional<Long> heartbeat = number("heartbeat-interval", "100");
        Optional<Long> election = number("election-timeout", "1000");
        if (heartbeat.equals(Optional.of(0L))) {
            expect("heartbeat-interval", "above 0");
        } else if (election.filter(it -> it > LONGEST_ELECTION).isPresent()) {
            expect("election-timeout", "at most %d milliseconds".formatted(LONGEST_ELECTION));
        } else if (heartbeat.isPresent()
                && election.isPresent()
                && election.get() < FEWEST_HEARTBEATS * heartbeat.get()) {
            add(
                    options.fieldOf(options.isGiven("election-timeout") ? "election-timeout" : "heartbeat-interval"),
                    "the election timeout of %d ms is less than %d heartbeats of %d ms"
                            .formatted(election.get(), FEWEST_HEARTBEATS, heartbeat.get()),
                    "Make the election timeout about 10 times the heartbeat interval.");
        }
    }

    private Optional<Long> number(String name, String fallback) {
        return options.valueOr(name, fallback)
                .filter(it -> it.matches("0|[1-9]\\d{0,14}"))
                .map(Long::valueOf);
    }

    private void checkBootstrap() {
        List<String> ways = Stream.of("initial-cluster", "discovery", "discovery-srv")
                .filter(name -> options.value(name).filter(it -> !it.isEmpty()).isPresent())
                .toList();
        if (ways.size() > 1) {
            add(
                    options.fieldOf(ways.get(1)),
                    "%s and %s are two ways to find the members"
                            .formatted(options.spelling(ways.get(0)), options.spelling(ways.get(1))),
                    "Keep one of the two.");
        }
        if (options.areComplete()
                && options.isGiven("listen-client-urls")
                && !options.isGiven("advertise-client-urls")
                && !options.isGiven("proxy")) {
            add(
                    options.fieldOf("listen-client-urls"),
                    "%s is set without --advertise-client-urls".formatted(options.spelling("listen-client-urls")),
                    "Set the URL at which clients reach the member.");
        }
    }

    private void checkListeners(String name, String prefix) {
        List<ListenUrl> urls = options.value(name).flatMap(ListenUrl::allIn).orElse(List.of());
        if (!urls.stream().allMatch(ListenUrl::isBindable)) {
            add(
                    options.fieldOf(name),
                    "%s has a host name, and only an IP address can be listened on".formatted(options.spelling(name)),
                    "Listen on 0.0.0.0, or on the pod's IP address.");
        }
        if (options.areComplete()
                && urls.stream().anyMatch(ListenUrl::tls)
                && !options.isGiven(prefix + "auto-tls")
                && !(options.isGiven(prefix + "cert-file") && options.isGiven(prefix + "key-file"))) {
            add(
                    options.fieldOf(name),
                    "%s has an https URL and no certificate".formatted(options.spelling(name)),
                    "Set --%1$scert-file and --%1$skey-file.".formatted(prefix));
        }
    }

    /** Another image may be built with its certificates, under the same name. */
    private void checkFiles() {
        for (String name : options.hasOnlyMountedFiles() ? FILES : List.<String>of()) {
            options.value(name)
                    .filter(path -> path.startsWith("/")
                            && !path.startsWith("/etc/ssl/certs/")
                            && !path.contains("/run/secrets/")
                            && !path.startsWith("/vault/"))
                    .filter(path -> VolumeMount.holding(
                                    PosixPaths.normalise(path),
                                    server.container().mounts())
                            .isEmpty())
                    .ifPresent(path -> found.add(new StartObstacle(
                            options.fieldOf(name),
                            "%s names a file in no mounted volume. Unless the image or an injected volume has it, a member that restarts cannot start."
                                    .formatted(options.spelling(name)),
                            "Mount the Secret that holds it, or correct the path.",
                            false)));
        }
    }

    private void expect(String name, String expected) {
        add(options.fieldOf(name), "%s is not %s".formatted(options.spelling(name), expected), "Correct the value.");
    }

    /** Of several starts in a script, one may never be reached. */
    private void add(Field field, String cause, String remedy) {
        add(field, cause, remedy, server.startInView() && server.starts().size() == 1);
    }

    private void add(Field field, String cause, String remedy, boolean certain) {
        found.add(new StartObstacle(
                field,
                "%s exits at its start, because %s.".formatted(server.engine().title(), cause),
                remedy,
                certain));
    }
}

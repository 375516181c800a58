package dev.quorate.check.reader.server.etcd;

import dev.quorate.check.reader.pod.EngineContainer;
import dev.quorate.check.reader.server.settings.FlagValues;
import dev.quorate.check.reader.server.settings.NeededFiles;
import dev.quorate.check.reader.server.settings.StartFailures;
import dev.quorate.model.profile.FlagTable;
import dev.quorate.model.server.StartObstacle;
import dev.quorate.model.value.Regexes;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What etcd cannot parse, or cannot find, as it starts. */
final class EtcdObstacles {
    private static final List<String> TLS_FILES = List.of(
            "cert-file",
            "key-file",
            "trusted-ca-file",
            "client-cert-file",
            "client-key-file",
            "peer-cert-file",
            "peer-key-file",
            "peer-trusted-ca-file",
            "peer-client-cert-file",
            "peer-client-key-file",
            "peer-crl-file");
    private static final List<String> ADDRESSES = List.of(
            "listen-peer-urls",
            "listen-client-urls",
            "listen-metrics-urls",
            "initial-advertise-peer-urls",
            "advertise-client-urls",
            "name",
            "data-dir");

    private final EtcdOptions options;
    private final EngineContainer server;
    private final StartFailures failures;

    private EtcdObstacles(EtcdOptions options, EngineContainer server) {
        this.options = options;
        this.server = server;
        this.failures = new StartFailures(
                server, options, server.startInView() && server.starts().size() == 1);
    }

    static List<StartObstacle> of(EtcdOptions options, EngineContainer server, NeededFiles files) {
        EtcdObstacles obstacles = new EtcdObstacles(options, server);
        obstacles.checkWords();
        obstacles.checkReference("config-file");
        options.file().ifPresent(obstacles::checkFile);
        Stream.concat(
                        Stream.of("config-file").filter(it -> options.line().isWhole()),
                        TLS_FILES.stream().filter(it -> options.apply() && obstacles.isLoaded(it)))
                .forEach(name -> files.check(options, name, options.hasOnlyMountedFiles())
                        .ifPresent(obstacles.failures::add));
        if (options.apply()) {
            if (options.file().isEmpty()) {
                obstacles.checkVariables();
            }
            ADDRESSES.forEach(obstacles::checkReference);
            new EtcdConstraints(options, obstacles.failures).check();
        }
        return obstacles.failures.all();
    }

    /** A flag that a release has dropped is the business of the rule on versions. */
    private void checkWords() {
        options.line()
                .rejection()
                .filter(it -> !isDropped(
                        Regexes.of("^--?").matcher(it.word()).replaceFirst("").split("=", 2)[0]))
                .ifPresent(it -> failures.exit(options.fieldHolding(it.word()), it.cause(), it.remedy(), true));
        options.line().values().keySet().forEach(this::checkType);
    }

    private boolean isDropped(String flag) {
        return server.engine().versions().dropped().stream()
                .anyMatch(it ->
                        !options.release().isBefore(it.since()) && it.flags().matches(flag));
    }

    /** etcd builds its client for peers at every start, with or without TLS. All else is read only for a listener that needs it. */
    private boolean isLoaded(String file) {
        String prefix = file.startsWith("peer-") ? "peer-" : "";
        boolean certified = options.hasCertificate(prefix);
        // The certificate that etcd makes for itself takes the place of all these settings.
        if (!certified && options.isOn(prefix + "auto-tls")) {
            return false;
        }
        if (prefix.isEmpty()) {
            return certified && mayUseTls("listen-client-urls", "listen-metrics-urls", "listen-client-http-urls");
        }
        return file.equals("peer-trusted-ca-file")
                || (certified && (!file.equals("peer-crl-file") || mayUseTls("listen-peer-urls")));
    }

    private boolean mayUseTls(String... listeners) {
        return Stream.of(listeners)
                .anyMatch(name -> options.valueOr(name, "")
                        .map(it -> it.contains("https"))
                        .orElse(true));
    }

    private void checkFile(EtcdConfigFile file) {
        file.syntaxError()
                .ifPresent(line -> failures.exit(
                        "config-file", line + " of its configuration file is no YAML", "Correct the file."));
        for (String name : file.values().keySet()) {
            options.table()
                    .find(name)
                    .filter(flag -> flag.isIn(options.release()) && isKeyOfFile(flag))
                    .flatMap(flag -> file.expected(name, flag.type())
                            .or(() -> options.value(name)
                                    .filter(it -> flag.type() != FlagTable.Type.DURATION)
                                    .flatMap(value -> FlagValues.expected(flag.type(), value))))
                    .ifPresent(expected -> failures.expect(name, expected));
        }
    }

    /** The proxy's and the sockets' flags have other keys there, or none. So have some of the experimental ones. */
    private static boolean isKeyOfFile(FlagTable.Flag flag) {
        return !Regexes.matches(flag.name(), "(proxy|socket|raft|discovery|experimental|version|help).*");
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
                        failures.exit(
                                server.container().fieldOfVariable(EtcdOptions.variableOf(name)),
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
        options.parsed(name)
                .flatMap(value -> FlagValues.expected(type, value))
                .ifPresent(expected -> failures.expect(name, expected));
    }

    /** Something that no manifest shows may inject the variable, so this is never certain. */
    private void checkReference(String name) {
        options.unresolved(name)
                .ifPresent(reference -> failures.cripple(
                        name,
                        "holds %.80s, and %s, so etcd gets it as it is written"
                                .formatted(
                                        reference,
                                        reference.startsWith("$(")
                                                ? "the container has no such variable"
                                                : "no shell runs"),
                        "Write $(NAME), with a variable that the container declares.",
                        false));
    }
}

package dev.quorate.check.reader.server.zookeeper;

import dev.quorate.check.reader.pod.EngineContainer;
import dev.quorate.check.reader.pod.ImageConfiguration;
import dev.quorate.check.reader.probe.ProbeChecks;
import dev.quorate.check.reader.server.settings.GivenSettings;
import dev.quorate.check.reader.server.settings.Start;
import dev.quorate.check.reader.server.settings.StartFailures;
import dev.quorate.model.server.Listeners;
import dev.quorate.model.server.StartObstacle;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads how ZooKeeper's JVM, its image's script and its configuration fit together. */
public final class ZooKeeperStart {
    private static final List<String> STORES =
            List.of("ssl.quorum.keyStore.location", "ssl.quorum.trustStore.location");

    private ZooKeeperStart() {}

    public static Start.Outcome read(Start start) {
        EngineContainer server = start.server();
        Optional<ImageConfiguration> image = server.imageConfiguration();
        List<StartObstacle> obstacles = new ArrayList<>(new JvmObstacles(server).all());
        image.ifPresent(it -> obstacles.addAll(new ConfigurationObstacles(start.pod(), server, it).all()));
        ZooKeeperConfig config = ZooKeeperConfig.of(server).orElse(null);
        if (config == null) {
            return Start.Outcome.of(obstacles);
        }
        StartFailures failures = new StartFailures(server, config, server.startInView() || start.isPublishedImage());
        Listeners listeners = ZooKeeperListeners.of(config, start.release(), start.isAlone());
        new ZooKeeperObstacles(config, start.release(), listeners, failures).check();
        checkLeaderServes(config, server, failures);
        obstacles.addAll(failures.all());
        boolean onlyMounted = image.filter(it -> it.recipe().whole()).isPresent();
        if (config.value("sslQuorum").filter("true"::equalsIgnoreCase).isPresent()) {
            STORES.forEach(key -> start.files().check(config, key, onlyMounted).ifPresent(obstacles::add));
        }
        config.loginFile()
                .flatMap(path -> start.files()
                        .check("The JAAS option", server.container().field().get("env"), path, onlyMounted))
                .ifPresent(obstacles::add);
        boolean byImageDefaults = server.isInFullView()
                && start.isPublishedImage()
                && image.filter(it -> !it.recipe().defaults().isEmpty()).isPresent()
                && !config.isSetElsewhere("autopurge");
        return new Start.Outcome(obstacles, listeners, config.areComplete() || byImageDefaults);
    }

    /** Such a leader still answers ruok, and on its admin server. */
    private static void checkLeaderServes(ZooKeeperConfig config, EngineContainer server, StartFailures failures) {
        if (config.servers().size() < 2
                || config.value("leaderServes").filter("no"::equals).isEmpty()) {
            return;
        }
        Stream.of("liveness", "startup", "readiness")
                .filter(name -> new ProbeChecks(server)
                        .needingQuorum(name + "Probe")
                        .filter(probe -> probe.get("exec").present()
                                && server.container().linesOf(probe).stream()
                                        .noneMatch(line -> line.contains("/commands")))
                        .isPresent())
                .findFirst()
                .ifPresent(name -> failures.cripple(
                        "leaderServes",
                        "keeps the leader from serving clients, and the %s probe passes only on a member that does, so it fails on whichever leads"
                                .formatted(name),
                        "Remove the setting, or probe the admin server, which the leader still answers.",
                        true));
    }

    /** The keys of zoo.cfg, and the system properties that stand for keys. */
    public static GivenSettings given(EngineContainer server) {
        return ZooKeeperConfig.given(server);
    }
}

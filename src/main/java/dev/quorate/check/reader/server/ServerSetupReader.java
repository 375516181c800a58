package dev.quorate.check.reader.server;

import dev.quorate.check.reader.pod.EngineContainer;
import dev.quorate.check.reader.server.etcd.EtcdStart;
import dev.quorate.check.reader.server.settings.Start;
import dev.quorate.check.reader.server.zookeeper.ZooKeeperStart;
import dev.quorate.manifest.Field;
import dev.quorate.model.server.ProcessUser;
import dev.quorate.model.server.ServerSetup;
import dev.quorate.model.value.Lazy;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads how a pod sets up its engine's process. */
public final class ServerSetupReader {
    private ServerSetupReader() {}

    public static ServerSetup read(Field pod, EngineContainer server) {
        ContainerObstacles container = new ContainerObstacles(pod, server);
        Optional<ProcessUser> user = container.user();
        Start start = new Start(
                pod, server, server.engine().versions().of(server.container().image()), user.map(ProcessUser::id));
        Start.Outcome settings = switch (server.engine().startup().flags().orElse("")) {
            case "etcd" -> EtcdStart.read(start);
            case "zookeeper" -> ZooKeeperStart.read(start);
            case "clickhouse-keeper" -> Start.Outcome.of(KeeperObstacles.of(server));
            case "cockroachdb" -> Start.Outcome.of(CockroachObstacles.of(server, start.release()));
            default -> Start.Outcome.of(List.of());
        };
        return new ServerSetup(
                Stream.of(
                                container.all(),
                                new PodObstacles(pod, server).all(),
                                new InitObstacles(pod, user.map(ProcessUser::id))
                                        .all()
                                        .toList(),
                                settings.obstacles())
                        .flatMap(List::stream)
                        .distinct()
                        .toList(),
                settings.listeners(),
                new ProbeReader(
                                server.container(),
                                new ImagePrograms(
                                        server.engine(), server.container().field()))
                        .all(),
                user,
                server.isInFullView(),
                settings.defaultsKnown(),
                new Lazy<>(new ServerIdentity(server)::rejoinSettings));
    }
}

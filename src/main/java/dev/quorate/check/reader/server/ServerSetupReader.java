package dev.quorate.check.reader.server;

import dev.quorate.check.reader.pod.EngineContainer;
import dev.quorate.check.reader.shell.ShellVariables;
import dev.quorate.manifest.Field;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.profile.FlagTable;
import dev.quorate.model.server.Listeners;
import dev.quorate.model.server.Probe;
import dev.quorate.model.server.ServerSetup;
import dev.quorate.model.server.StartObstacle;
import dev.quorate.model.value.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads how a pod sets up its engine's process. */
public final class ServerSetupReader {
    private static final int HIGHEST_PORT = 65_535;

    private ServerSetupReader() {}

    public static ServerSetup read(Field pod, EngineContainer server) {
        ContainerObstacles container = new ContainerObstacles(pod, server);
        List<EtcdOptions> starts = etcdStarts(server);
        List<StartObstacle> obstacles = new ArrayList<>(container.all());
        starts.forEach(options -> obstacles.addAll(EtcdObstacles.of(options, server)));
        return new ServerSetup(
                obstacles.stream().distinct().toList(),
                starts.size() == 1 ? EtcdListeners.of(starts.get(0), isAlone(pod)) : Listeners.UNKNOWN,
                Stream.of("startup", "liveness", "readiness")
                        .flatMap(name -> probe(name, server.container().field(), container).stream())
                        .toList(),
                container.user(),
                server.isInFullView());
    }

    /** None for a release that the table does not have. */
    private static List<EtcdOptions> etcdStarts(EngineContainer server) {
        EngineProfile engine = server.engine();
        Optional<Version> release = engine.startup()
                .flags()
                .flatMap(it -> engine.versions().of(server.container().image()));
        if (release.isEmpty()) {
            return List.of();
        }
        FlagTable table = FlagTable.named(engine.startup().flags().orElseThrow());
        return server.starts().stream()
                .filter(start -> table.hasSeriesOf(release.get())
                        && engine.recognition().servers().stream().anyMatch(start::matches))
                .map(start -> new EtcdOptions(server, start, table, release.get()))
                .toList();
    }

    private static boolean isAlone(Field pod) {
        return pod.get("containers").items().size() == 1
                && !pod.get("hostNetwork").is("true")
                && pod.get("initContainers").items().stream()
                        .noneMatch(it -> it.get("restartPolicy").is("Always"));
    }

    /** Nothing for one that calls another host, or runs a program that may be there. */
    private static Optional<Probe> probe(String name, Field container, ContainerObstacles image) {
        Field probe = container.get(name + "Probe");
        Field program = probe.get("exec", "command").item(0);
        if (program.is(image::lacks)) {
            return Optional.of(new Probe(name, new Probe.MissingProgram(program.orEmpty()), program));
        }
        Field handler = probe.get("httpGet").or(probe.get("tcpSocket")).or(probe.get("grpc"));
        Field port = handler.get("port");
        if (!port.is(ShellVariables::isKnown) || handler.get("host").present()) {
            return Optional.empty();
        }
        Probe.Protocol protocol = switch (handler.key()) {
            case "httpGet" -> handler.get("scheme").is("HTTPS") ? Probe.Protocol.HTTPS : Probe.Protocol.HTTP;
            case "grpc" -> Probe.Protocol.GRPC;
            default -> Probe.Protocol.TCP;
        };
        Optional<Field> number = port.is(it -> it.matches("\\d+"))
                ? Optional.of(port)
                : container.get("ports").named(port.orEmpty()).map(it -> it.get("containerPort"));
        if (number.isEmpty()) {
            return Optional.of(new Probe(name, new Probe.UndeclaredPort(port.orEmpty()), port));
        }
        String path = handler.get("path").orEmpty().split("\\?", 2)[0];
        return number.flatMap(Field::scalar)
                .filter(it -> it.matches("\\d{1,5}"))
                .map(Integer::valueOf)
                .filter(it -> it <= HIGHEST_PORT)
                .map(it -> new Probe(name, new Probe.Port(protocol, it, path), handler));
    }
}

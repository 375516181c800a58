package dev.quorate.check.reader.probe;

import dev.quorate.check.reader.pod.EngineContainer;
import dev.quorate.check.reader.server.settings.GivenSettings;
import dev.quorate.manifest.Field;
import java.util.Optional;

/** What an engine's probes tell of its membership. Each is named by its field, such as {@code readinessProbe}. */
public record ProbeChecks(EngineContainer server) {
    /** The probe, if it passes only while there is a quorum. */
    public Optional<Field> needingQuorum(String probe) {
        return Optional.of(server.container().field().get(probe))
                .filter(it -> server.engine().hazards().needsQuorum(checkOf(it)));
    }

    /** The probe, if a member that starts passes it only once its peers are back. A recovery switch ends that wait. */
    public Optional<Field> awaitingPeers(String probe) {
        return needingQuorum(probe)
                .or(() -> Optional.of(server.container().field().get(probe))
                        .filter(it -> it.present()
                                && server.engine()
                                        .restarts()
                                        .checksThatAwaitPeers()
                                        .matches(it.get("tcpSocket").present() ? "tcp" : checkOf(it)))
                        .filter(it -> server.first(server.engine().hazards().recovery()).stream()
                                .noneMatch(GivenSettings::isYes)));
    }

    /** The probe, if it passes as soon as the process runs. */
    public Optional<Field> passingAlone(String probe) {
        return Optional.of(server.container().field().get(probe))
                .filter(it -> needingQuorum(probe).isEmpty()
                        && (it.get("tcpSocket").present()
                                || it.get("grpc").present()
                                || server.engine().hazards().processChecks().matches(checkOf(it))));
    }

    private String checkOf(Field probe) {
        return probe.get("httpGet", "path")
                .scalar()
                .orElseGet(() -> String.join("; ", server.container().linesOf(probe)));
    }
}

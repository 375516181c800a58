package dev.quorate.cluster.plan;

import dev.quorate.cluster.facts.ClusterFacts;
import dev.quorate.cluster.quorum.EngineSteps;
import dev.quorate.cluster.state.Decision;
import dev.quorate.cluster.state.EngineCall;
import dev.quorate.cluster.state.EngineView.Format;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.model.value.Version;
import java.util.Optional;

/**
 * Keeps an upgrade reversible until the spec says otherwise. The format is held at all times, so no order of restarts and
 * repairs can finalise by accident.
 */
final class UpgradeFinalization {
    private UpgradeFinalization() {}

    static Optional<Decision> next(ClusterFacts cluster) {
        Format format = cluster.observation().engine().format().orElse(null);
        MemberRecord via = cluster.members().stream()
                .filter(it -> cluster.isHealthy(it.name()))
                .findFirst()
                .orElse(null);
        if (format == null || via == null) {
            return Optional.empty();
        }
        boolean due = target(cluster)
                        .filter(series -> format.series().isBefore(series)
                                && cluster.spec().finalizeVersion().equals(Optional.of(series)))
                        .isPresent()
                && cluster.members().stream()
                        .allMatch(it -> it.revision().equals(cluster.targetRevision())
                                && it.verified()
                                && cluster.isHealthy(it.name()));
        if (format.moving() || (due && !format.held())) {
            return Optional.of(new Decision.Wait("Waiting for the engine to finalise the upgrade"));
        }
        return due || !format.held()
                ? Optional.of(
                        EngineSteps.ask(cluster, due ? EngineCall.RELEASE_FORMAT : EngineCall.HOLD_FORMAT, via.name()))
                : Optional.empty();
    }

    /** Why no more members may get the newest revision. */
    static Optional<String> objection(ClusterFacts cluster) {
        return cluster.observation()
                .engine()
                .format()
                .flatMap(format -> target(cluster).flatMap(series -> {
                    if (series.isBefore(format.series())) {
                        return Optional.of("the upgrade to %s is final".formatted(format.series()));
                    }
                    boolean releasing = cluster.inFlight()
                            .filter(it -> it.call() == EngineCall.RELEASE_FORMAT && it.isOpen())
                            .isPresent();
                    return Optional.of("the data's format is not held").filter(it -> !format.held() || releasing);
                }));
    }

    private static Optional<Version> target(ClusterFacts cluster) {
        return Version.parse(cluster.spec().pods().version()).map(Version::series);
    }
}

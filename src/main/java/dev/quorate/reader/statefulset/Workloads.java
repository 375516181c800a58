package dev.quorate.reader.statefulset;

import dev.quorate.manifest.Field;
import dev.quorate.model.FieldClass;
import dev.quorate.model.Mark;
import dev.quorate.model.Membership;
import dev.quorate.model.Turnover;
import dev.quorate.model.Weakness;
import dev.quorate.model.Workload;
import dev.quorate.reader.pod.Server;
import dev.quorate.reader.pod.Spreading;
import java.util.Optional;

/** How a StatefulSet runs its pods, and what they do about the membership by themselves. */
final class Workloads {
    private Workloads() {}

    static Workload.Builder of(Field root, Server server, Members list) {
        Field spec = root.get("spec");
        Field status = root.get("status");
        Field selector = spec.get("selector", "matchLabels");
        Field service = spec.get("serviceName");
        Field order = spec.get("podManagementPolicy");
        boolean leavesOnStop = server.leavesOnStop();
        Turnover turnover = turnover(root, server, list, leavesOnStop);
        Workload.Builder workload = new Workload.Builder(
                        selector.or(spec.get("template", "metadata", "labels")).scalars(), turnover)
                .rollingOut(!status.get("currentRevision")
                        .scalar()
                        .equals(status.get("updateRevision").scalar()))
                .lostAtZero(lostAtZero(spec, leavesOnStop))
                .knownBy("selector", Mark.ofSelector(selector))
                .with(Weakness.UNSPREAD, Spreading.missingIn(spec.get("template", "spec")))
                .with(Weakness.LIVENESS_NEEDS_QUORUM, server.needingQuorum("livenessProbe"))
                // Members that leave as they stop shrink to one, which is a quorum by itself.
                .with(
                        Weakness.START_NEEDS_QUORUM,
                        order.is("Parallel") || leavesOnStop
                                ? Optional.empty()
                                : server.needingQuorum("readinessProbe").map(probe -> order.or(probe)));
        workload.immutable(service, server.engine().peers().isPresent() ? FieldClass.IDENTITY : FieldClass.INERT)
                .immutable(selector, FieldClass.IDENTITY)
                .immutable(order, FieldClass.INERT)
                .immutable(spec.get("selector", "matchExpressions"), FieldClass.INERT)
                .immutable(spec.get("volumeClaimTemplates"), FieldClass.STORAGE);
        // CockroachDB's nodes learn each other's addresses anew at every start.
        if (server.engine().peers().isPresent()) {
            workload.knownBy("peer service", new Mark(service.scalar().orElse("none"), service, Mark.Effect.ESTRANGES));
        }
        Field container = server.container().field();
        server.marks().forEach(workload::knownBy);
        list.marks()
                .forEach((name, value) -> workload.knownBy(name, new Mark(value, container, Mark.Effect.ESTRANGES)));
        if (!list.hosts().isEmpty()) {
            workload.knownBy(
                    "list of peers", new Mark(String.join(", ", list.hosts()), container, Mark.Effect.OVERLAPS));
        }
        return workload;
    }

    private static Turnover turnover(Field root, Server server, Members list, boolean leavesOnStop) {
        String chart = root.get("metadata", "labels", "helm.sh/chart").scalar().orElse("");
        Turnover.Joining joining = Turnover.Joining.NEVER;
        if (server.joinsByItself()) {
            joining = Turnover.Joining.SINGLY;
        } else if (!server.isStartInView() && !list.namesOwnPods()) {
            joining = Turnover.Joining.UNKNOWN;
        }
        // The chart's Job goes by the list, which `kubectl scale` leaves as it is.
        boolean removedByJob = joining == Turnover.Joining.SINGLY
                && server.engine().scripts().removingCharts().matches(chart)
                && list.listsOnly(
                        Membership.sizeIn(root.get("spec", "replicas")).orElse(0));
        return new Turnover(joining, leavesOnStop || removedByJob, false);
    }

    private static Optional<String> lostAtZero(Field spec, boolean leavesOnStop) {
        return leavesOnStop
                ? Optional.of("each takes itself out of the membership as it stops")
                : Optional.of("their claims are deleted with them")
                        .filter(it -> spec.get("persistentVolumeClaimRetentionPolicy", "whenScaled")
                                .is("Delete"));
    }
}

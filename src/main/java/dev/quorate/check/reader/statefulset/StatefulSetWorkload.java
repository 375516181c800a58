package dev.quorate.check.reader.statefulset;

import dev.quorate.check.reader.pod.EngineContainer;
import dev.quorate.check.reader.pod.PodSpecValidator;
import dev.quorate.check.reader.pod.PodSpreading;
import dev.quorate.check.reader.pod.ResolvedContainer;
import dev.quorate.check.reader.probe.ProbeChecks;
import dev.quorate.check.reader.server.ServerIdentity;
import dev.quorate.check.reader.server.ServerSetupReader;
import dev.quorate.manifest.Field;
import dev.quorate.model.api.FieldEffect;
import dev.quorate.model.ensemble.IdentityValue;
import dev.quorate.model.ensemble.Membership;
import dev.quorate.model.ensemble.MembershipHandling;
import dev.quorate.model.ensemble.Workload;
import dev.quorate.model.ensemble.WorkloadWeakness;
import dev.quorate.model.profile.Clustering;
import dev.quorate.model.server.ServerSetup;
import dev.quorate.model.value.LabelSelector;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** How a StatefulSet runs its pods, and what they do about the membership by themselves. */
final class StatefulSetWorkload {
    private StatefulSetWorkload() {}

    static Workload.Builder of(Field root, EngineContainer server, StatefulSetMembers list) {
        Field spec = root.get("spec");
        Field status = root.get("status");
        Field selector = spec.get("selector", "matchLabels");
        Field service = spec.get("serviceName");
        Field order = spec.get("podManagementPolicy");
        StatefulSetStorage disks = new StatefulSetStorage(spec, server);
        IdentityValue selects = selectorOf(spec);
        if (selects.fit() != IdentityValue.Fit.IMPLIED) {
            PodSpecValidator.read(spec.get("template", "spec"), disks.claimNames());
        }
        ServerSetup setup = ServerSetupReader.read(spec.get("template", "spec"), server);
        ProbeChecks probes = new ProbeChecks(server);
        boolean leavesOnStop = server.leavesOnStop();
        // Members that leave as they stop shrink to one, which is a quorum by itself.
        Optional<Field> waitsForPeers = probes.needingQuorum("readinessProbe").filter(probe -> !leavesOnStop);
        MembershipHandling membershipHandling = membershipHandling(root, server, list, leavesOnStop);
        Workload.Builder workload = new Workload.Builder(
                        selector.or(spec.get("template", "metadata", "labels")).scalars(), membershipHandling)
                .rollingOut(!status.get("currentRevision")
                        .scalar()
                        .equals(status.get("updateRevision").scalar()))
                .lostAtZero(lostAtZero(spec, leavesOnStop))
                .identifiedBy("selector", selects)
                .with(WorkloadWeakness.READ_ONLY_DIRECTORY, disks.readOnly())
                .with(WorkloadWeakness.ERASED_AT_START, disks.erased().filter(it -> !server.joinsByItself()))
                .with(WorkloadWeakness.RESTORES_BY_ITSELF, disasterRecovery(server.container()))
                .with(WorkloadWeakness.NO_CLUSTER_DNS, withoutClusterDns(spec.get("template", "spec")))
                .with(WorkloadWeakness.UNSPREAD, PodSpreading.missingIn(spec.get("template", "spec")))
                .with(WorkloadWeakness.LIVENESS_NEEDS_QUORUM, probes.needingQuorum("livenessProbe"))
                .with(WorkloadWeakness.READINESS_NEEDS_QUORUM, waitsForPeers)
                .with(
                        WorkloadWeakness.STARTUP_NEEDS_QUORUM,
                        probes.needingQuorum("startupProbe").filter(probe -> !leavesOnStop))
                .with(
                        WorkloadWeakness.READY_ALONE,
                        probes.passingAlone("readinessProbe")
                                .filter(probe ->
                                        probes.needingQuorum("startupProbe").isEmpty()
                                                && spec.get("template", "spec", "readinessGates")
                                                        .items()
                                                        .isEmpty()))
                .withIf(list.isSurelyAbsent(setup), WorkloadWeakness.NO_MEMBER_LIST, spec.get("replicas"))
                .running(setup)
                .with(
                        WorkloadWeakness.START_NEEDS_QUORUM,
                        probes.awaitingPeers("readinessProbe")
                                .filter(probe -> !leavesOnStop && !order.is("Parallel"))
                                .map(order::or))
                // Another container may be there to unseal it.
                .withIf(
                        server.engine()
                                        .restarts()
                                        .unsealedBy()
                                        .filter(it -> !server.hasSetting(it))
                                        .isPresent()
                                && server.container().showsAllFiles()
                                && server.mayHaveConfiguration()
                                && spec.get("template", "spec", "containers")
                                                .items()
                                                .size()
                                        == 1
                                && !server.container()
                                        .field()
                                        .get("lifecycle", "postStart")
                                        .present(),
                        WorkloadWeakness.STARTS_SEALED,
                        spec);
        workload.immutable(service, server.engine().peers().isPresent() ? FieldEffect.IDENTITY : FieldEffect.INERT);
        // One that does not match was never stored.
        if (selects.fit() == IdentityValue.Fit.FITS) {
            workload.immutable(selector, FieldEffect.IDENTITY)
                    .immutable(spec.get("selector", "matchExpressions"), FieldEffect.INERT);
        }
        workload.immutable(order, FieldEffect.INERT).immutable(spec.get("volumeClaimTemplates"), FieldEffect.STORAGE);
        // CockroachDB's nodes learn each other's addresses anew at every start.
        if (server.engine().peers().isPresent()) {
            workload.identifiedBy("peer service", service.scalar().orElse("none"), service);
        }
        return identify(workload, server, list);
    }

    /** On the node's network, the default policy is the node's too. */
    private static Optional<Field> withoutClusterDns(Field pod) {
        Field policy = pod.get("dnsPolicy");
        return Optional.of(policy)
                .filter(it -> it.is("Default"))
                .or(() -> Optional.of(pod.get("hostNetwork"))
                        .filter(it -> it.is("true") && (!policy.present() || policy.is("ClusterFirst"))))
                .filter(it -> !pod.get("hostAliases").present()
                        && !pod.get("dnsConfig", "nameservers").present());
    }

    /** Adds what the members know each other by. */
    static Workload.Builder identify(Workload.Builder workload, EngineContainer server, StatefulSetMembers list) {
        return workload.identifiedBy(new ServerIdentity(server)::values).identifiedBy(list::identityValues);
    }

    /** The first versions of the API take the template's labels for a selector that is left out. */
    private static IdentityValue selectorOf(Field spec) {
        Field selector = spec.get("selector");
        Field labels = spec.get("template", "metadata", "labels");
        if (!selector.present()) {
            return IdentityValue.ofSelector(labels).that(IdentityValue.Fit.IMPLIED);
        }
        boolean matches = new LabelSelector(selector).selects(labels.scalars());
        return IdentityValue.ofSelector(selector.get("matchLabels"))
                .that(matches ? IdentityValue.Fit.FITS : IdentityValue.Fit.STRAY);
    }

    private static MembershipHandling membershipHandling(
            Field root, EngineContainer server, StatefulSetMembers list, boolean leavesOnStop) {
        String chart = root.get("metadata", "labels", "helm.sh/chart").orEmpty();
        MembershipHandling.Joining joining = MembershipHandling.Joining.NEVER;
        if (server.joinsByItself()) {
            joining = MembershipHandling.Joining.SINGLY;
        } else if (server.engine().clustering().joinsByHand() || (!server.startInView() && !list.namesOwnPods())) {
            joining = MembershipHandling.Joining.UNKNOWN;
        }
        // The chart's Job goes by the list, which `kubectl scale` leaves as it is.
        boolean removedByJob = joining == MembershipHandling.Joining.SINGLY
                && server.engine().scripts().removingCharts().matches(chart)
                && list.listsOnly(
                        Membership.sizeIn(root.get("spec", "replicas")).orElse(0));
        Optional<Clustering.Fixed> fixed =
                server.engine().clustering().fixed().filter(it -> server.hasSetting(it.with()));
        boolean grows = fixed.flatMap(Clustering.Fixed::growsSince)
                .flatMap(since -> server.engine()
                        .versions()
                        .of(server.container().image())
                        .filter(it -> !it.isBefore(since)))
                .isPresent();
        Optional<String> reason = fixed.map(Clustering.Fixed::reason);
        return new MembershipHandling(
                joining, leavesOnStop || removedByJob, false, false, reason.filter(it -> !grows), reason);
    }

    private static Optional<String> lostAtZero(Field spec, boolean leavesOnStop) {
        return leavesOnStop
                ? Optional.of("each takes itself out of the membership as it stops")
                : Optional.of("their claims are deleted with them")
                        .filter(it -> spec.get("persistentVolumeClaimRetentionPolicy", "whenScaled")
                                .is("Delete"));
    }

    /** The switch of Bitnami's etcd image. */
    private static Optional<Field> disasterRecovery(ResolvedContainer container) {
        String name = "ETCD_DISASTER_RECOVERY";
        return container
                .variables()
                .get(name)
                .filter(it -> Set.of("yes", "true", "1").contains(it.toLowerCase(Locale.ROOT)))
                .map(on -> container.field().get("env").named(name).orElse(container.field()));
    }
}

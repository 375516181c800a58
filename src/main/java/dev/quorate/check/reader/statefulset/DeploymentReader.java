package dev.quorate.check.reader.statefulset;

import dev.quorate.check.reader.pod.BudgetFinder;
import dev.quorate.check.reader.pod.ConfigMaps;
import dev.quorate.check.reader.pod.EngineContainer;
import dev.quorate.check.reader.pod.EngineContainerFinder;
import dev.quorate.check.reader.pod.IntOrPercent;
import dev.quorate.check.reader.pod.PodDependencies;
import dev.quorate.check.reader.probe.ProbeChecks;
import dev.quorate.check.reader.server.ServerSetupReader;
import dev.quorate.check.reader.trust.TrustReader;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.edit.Edit;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.Membership;
import dev.quorate.model.ensemble.MembershipHandling;
import dev.quorate.model.ensemble.RolloutStrategy;
import dev.quorate.model.ensemble.Workload;
import dev.quorate.model.ensemble.WorkloadWeakness;
import dev.quorate.model.network.PeerNetwork;
import dev.quorate.model.pod.Member;
import dev.quorate.model.pod.PodTemplate;
import dev.quorate.model.profile.EngineProfiles;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.reading.Reader;
import dev.quorate.model.reading.Reading;
import dev.quorate.model.value.Declared;
import dev.quorate.model.value.GroupKind;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Reads a Deployment that runs an engine. Its pods are all alike, so unless they find each other by themselves it is one
 * member, however many there are: a server on its own, or one of a list whose others are declared elsewhere.
 */
public record DeploymentReader(EngineProfiles engines) implements Reader {
    @Override
    public Set<GroupKind> consults() {
        return PodDependencies.kindsWith(GroupKind.ISSUER, GroupKind.BUDGET);
    }

    @Override
    public void read(Reading.Builder reading, ObjectLookup lookup) {
        Manifest manifest = reading.manifest();
        Field spec = reading.root().get("spec");
        Field pod = spec.get("template", "spec");
        ConfigMaps configMaps = new ConfigMaps(lookup, manifest, manifest.id().namespace());
        EngineContainerFinder servers = new EngineContainerFinder(pod, configMaps);
        EngineContainer server = StatefulSetReader.server(engines, servers.candidates(engines), reading.root(), servers)
                .orElse(null);
        if (server == null) {
            reading.addOtherPart("", pod.get("containers"));
            reading.clearInputErrors();
            engines.annotatedOn(reading.root());
            return;
        }

        Field replicas = spec.get("replicas");
        OptionalInt size = Membership.sizeIn(replicas);
        int pods = size.orElse(0);
        StatefulSetMembers list = new StatefulSetMembers(manifest, server);
        boolean unrelated = pods > 1 && !server.findsPeers();
        List<Member> members = IntStream.range(0, unrelated ? 1 : pods)
                .mapToObj(index -> new Member(
                        manifest.id().name() + "-" + index, server.role().orElse(Member.Role.VOTER), 0, false))
                .toList();
        List<String> others = members.size() > 1 ? List.of() : list.outsideVoters(1);
        Membership membership = size.isEmpty()
                ? Membership.unknown(replicas)
                : new Membership(
                        Membership.State.RUNNING,
                        members,
                        others,
                        Set.of(),
                        replicas,
                        List.of(),
                        count -> Optional.of(new Edit.Set(replicas, count)));
        boolean alone = members.size() <= 1 && others.isEmpty();

        StatefulSetStorage disks = new StatefulSetStorage(spec, server);
        // The fixes for a StatefulSet add claim templates, which a Deployment cannot have.
        PodTemplate.Storage storage = new PodTemplate.Storage(disks.storage().directories(), List.of(), List.of());
        boolean keepsNothing =
                storage.ephemeral().size() == storage.directories().size();
        // No labels: its pods have random names, so none can be matched to a member.
        Workload.Builder workload = new Workload.Builder(
                        Map.of(),
                        new MembershipHandling(
                                server.joinsByItself()
                                        ? MembershipHandling.Joining.SINGLY
                                        : MembershipHandling.Joining.UNKNOWN,
                                server.leavesOnStop(),
                                false))
                .with(WorkloadWeakness.UNRELATED_REPLICAS, Optional.of(replicas).filter(it -> unrelated))
                .with(WorkloadWeakness.THROWAWAY, Optional.of(spec).filter(it -> alone && keepsNothing))
                .with(WorkloadWeakness.SHARED_DIRECTORY, disks.shared(storage))
                .with(WorkloadWeakness.READ_ONLY_DIRECTORY, disks.readOnly())
                .with(WorkloadWeakness.LIVENESS_NEEDS_QUORUM, new ProbeChecks(server).needingQuorum("livenessProbe"))
                .needing(PodDependencies.of(pod, lookup))
                .running(ServerSetupReader.read(pod, server));
        StatefulSetWorkload.identify(workload, server, list);
        reading.add(new Ensemble(
                        spec,
                        server.engine(),
                        membership,
                        StatefulSetReader.template(spec, server, servers, storage),
                        rollout(spec, members.size()),
                        alone
                                ? Optional.empty()
                                : BudgetFinder.covering(
                                        spec.get("template", "metadata", "labels")
                                                .scalars(),
                                        members.size(),
                                        others.size(),
                                        manifest,
                                        lookup),
                        workload.build())
                .on(PeerNetwork.among(list.hosts(), List.of()).trusting(new TrustReader(configMaps).of(server))));
    }

    private static RolloutStrategy rollout(Field spec, int members) {
        Field type = spec.get("strategy", "type");
        Field maxUnavailable = spec.get("strategy", "rollingUpdate", "maxUnavailable");
        // By default a quarter of the pods go together.
        Declared<Integer> together = type.is("Recreate")
                ? new Declared<>(members, type)
                : new Declared<>(
                        Math.max(
                                1,
                                IntOrPercent.of(maxUnavailable, members, RoundingMode.DOWN)
                                        .orElse(members / 4)),
                        maxUnavailable);
        return new RolloutStrategy(together, Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());
    }
}

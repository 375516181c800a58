package dev.quorate.check.reader.statefulset;

import dev.quorate.check.reader.custom.PodFields;
import dev.quorate.check.reader.network.StatefulSetNetwork;
import dev.quorate.check.reader.pod.BudgetFinder;
import dev.quorate.check.reader.pod.ConfigMaps;
import dev.quorate.check.reader.pod.EngineContainer;
import dev.quorate.check.reader.pod.EngineContainerFinder;
import dev.quorate.check.reader.pod.IntOrPercent;
import dev.quorate.check.reader.pod.PodDependencies;
import dev.quorate.check.reader.pod.ResolvedContainer;
import dev.quorate.check.reader.probe.ProbeChecks;
import dev.quorate.check.reader.trust.TrustReader;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.edit.Edit;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.Membership;
import dev.quorate.model.ensemble.RolloutStrategy;
import dev.quorate.model.ensemble.WorkloadWeakness;
import dev.quorate.model.pod.EngineRelease;
import dev.quorate.model.pod.Member;
import dev.quorate.model.pod.PodTemplate;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.profile.EngineProfiles;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.reading.Reader;
import dev.quorate.model.reading.Reading;
import dev.quorate.model.value.Declared;
import dev.quorate.model.value.EngineFlag;
import dev.quorate.model.value.GroupKind;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Reads a StatefulSet that runs an engine with no operator above it.
 *
 * @param operatorGroups the API groups whose StatefulSets follow a custom resource, and may each be one member of many
 */
public record StatefulSetReader(EngineProfiles engines, Set<String> operatorGroups, OwnerCheck owners)
        implements Reader {

    /** Says whether an owner reference to a custom resource hands the StatefulSet over to that one's reader. */
    @FunctionalInterface
    public interface OwnerCheck {
        boolean accepts(Field owner, Manifest set, ObjectLookup lookup);
    }

    /** One that takes only a real owner of one of these kinds. */
    public static OwnerCheck verifying(
            Supplier<Set<GroupKind>> kinds, BiFunction<Manifest, ObjectLookup, Reading> reader) {
        return (owner, set, lookup) -> kinds.get().contains(StatefulSetOwners.kindOf(owner))
                && StatefulSetOwners.isReal(owner, set, lookup, found -> reader.apply(found, lookup));
    }

    @Override
    public Set<GroupKind> consults() {
        return PodDependencies.kindsWith(
                GroupKind.ISSUER,
                GroupKind.SERVICE,
                GroupKind.BUDGET,
                GroupKind.NETWORK_POLICY,
                GroupKind.CILIUM_POLICY,
                GroupKind.CALICO_POLICY);
    }

    @Override
    public void read(Reading.Builder reading, ObjectLookup lookup) {
        Manifest manifest = reading.manifest();
        if (StatefulSetOwners.operatorOwnersOf(manifest, operatorGroups).stream()
                .anyMatch(owner -> owners.accepts(owner, manifest, lookup))) {
            reading.addOtherPart("", manifest.read().get("metadata", "ownerReferences"));
            return;
        }
        Field root = reading.root();
        Field spec = root.get("spec");
        Field pod = spec.get("template", "spec");
        ConfigMaps configMaps = new ConfigMaps(lookup, manifest, manifest.id().namespace());
        EngineContainerFinder servers = new EngineContainerFinder(pod, configMaps);
        List<EngineProfile> candidates = servers.candidates(engines);
        Optional<EngineContainer> found =
                server(engines, candidates, root, servers).filter(it -> !isAlone(it, manifest, lookup));
        StatefulSetData.of(manifest, servers, candidates, lookup).ifPresent(reading::add);
        Optional<StatefulSetMembers> list = found.map(server -> new StatefulSetMembers(manifest, server));

        Optional<Membership> membership = found.flatMap(
                        server -> list.orElseThrow().membership(spec, server))
                .map(it -> withSiblings(it, manifest, found.orElseThrow(), list.orElseThrow(), lookup));
        if (found.isEmpty() || membership.isEmpty()) {
            if (!servers.containers().isEmpty()) {
                reading.clearInputErrors();
                engines.annotatedOn(root);
            }
            reading.addOtherPart("", spec.get("template", "spec", "containers"));
            return;
        }
        EngineContainer server = found.get();
        StatefulSetStorage disks = new StatefulSetStorage(spec, server);
        PodTemplate template = template(spec, server, servers, disks.storage());
        Ensemble ensemble = new Ensemble(
                spec,
                server.engine(),
                membership.get(),
                template,
                rollout(spec, membership.get().members(), server, servers.containers()),
                BudgetFinder.covering(
                        spec.get("template", "metadata", "labels").scalars(),
                        membership.get().members().size(),
                        list.orElseThrow()
                                .outsideVoters(membership.get().members().size())
                                .size(),
                        manifest,
                        lookup),
                StatefulSetWorkload.of(root, server, list.orElseThrow())
                        .with(WorkloadWeakness.SHARED_DIRECTORY, disks.shared(template.storage()))
                        .needing(PodDependencies.of(pod, lookup))
                        .build());
        reading.add(ensemble.on(StatefulSetNetwork.of(
                        ensemble,
                        list.orElseThrow().hosts(),
                        list.orElseThrow().ownPeers(),
                        list.orElseThrow().memberServices(),
                        lookup)
                .trusting(new TrustReader(configMaps).of(server))));
    }

    /** A server with no cluster to be part of has no quorum, unless that is what the change takes away. */
    private static boolean isAlone(EngineContainer server, Manifest set, ObjectLookup lookup) {
        return server.mode() == EngineContainer.Mode.STANDALONE
                && !server.engine().recognition().setup().clustered().isEmpty()
                && !StatefulSetData.wasSeveral(set, lookup);
    }

    private static Membership withSiblings(
            Membership own, Manifest set, EngineContainer server, StatefulSetMembers list, ObjectLookup lookup) {
        return list.namesOwnPods() || !own.outsideVoters().isEmpty()
                ? own
                : own.beside(SiblingSets.of(set, server, lookup).voters());
    }

    /** The annotation names what is not recognised. It does not turn one built-in engine into another. */
    static Optional<EngineContainer> server(
            EngineProfiles engines, List<EngineProfile> candidates, Field root, EngineContainerFinder servers) {
        Optional<EngineProfile> named = engines.annotatedOn(root);
        if (named.isEmpty()) {
            return servers.recognise(candidates);
        }
        return servers.named(named.get())
                .map(server -> servers.recognise(candidates)
                        .filter(real -> engines.isBuiltIn(named.get())
                                && real.container() == server.container()
                                && !real.engine().id().equals(named.get().id()))
                        .orElse(server));
    }

    static PodTemplate template(
            Field spec, EngineContainer server, EngineContainerFinder servers, PodTemplate.Storage storage) {
        ResolvedContainer container = server.container();
        List<EngineFlag> flags = new ArrayList<>(server.flags());
        flags.addAll(servers.recoveryInInit(server.engine()));
        return new PodTemplate(
                EngineRelease.of(container.image(), container.field().get("image"), server.engine(), flags),
                PodFields.compute(spec.get("template", "spec"), container.field(), server.reservations()),
                storage,
                PodFields.restartsIn(spec.get("template")));
    }

    private static RolloutStrategy rollout(
            Field spec, List<Member> members, EngineContainer server, List<ResolvedContainer> containers) {
        Field type = spec.get("updateStrategy", "type");
        Field maxUnavailable = spec.get("updateStrategy", "rollingUpdate", "maxUnavailable");
        Field partition = spec.get("updateStrategy", "rollingUpdate", "partition");
        boolean onDelete = type.oneOf(Set.of("RollingUpdate", "OnDelete")).equals(Optional.of("OnDelete"));
        int together = Math.max(
                1,
                IntOrPercent.of(maxUnavailable, members.size(), RoundingMode.DOWN)
                        .orElse(1));
        // The partition counts from the first ordinal, wherever that is.
        Set<String> held = members.stream()
                .limit(partition.count(Integer.MAX_VALUE).orElse(0))
                .map(Member::name)
                .collect(Collectors.toSet());
        // A pod is ready only after its startup probe, which paces only if it waits for the member to rejoin.
        boolean paced = new ProbeChecks(server).needingQuorum("startupProbe").isPresent()
                || !spec.get("template", "spec", "readinessGates").items().isEmpty()
                || containers.stream().anyMatch(StatefulSetReader::pacesRollout);
        return new RolloutStrategy(
                new Declared<>(together, maxUnavailable),
                Optional.of(type).filter(field -> onDelete),
                Optional.of(new Declared<>(held, partition)),
                Optional.of(server.container().field()).filter(field -> !paced),
                Optional.of(new Edit.Set(maxUnavailable, 1)));
    }

    /** An exporter is ready whether or not the engine is. */
    private static boolean pacesRollout(ResolvedContainer container) {
        Field field = container.field();
        String names = container.image().name() + " " + field.name();
        return !field.get("readinessProbe").entries().isEmpty()
                && !names.contains("exporter")
                && !names.contains("metrics");
    }
}

package dev.quorate.check.reader.kubeblocks;

import dev.quorate.check.reader.network.NetworkPolicies;
import dev.quorate.check.reader.pod.IntOrPercent;
import dev.quorate.check.reader.pod.PodSpreading;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.edit.Edit;
import dev.quorate.model.api.FieldEffect;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.LifecycleActions;
import dev.quorate.model.ensemble.Membership;
import dev.quorate.model.ensemble.MembershipHandling;
import dev.quorate.model.ensemble.Resizer;
import dev.quorate.model.ensemble.RolloutStrategy;
import dev.quorate.model.ensemble.Workload;
import dev.quorate.model.ensemble.WorkloadWeakness;
import dev.quorate.model.pod.Member;
import dev.quorate.model.profile.EngineProfiles;
import dev.quorate.model.profile.LifecycleAction;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.reading.Reader;
import dev.quorate.model.reading.Reading;
import dev.quorate.model.value.Declared;
import dev.quorate.model.value.GroupKind;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads each quorum component of a KubeBlocks Cluster as an ensemble. A sharding counts once, as any one shard. */
public record ClusterReader(EngineProfiles engines) implements Reader {

    @Override
    public Set<GroupKind> consults() {
        return Set.of(
                KubeBlocksApi.CLUSTER_DEFINITION,
                KubeBlocksApi.COMPONENT_DEFINITION,
                KubeBlocksApi.COMPONENT_VERSION,
                KubeBlocksApi.SHARDING_DEFINITION,
                GroupKind.CONFIG_MAP,
                GroupKind.BUDGET,
                GroupKind.NETWORK_POLICY);
    }

    @Override
    public boolean mayRenameClaim(Manifest object, String name) {
        return Component.listIn(object.read().get("spec")).stream()
                .flatMap(ComponentPodTemplates::claimPrefixes)
                .anyMatch(prefix -> name.startsWith(prefix + "-"));
    }

    @Override
    public void read(Reading.Builder reading, ObjectLookup lookup) {
        Manifest cluster = ClusterShorthand.expand(reading.manifest(), lookup);
        Field root = cluster.read(reading);
        engines.annotatedOn(root);
        DefinitionResolver resolver = new DefinitionResolver(engines, lookup, cluster);
        for (Component component : Component.listIn(root.get("spec"))) {
            DefinitionResolver.Resolved resolved = resolver.resolve(component);
            if (resolved.definition().isEmpty()) {
                reading.addOtherPart(component.part(), component.spec());
                if (resolved.name().isEmpty()) {
                    reportUnresolved(component);
                }
            } else if (Shardings.copiesOf(component) > 0) {
                ComponentDefinition definition = resolved.definition().get();
                Membership membership = membership(component, definition);
                Ensemble ensemble = new Ensemble(
                        component.variant().orElse(component.spec()),
                        component.part(),
                        definition.engine(),
                        membership,
                        new ComponentPodTemplates(component, resolved, lookup, cluster == reading.manifest()).all(),
                        rollout(component, definition, membership),
                        definition.lifecycle(),
                        PodLabels.budget(component, definition, lookup),
                        workload(component, definition),
                        Shardings.of(component));
                reading.add(NetworkPolicies.around(ensemble, lookup));
            }
        }
    }

    private static Workload workload(Component component, ComponentDefinition definition) {
        Map<String, String> labels = InstanceNames.areNamed(component) ? PodLabels.identifying(component) : Map.of();
        // Before 1.0, zero replicas was how a Cluster was stopped.
        boolean stops = KubeBlocksApi.isAlpha(component.manifest());
        boolean leaves = definition.support(LifecycleAction.LEAVE) == LifecycleActions.Support.PRESENT;
        Field retention = component.get("persistentVolumeClaimRetentionPolicy");
        Optional<String> lostAtZero = Optional.empty();
        if (!stops && leaves) {
            lostAtZero = Optional.of("KubeBlocks takes each out of the membership");
        } else if (!stops && !retention.get("whenScaled").is("Retain")) {
            lostAtZero = Optional.of("their claims are deleted with them");
        }
        boolean joins = definition.support(LifecycleAction.JOIN) != LifecycleActions.Support.MISSING;
        Field cluster = component.manifest().read().get("spec");
        boolean placed = component.get("affinity").or(cluster.get("affinity")).present();
        Field termination = cluster.get("terminationPolicy");
        boolean erases = !retention.get("whenDeleted").is("Retain");
        Workload.Builder workload = new Workload.Builder(
                        labels, joins ? MembershipHandling.MANAGED : MembershipHandling.NONE)
                .lostAtZero(lostAtZero)
                .with(
                        WorkloadWeakness.UNSPREAD,
                        PodSpreading.missingIn(component.get("schedulingPolicy").or(cluster.get("schedulingPolicy")))
                                .filter(it -> !placed))
                .withIf(erases && termination.is("Delete"), WorkloadWeakness.DELETION_ERASES_DATA, termination)
                .withIf(erases && termination.is("WipeOut"), WorkloadWeakness.DELETION_ERASES_BACKUPS, termination);
        // The CRD lets each be set once, which KubeBlocks does itself for the topology.
        workload.immutable(component.clusterDefinitionName(), FieldEffect.INERT)
                .immutable(component.cluster().get("topology"), FieldEffect.INERT);
        new PeerSettings(component, definition).addTo(workload);
        return workload.build();
    }

    private static void reportUnresolved(Component component) {
        Field reference = component.definitionName().or(component.get("componentDefRef"));
        reference.unknown(
                "The definition of %s was not found, so Quorate cannot tell whether it is a quorum."
                        .formatted(component.part()),
                "If it is one, lint its definition together with this Cluster.");
    }

    private static Membership membership(Component component, ComponentDefinition definition) {
        Field replicas = component.get("replicas");
        Optional<List<InstanceNames.Pod>> pods = InstanceNames.of(component);
        if (pods.isEmpty()) {
            return Membership.unknown(replicas);
        }
        Field offline = component.get("offlineInstances");
        if (!InstanceNames.areNamed(component) && !offline.items().isEmpty()) {
            offline.unknown(
                    "The manifest does not show these pods' names, so Quorate cannot tell which members are offline.",
                    "Take at most a minority of any one ensemble offline.");
        }
        // The stock ZooKeeper of 0.9 counts its voters by position, and later ones by ordinal.
        boolean byPosition = KubeBlocksApi.isAlpha(component.manifest());
        List<Member> members = new ArrayList<>();
        for (InstanceNames.Pod pod : pods.get()) {
            int rank = byPosition ? members.size() : pod.ordinal();
            members.add(
                    new Member(pod.name(), Member.Role.voterIf(rank < definition.votingOrdinals()), pod.template()));
        }
        boolean plain = InstanceNames.templatesOf(component).isEmpty()
                && !offline.present()
                && !component.get("ordinals").present();
        Resizer resizer = plain ? Resizer.setting(replicas) : Resizer.NONE;
        return Membership.running(members, replicas, InstanceNames.selection(component), resizer)
                .stoppedIf(component.get("stop").isTrue());
    }

    /** Both the Cluster's budget and the definition's strategy must allow a pod to go. */
    private static RolloutStrategy rollout(Component component, ComponentDefinition definition, Membership membership) {
        Field strategy = component.get("instanceUpdateStrategy");
        Field maxUnavailable = strategy.get("rollingUpdate", "maxUnavailable").or(strategy.get("maxUnavailable"));
        Field updated = strategy.get("rollingUpdate", "replicas").or(strategy.get("partition"));
        int pods = membership.members().size();
        // Releases after 1.1 round the number to update up, which lets more go together.
        int allowed = Math.min(
                Math.max(
                        1,
                        IntOrPercent.of(maxUnavailable, pods, RoundingMode.DOWN).orElse(1)),
                Math.max(1, IntOrPercent.of(updated, pods, RoundingMode.UP).orElse(pods)));
        Declared<Integer> together = new Declared<>(1, maxUnavailable);
        Edit oneAtATime = new Edit.Set(maxUnavailable, 1);
        if (definition.strategy().isPresent()) {
            ComponentDefinition.Strategy defined = definition.strategy().get();
            int batch = defined.batch(membership.voters());
            together = new Declared<>(Math.min(allowed, batch), maxUnavailable);
            // Before 0.9 there is no budget, and the definition alone decides.
            if (definition.isLegacy()
                    && !maxUnavailable.present()
                    && defined.roles() != ComponentDefinition.Roles.NONE) {
                together = new Declared<>(batch, defined.name().field());
                oneAtATime = new Edit.Set(defined.name().field(), "Serial");
            }
        } else if (allowed > 1) {
            maxUnavailable.unknown(
                    "Up to %d members may restart together, unless the definition, which was not found, forbids it."
                            .formatted(allowed),
                    "Set maxUnavailable to 1, or lint the definition together with this Cluster.");
        }
        Field type = strategy.get("type");
        boolean onDelete = type.oneOf(Set.of("RollingUpdate", "OnDelete")).equals(Optional.of("OnDelete"));
        return new RolloutStrategy(
                together,
                Optional.of(type).filter(field -> onDelete),
                Optional.empty(),
                definition.unpaced(),
                Optional.of(oneAtATime));
    }
}

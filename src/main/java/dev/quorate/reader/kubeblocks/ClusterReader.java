package dev.quorate.reader.kubeblocks;

import dev.quorate.manifest.Edit;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.Action;
import dev.quorate.model.Context;
import dev.quorate.model.Declared;
import dev.quorate.model.Engines;
import dev.quorate.model.Ensemble;
import dev.quorate.model.Lifecycle;
import dev.quorate.model.Member;
import dev.quorate.model.Membership;
import dev.quorate.model.Reader;
import dev.quorate.model.Reader.Kind;
import dev.quorate.model.Reading;
import dev.quorate.model.Resizer;
import dev.quorate.model.Rollout;
import dev.quorate.model.Turnover;
import dev.quorate.model.Weakness;
import dev.quorate.model.Workload;
import dev.quorate.reader.pod.Share;
import dev.quorate.reader.pod.Spreading;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads each quorum component of a KubeBlocks Cluster as an ensemble. A sharding counts once, as any one shard. */
public final class ClusterReader implements Reader {
    private final Engines engines;

    public ClusterReader(Engines engines) {
        this.engines = engines;
    }

    @Override
    public Set<Kind> reads() {
        return Set.of(Api.CLUSTER);
    }

    @Override
    public Set<Kind> consults() {
        return Set.of(
                Api.CLUSTER_DEFINITION,
                Api.COMPONENT_DEFINITION,
                Api.COMPONENT_VERSION,
                Api.SHARDING_DEFINITION,
                Kind.CONFIG_MAP);
    }

    @Override
    public void read(Reading.Builder reading, Context context) {
        Manifest cluster = Shorthand.expand(reading.manifest(), context);
        Field root = cluster.read(reading);
        engines.annotatedOn(root);
        Resolver resolver = new Resolver(engines, context, cluster);
        for (Component component : Component.listIn(root.get("spec"))) {
            Resolver.Resolved resolved = resolver.resolve(component);
            if (resolved.definition().isEmpty()) {
                reading.addOtherPart(component.part(), component.spec());
                if (resolved.name().isEmpty()) {
                    remarkUnresolved(component);
                }
            } else if (component.exists()) {
                Definition definition = resolved.definition().get();
                Membership membership = membership(component, definition);
                reading.add(new Ensemble(
                        component.variant().orElse(component.spec()),
                        component.part(),
                        definition.engine(),
                        membership,
                        new Templates(component, definition, resolved.name(), cluster == reading.manifest()).all(),
                        rollout(component, definition, membership),
                        definition.lifecycle(),
                        Optional.empty(),
                        workload(component, definition)));
            }
        }
    }

    private static Workload workload(Component component, Definition definition) {
        Map<String, String> labels = component.sharding().isPresent()
                ? Map.of()
                : Map.of(
                        "app.kubernetes.io/instance",
                                component.cluster().manifest().id().name(),
                        "apps.kubeblocks.io/component-name", component.name());
        // Before 1.0, zero replicas was how a Cluster was stopped.
        boolean stops = Api.isAlpha(component.cluster().manifest());
        boolean leaves = definition
                .lifecycle()
                .filter(it -> it.handler(Action.LEAVE).support() == Lifecycle.Support.PRESENT)
                .isPresent();
        Optional<String> lostAtZero = Optional.empty();
        if (!stops && leaves) {
            lostAtZero = Optional.of("KubeBlocks takes each out of the membership");
        } else if (!stops
                && !component
                        .get("persistentVolumeClaimRetentionPolicy")
                        .get("whenScaled")
                        .is("Retain")) {
            lostAtZero = Optional.of("their claims are deleted with them");
        }
        boolean joins = definition
                .lifecycle()
                .filter(it -> it.handler(Action.JOIN).support() != Lifecycle.Support.MISSING)
                .isPresent();
        Field cluster = component.cluster().manifest().read().get("spec");
        boolean placed = component.get("affinity").or(cluster.get("affinity")).present();
        return new Workload.Builder(labels, joins ? Turnover.MANAGED : Turnover.NONE)
                .lostAtZero(lostAtZero)
                .with(
                        Weakness.UNSPREAD,
                        Spreading.missingIn(component.get("schedulingPolicy").or(cluster.get("schedulingPolicy")))
                                .filter(it -> !placed))
                .build();
    }

    private static void remarkUnresolved(Component component) {
        component
                .definitionName()
                .or(component.get("componentDefRef"))
                .unknown(
                        "The definition of %s is not in view, so Quorate cannot tell whether it is a quorum."
                                .formatted(component.part()),
                        "If it is one, lint its definition together with this Cluster.");
    }

    private static Membership membership(Component component, Definition definition) {
        Field replicas = component.get("replicas");
        Optional<List<Instances.Pod>> pods = Instances.of(component);
        if (pods.isEmpty()) {
            return Membership.unknown(replicas);
        }
        Field offline = component.get("offlineInstances");
        if (component.sharding().isPresent() && !offline.items().isEmpty()) {
            offline.unknown(
                    "Shards have random names, so Quorate cannot tell which of their members are offline.",
                    "Take at most a minority of any one shard offline.");
        }
        // The stock ZooKeeper of 0.9 counts its voters by position, and later ones by ordinal.
        boolean byPosition = Api.isAlpha(component.cluster().manifest());
        List<Member> members = new ArrayList<>();
        for (Instances.Pod pod : pods.get()) {
            int rank = byPosition ? members.size() : pod.ordinal();
            members.add(new Member(pod.name(), rank < definition.votingOrdinals(), pod.template()));
        }
        boolean plain = Instances.templatesOf(component).isEmpty()
                && !offline.present()
                && !component.get("ordinals").present();
        return new Membership(
                component.get("stop").isTrue() ? Membership.State.STOPPED : Membership.State.RUNNING,
                members,
                List.of(),
                replicas,
                List.of(
                        offline,
                        component.get("instances"),
                        component.get("ordinals"),
                        component.get("flatInstanceOrdinal")),
                plain ? size -> Optional.of(new Edit.Set(replicas, size)) : Resizer.NONE);
    }

    /** Both the Cluster's budget and the definition's strategy must allow a pod to go. */
    private static Rollout rollout(Component component, Definition definition, Membership membership) {
        Field strategy = component.get("instanceUpdateStrategy");
        Field maxUnavailable = strategy.get("rollingUpdate", "maxUnavailable").or(strategy.get("maxUnavailable"));
        Field updated = strategy.get("rollingUpdate", "replicas").or(strategy.get("partition"));
        int pods = membership.members().size();
        int allowed = Math.min(
                Math.max(1, Share.of(maxUnavailable, pods, RoundingMode.DOWN).orElse(1)),
                Math.max(1, Share.of(updated, pods, RoundingMode.DOWN).orElse(pods)));
        Declared<Integer> together = new Declared<>(1, maxUnavailable);
        Edit oneAtATime = new Edit.Set(maxUnavailable, 1);
        if (definition.strategy().isPresent()) {
            Definition.Strategy defined = definition.strategy().get();
            int batch = defined.batch(membership.voters());
            together = new Declared<>(Math.min(allowed, batch), maxUnavailable);
            // Before 0.9 there is no budget, and the definition alone decides.
            if (definition.isLegacy() && !maxUnavailable.present() && defined.roles() != Definition.Roles.NONE) {
                together = new Declared<>(batch, defined.name().field());
                oneAtATime = new Edit.Set(defined.name().field(), "Serial");
            }
        } else if (allowed > 1) {
            maxUnavailable.unknown(
                    "Up to %d members may restart together, unless the definition, which is not in view, forbids it."
                            .formatted(allowed),
                    "Set maxUnavailable to 1, or lint the definition together with this Cluster.");
        }
        Field type = strategy.get("type");
        boolean onDelete = type.oneOf(Set.of("RollingUpdate", "OnDelete")).equals(Optional.of("OnDelete"));
        return new Rollout(
                together,
                Optional.of(type).filter(field -> onDelete),
                Optional.empty(),
                definition.unpaced(),
                Optional.of(oneAtATime));
    }
}

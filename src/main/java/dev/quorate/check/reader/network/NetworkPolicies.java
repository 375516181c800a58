package dev.quorate.check.reader.network;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.network.Isolation;
import dev.quorate.model.network.PeerNetwork;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.reading.RelatedKind;
import dev.quorate.model.value.Declared;
import dev.quorate.model.value.GroupKind;
import dev.quorate.model.value.LabelSelector;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Works out what the NetworkPolicies of a namespace keep from passing between an ensemble's members. */
public final class NetworkPolicies {
    /** Calico keeps its policies in the second group, and serves the first only with its own API server. */
    private static final List<GroupKind> OF_PLUGINS = List.of(
            GroupKind.CILIUM_POLICY, GroupKind.CALICO_POLICY, new GroupKind("crd.projectcalico.org", "NetworkPolicy"));

    private final MemberPods pods;
    private final List<MemberPods> peers;
    private final EngineProfile.Ports usual;
    private final List<Integer> listedPorts;
    private final boolean usesNames;

    /**
     * Prepares for one ensemble.
     *
     * @param peers all whom these pods call, and are called by
     * @param listedPorts those on which the members call each other; empty if that is not known
     * @param usesNames whether the members surely look each other up in DNS
     */
    NetworkPolicies(
            MemberPods pods,
            List<MemberPods> peers,
            EngineProfile engine,
            List<Integer> listedPorts,
            boolean usesNames) {
        this.pods = pods;
        this.peers = peers;
        this.usual = engine.ports();
        this.listedPorts = listedPorts;
        this.usesNames = usesNames;
    }

    /** The ensemble of an operator, with the policies around it. */
    public static Ensemble around(Ensemble ensemble, ObjectLookup lookup) {
        MemberPods pods = MemberPods.underOperator(ensemble);
        return ensemble.voters() < 2
                ? ensemble
                : ensemble.on(
                        PeerNetwork.under(new NetworkPolicies(pods, List.of(pods), ensemble.engine(), List.of(), true)
                                .isolation(lookup)));
    }

    /** The first of these ports on which the members surely do not accept the caller, with a policy that isolates them. */
    public static Optional<Declared<Integer>> closedTo(
            MemberPods caller, MemberPods members, List<Integer> ports, ObjectLookup lookup) {
        List<Field> isolating = specs(surelySelecting(members, lookup)).stream()
                .filter(spec -> governs(spec, true))
                .toList();
        if (isolating.isEmpty()
                || hasPluginPolicies(members, lookup)
                || OF_PLUGINS.stream().anyMatch(lookup::clusterMayServe)) {
            return Optional.empty();
        }
        List<PolicyRule> rules = specs(perhapsSelecting(members, lookup)).stream()
                .filter(spec -> governs(spec, true))
                .flatMap(spec -> PolicyRule.allIn(spec, true))
                .filter(rule -> rule.mayCover(caller))
                .toList();
        return ports.stream()
                .filter(port -> rules.stream().noneMatch(rule -> rule.mayOpen(port, members)))
                .findFirst()
                .map(port -> new Declared<>(port, isolating.get(0)));
    }

    private static List<Manifest> surelySelecting(MemberPods pods, ObjectLookup lookup) {
        List<Manifest> selecting = lookup.selecting(RelatedKind.NETWORK_POLICY, pods.labels(), pods.owner());
        return selecting.isEmpty()
                ? selecting
                : selecting.stream()
                        .filter(policy -> RelatedKind.isSurelyBeside(policy, pods.owner()))
                        .filter(policy -> selectorOf(policy).surelySelects(pods.labels(), pods::isInDoubt))
                        .toList();
    }

    private static List<Manifest> perhapsSelecting(MemberPods pods, ObjectLookup lookup) {
        return lookup.beside(RelatedKind.NETWORK_POLICY, pods.owner()).stream()
                .filter(policy -> selectorOf(policy).maySelect(pods.labels(), pods::isInDoubt))
                .toList();
    }

    /** What the network plugin's own policies allow is not worked out. */
    private static boolean hasPluginPolicies(MemberPods pods, ObjectLookup lookup) {
        return Stream.of(RelatedKind.CILIUM_POLICY, RelatedKind.CALICO_POLICY)
                .anyMatch(kind -> !lookup.beside(kind, pods.owner()).isEmpty());
    }

    /** Policies only add up, so the others need a look only if those that surely select the pods close something. */
    Isolation isolation(ObjectLookup lookup) {
        List<Manifest> sure = surelySelecting(pods, lookup);
        if (sure.isEmpty()) {
            return Isolation.NONE;
        }
        List<Field> isolating = specs(sure);
        Optional<Isolation.Closure> closed = closure(isolating, isolating)
                .flatMap(it -> closure(isolating, specs(perhapsSelecting(pods, lookup))))
                .filter(it -> !hasPluginPolicies(pods, lookup))
                .map(it -> OF_PLUGINS.stream().anyMatch(lookup::clusterMayServe)
                        ? it.doing(Isolation.Harm.UP_TO_PLUGIN)
                        : it);
        return new Isolation(
                isolating, sure.stream().allMatch(policy -> selectorOf(policy).selectsAll()), closed);
    }

    private Optional<Isolation.Closure> closure(List<Field> isolating, List<Field> opening) {
        for (boolean ingress : List.of(true, false)) {
            if (isolating.stream().noneMatch(spec -> governs(spec, ingress))) {
                continue;
            }
            List<PolicyRule> rules = opening.stream()
                    .filter(spec -> governs(spec, ingress))
                    .flatMap(spec -> PolicyRule.allIn(spec, ingress))
                    .toList();
            Optional<Integer> port = closedPort(rules.stream()
                    .filter(rule -> peers.stream().anyMatch(rule::mayCover))
                    .toList());
            if (port.isPresent()) {
                return Optional.of(new Isolation.Closure(
                        ingress ? Isolation.Traffic.FROM_PEERS : Isolation.Traffic.TO_PEERS, port.get()));
            }
            if (!ingress && usesNames && rules.stream().noneMatch(rule -> rule.mayReachDns(pods))) {
                return Optional.of(new Isolation.Closure(Isolation.Traffic.TO_DNS, PolicyRule.DNS));
            }
        }
        return Optional.empty();
    }

    /** Where the peer ports are not in view, any open port that has no other known use may be one. */
    private Optional<Integer> closedPort(List<PolicyRule> rules) {
        if (!listedPorts.isEmpty()) {
            return firstClosed(listedPorts, rules);
        }
        Set<Integer> known = new HashSet<>(usual.other());
        usual.peer().forEach(known::addAll);
        known.add(PolicyRule.DNS);
        return usual.peer().isEmpty()
                        || rules.stream().anyMatch(rule -> rule.opensOtherThan(known))
                        || usual.peer().stream()
                                .anyMatch(ports -> firstClosed(ports, rules).isEmpty())
                ? Optional.empty()
                : firstClosed(usual.peer().get(0), rules);
    }

    private Optional<Integer> firstClosed(List<Integer> ports, List<PolicyRule> rules) {
        return ports.stream()
                .filter(port -> rules.stream()
                        .noneMatch(rule ->
                                rule.mayOpen(port, pods) || peers.stream().anyMatch(peer -> rule.mayOpen(port, peer))))
                .findFirst();
    }

    /** With no types, a policy governs ingress, and egress if it has rules for that. */
    private static boolean governs(Field spec, boolean ingress) {
        List<Field> types = spec.get("policyTypes").items();
        return types.isEmpty()
                ? ingress || !spec.get("egress").items().isEmpty()
                : types.stream().anyMatch(it -> it.is(ingress ? "Ingress" : "Egress"));
    }

    private static LabelSelector selectorOf(Manifest policy) {
        return RelatedKind.NETWORK_POLICY.selectorOf(policy);
    }

    private static List<Field> specs(List<Manifest> policies) {
        return policies.stream().map(policy -> policy.read().get("spec")).toList();
    }
}

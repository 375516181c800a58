package dev.quorate.survey;

import dev.quorate.check.reader.network.MemberPods;
import dev.quorate.check.reader.network.NetworkPolicies;
import dev.quorate.check.reader.shell.ShellVariables;
import dev.quorate.cluster.spec.Inheritance;
import dev.quorate.kube.live.LiveLookup;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.api.QuorumClusterSchema;
import dev.quorate.model.pod.Member;
import dev.quorate.model.profile.QuorateAnnotations;
import dev.quorate.model.profile.QuorateLabels;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.reading.RelatedKind;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What stands in the way whatever the engine: the state of the pods, the names, and the network. */
record WorkloadObstacles(SurveyedEnsemble old, SurveyLog log) {

    void check() {
        checkPods();
        checkNames();
        checkPeers();
        if (old.spec()
                        .get("persistentVolumeClaimRetentionPolicy", "whenDeleted")
                        .is("Delete")
                || old.spec()
                        .get("persistentVolumeClaimRetentionPolicy", "whenScaled")
                        .is("Delete")) {
            log.note(
                    "The StatefulSet's persistentVolumeClaimRetentionPolicy deletes the old claims when it is deleted or scaled down. Set both to Retain to keep them.");
        }
    }

    private void checkPods() {
        int size = old.ensemble().members().size();
        if (size < 1 || size > QuorumClusterSchema.MOST_REPLICAS) {
            log.block(
                    "It has %d replicas, and a QuorumCluster has 1 to %d."
                            .formatted(size, QuorumClusterSchema.MOST_REPLICAS),
                    "Bring it to such a size.");
            return;
        }
        Field status = old.set().read().get("status");
        boolean rolling = status.get("observedGeneration").countOr(0)
                        < old.set().metadata("generation").countOr(0)
                || status.get("replicas").countOr(0) > size;
        List<String> unready = new ArrayList<>();
        for (Member member : old.ensemble().members()) {
            Optional<Manifest> pod = old.namespace().get(Pod.class, member.name());
            Map<String, String> labels = pod.map(Manifest::labels).orElse(Map.of());
            if (labels.containsKey(QuorateLabels.RETIRED_BY)) {
                log.block(
                        "An adoption by %s has retired pods of it, so their data is out of date."
                                .formatted(labels.get(QuorateLabels.RETIRED_BY)),
                        "Use that QuorumCluster, which holds the data now.");
            } else if (pod.filter(LiveLookup::isReady).isEmpty()) {
                unready.add(member.name());
            }
            String revision = labels.get("controller-revision-hash");
            rolling |= revision != null && status.get("updateRevision").is(wanted -> !wanted.equals(revision));
        }
        if (!unready.isEmpty()) {
            log.block(
                    "Not every pod is ready: %s.".formatted(String.join(", ", unready)),
                    "Wait for them, or repair them.");
        }
        if (rolling) {
            log.block(
                    "A rollout is unfinished.",
                    old.spec().get("updateStrategy", "type").is("OnDelete")
                            ? "Delete the outdated pods, one at a time."
                            : "Let it finish, with no partition.");
        }
    }

    private void checkNames() {
        String cluster = old.cluster();
        String rename = "Give the QuorumCluster another name, with --name.";
        old.set()
                .annotation(QuorateAnnotations.ADOPTED_BY)
                .filter(it -> !it.isEmpty() && !it.equals(cluster))
                .ifPresent(other -> log.block(
                        "Its annotation %s names the cluster %s, and not %s."
                                .formatted(QuorateAnnotations.ADOPTED_BY, other, cluster),
                        "Use that name, or withdraw that adoption by removing the annotation."));
        if (cluster.equals(old.name())
                || old.namespace().get(StatefulSet.class, cluster).isPresent()) {
            log.block(
                    "The members' pods would have the names of those of the StatefulSet %s.".formatted(cluster),
                    rename);
            return;
        }
        Stream.of(
                        old.namespace().get(Service.class, cluster),
                        old.namespace().get(Service.class, cluster + "-peers"),
                        old.namespace().get(PodDisruptionBudget.class, cluster))
                .flatMap(Optional::stream)
                .filter(it -> !cluster.equals(it.labels().get(QuorateLabels.CLUSTER)))
                .forEach(it -> log.block(
                        "The cluster %s needs the name of the %s %s, which is not its own."
                                .formatted(cluster, it.id().kind(), it.id().name()),
                        rename));
    }

    private void checkPeers() {
        List<String> others = old.ensemble().membership().outsideVoters();
        if (!others.isEmpty()) {
            log.block(
                    "The ensemble has voters outside this StatefulSet: %s.".formatted(String.join(", ", others)),
                    "Gather the members in one StatefulSet, or restore a snapshot into a new QuorumCluster.");
        }
        if (old.pod().get("hostNetwork").is("true")) {
            log.block(
                    "The pods use the host's network, and the new members would not.",
                    "Remove hostNetwork, once clients use a Service.");
        }
        String service = old.spec().get("serviceName").orEmpty();
        old.ensemble().workload().network().listed().stream()
                .filter(peer -> ShellVariables.isKnown(peer.host())
                        && !(peer.host() + ".").startsWith(peer.pod() + "." + service + ".")
                        && !peer.host().equals(peer.pod()))
                .findFirst()
                .ifPresent(peer -> log.block(
                        "The member %s is listed as %s, by which the operator cannot tell its pod."
                                .formatted(peer.pod(), peer.host()),
                        "List each member by its pod's name under the Service %s.".formatted(service)));
        if (old.namespace()
                .get(Service.class, service)
                .filter(it -> it.read().get("spec", "clusterIP").is("None") && ClientServices.selects(it, old.labels()))
                .isEmpty()) {
            log.block(
                    "Its serviceName \"%s\" is no headless Service of its pods, so they have no names by which to call them."
                            .formatted(service),
                    "Create that Service with clusterIP: None, publishNotReadyAddresses: true and the pods' labels as its selector.");
        }
    }

    /** A member that is joining must not have clients, so it lacks one label of each Service's selector. */
    void checkPolicies(
            Inheritance inheritance, Map<String, String> podLabels, List<Integer> ports, ObjectLookup lookup) {
        MemberPods members = MemberPods.of(old.spec().get("template"));
        Map<String, String> labels = new TreeMap<>(inheritance.label(podLabels, false));
        labels.putAll(Map.of(
                QuorateLabels.CLUSTER,
                old.cluster(),
                QuorateLabels.VOTER,
                "false",
                "app.kubernetes.io/managed-by",
                "quorate"));
        MemberPods joiner = new MemberPods(old.set(), labels, true, members.namedPorts(), true);
        List<Integer> usual = old.ensemble().engine().ports().peer().get(0);
        String label = QuorateLabels.CLUSTER + ": " + old.cluster();
        NetworkPolicies.closedTo(joiner, members, ports, lookup)
                .ifPresent(port -> log.block(
                        "The NetworkPolicy %s keeps a joining member from port %d of the old ones."
                                .formatted(port.field().manifest().id().name(), port.value()),
                        old.edit(
                                "Let pods with the label %s reach the ports %s.".formatted(label, ports),
                                "add a rule to networkPolicy.extraIngress that lets pods with the label %s reach the ports %s."
                                        .formatted(label, ports))));
        Stream.of(members, joiner)
                .flatMap(caller -> NetworkPolicies.closedTo(caller, joiner, usual, lookup).stream())
                .findFirst()
                .ifPresent(port -> log.block(
                        "The NetworkPolicy %s keeps other members from port %d of one that is joining."
                                .formatted(port.field().manifest().id().name(), port.value()),
                        "Add a NetworkPolicy for pods with the label %s, that lets the old members and the new reach the ports %s."
                                .formatted(label, usual)));
        List<String> budgets = old.namespace().list(PodDisruptionBudget.class).stream()
                .filter(it -> RelatedKind.BUDGET.selectorOf(it).selects(inheritance.label(podLabels, true)))
                .map(it -> it.id().name())
                .toList();
        log.note(
                "No pod with two budgets can be evicted, so remove with the StatefulSet those that will select the new members too",
                budgets);
    }
}

package dev.quorate.operator.adoption;

import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.state.Action;
import dev.quorate.cluster.state.Adoption;
import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.cluster.state.PodState;
import dev.quorate.cluster.state.Predecessor;
import dev.quorate.cluster.state.Predecessor.Presence;
import dev.quorate.kube.crd.ClusterStatus;
import dev.quorate.kube.crd.QuorumCluster;
import dev.quorate.model.profile.QuorateAnnotations;
import dev.quorate.operator.api.KubernetesApi;
import dev.quorate.operator.api.Labels;
import dev.quorate.operator.api.PermanentFailure;
import dev.quorate.operator.observe.MemberStates;
import dev.quorate.operator.resources.ClusterSecrets;
import dev.quorate.operator.resources.MemberResources;
import dev.quorate.operator.resources.SecurityContextConstraints;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.net.HttpURLConnection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The adopted StatefulSet's pods and Services as one pass has read them, and the steps that are taken on those. */
public final class OldEnsemble {
    private final KubernetesApi api;
    private final MemberResources members;
    private final ClusterSecrets secrets;
    private final Optional<ClusterRecord> record;
    private final Map<String, Pod> pods = new TreeMap<>();
    private final Predecessor seen;

    /** It reads nothing for a cluster that has no such StatefulSet to look after. */
    public OldEnsemble(MemberResources members, ClusterSecrets secrets, Optional<ClusterRecord> record) {
        this.api = secrets.api();
        this.members = members;
        this.secrets = secrets;
        this.record = record;
        this.seen = record.map(ClusterRecord::adoption)
                .filter(it -> it.stage() != Adoption.Stage.CLOSED)
                .map(this::read)
                .orElse(Predecessor.NONE);
    }

    /** By the status alone, for a cluster whose record cannot be read: the StatefulSet that could start its retired members again. */
    public static Optional<String> heldBackBy(KubernetesApi api, QuorumCluster cluster) {
        String namespace = cluster.getMetadata().getNamespace();
        return Optional.ofNullable(cluster.getStatus())
                .map(ClusterStatus::adoption)
                .filter(it -> !pinnedBy(api, cluster).isEmpty())
                .flatMap(it -> api.get(StatefulSet.class, namespace, it.statefulSet()))
                .filter(it -> !it.isMarkedForDeletion()
                        && !isGoing(api, namespace, cluster.getMetadata().getName()))
                .map(it -> it.getMetadata().getName());
    }

    /** For a cluster that is about to go, even if its record has gone first, as when the namespace is deleted. */
    public static void unpinAll(KubernetesApi api, QuorumCluster cluster) {
        if (cluster.getStatus() != null && cluster.getStatus().adoption() != null) {
            pinnedBy(api, cluster).forEach(it -> api.update(RetiredPods.pinned(it, false)));
        }
    }

    private static List<Pod> pinnedBy(KubernetesApi api, QuorumCluster cluster) {
        return api.listAll(Pod.class, cluster.getMetadata().getNamespace()).stream()
                .filter(it -> Labels.label(it, Labels.RETIRED_BY)
                                .equals(cluster.getMetadata().getName())
                        && it.hasFinalizer(Labels.RETIRED_FINALIZER))
                .toList();
    }

    static boolean consents(StatefulSet set, String cluster) {
        return Labels.annotation(set, QuorateAnnotations.ADOPTED_BY).equals(cluster);
    }

    private Predecessor read(Adoption adoption) {
        ClusterNames names = members.names();
        Optional<StatefulSet> set = api.get(StatefulSet.class, names.namespace(), adoption.statefulSet())
                .filter(it -> !it.isMarkedForDeletion());
        Stream.concat(
                        adoption.members().stream().map(Adoption.OldMember::name),
                        set.stream().flatMap(it -> StatefulSetPods.names(it).stream()))
                .distinct()
                .forEach(name -> api.get(Pod.class, names.namespace(), name).ifPresent(pod -> pods.put(name, pod)));
        if (set.isPresent()
                && pods.values().stream()
                        .anyMatch(it -> it.isMarkedForDeletion() && it.hasFinalizer(Labels.RETIRED_FINALIZER))
                && isGoing(api, names.namespace(), names.name())) {
            // Kubernetes may wait for every pod to go before it deletes the StatefulSet.
            set = Optional.empty();
        }
        Map<String, Predecessor.OldPod> states = new TreeMap<>();
        pods.forEach((name, pod) -> states.put(
                name,
                RetiredPods.read(pod, MemberStates.ofOld(pod, members.owner(), members.enginePods()), names.name())));
        return new Predecessor(
                set.map(it -> consents(it, names.name()) ? Presence.CONSENTING : Presence.WITHOUT_CONSENT)
                        .orElse(Presence.GONE),
                states,
                set.stream()
                        .flatMap(it -> StatefulSetPods.names(it).stream())
                        .dropWhile(name ->
                                !states.containsKey(name) || states.get(name).hold() == Predecessor.Hold.NONE)
                        .filter(name -> !states.containsKey(name))
                        .toList(),
                adoption.canWithdraw() ? List.of() : services(adoption).unkept(),
                Optional.empty());
    }

    /** The operator may not read namespaces, but nothing can be created in such a one. */
    private static boolean isGoing(KubernetesApi api, String namespace, String cluster) {
        try {
            api.createInDryRun(new ConfigMapBuilder()
                    .withNewMetadata()
                    .withNamespace(namespace)
                    .withName(ClusterNames.recordOf(cluster))
                    .addToLabels(Labels.CLUSTER, cluster)
                    .endMetadata()
                    .build());
            return false;
        } catch (KubernetesClientException e) {
            if (PermanentFailure.isConflict(e) || e.getCode() == HttpURLConnection.HTTP_FORBIDDEN) {
                return PermanentFailure.reasonOf(e).contains("is being terminated");
            }
            throw e;
        }
    }

    public Predecessor seen() {
        return seen;
    }

    /** Of the members that are not retired. One that is could speak for an ensemble of its own. */
    public Map<String, String> addresses() {
        Map<String, String> addresses = new TreeMap<>();
        record.map(ClusterRecord::adoption).stream()
                .flatMap(it -> it.remaining().stream())
                .map(Adoption.OldMember::name)
                .filter(name -> seen.pod(name)
                        .map(Predecessor.OldPod::state)
                        .filter(it -> !it.isTerminating() && it.phase() != PodState.Phase.FINISHED)
                        .isPresent())
                .forEach(name -> Optional.ofNullable(
                                MemberStates.statusOf(pod(name)).getPodIP())
                        .ifPresent(address -> addresses.put(name, address)));
        return addresses;
    }

    /** What must be so before the step is recorded. */
    public void prepare(Action.TakeOver action, Optional<ClusterRecord> next) {
        if (action.task() == Action.TakeOver.Task.COPY_SECRETS) {
            InheritedSecrets inherited = InheritedSecrets.read(
                    api,
                    members.names().namespace(),
                    next.orElseThrow().accepted().adopt().orElseThrow());
            secrets.inherit(inherited.authority(), inherited.password(), inherited.tokenKey());
        } else if (action.task().retires() && next.isPresent()) {
            // A step that is recorded and then refused would be recorded again in every pass.
            retire(action, api::createInDryRun, api::updateInDryRun);
        }
    }

    public void take(Action.TakeOver action) {
        String name = action.name();
        switch (action.task()) {
            case COPY_SECRETS -> {}
            case DELETE_SECRETS -> ClusterSecrets.deleteAll(api, members.names());
            case RETIRE_POD, DRAIN_POD ->
                retire(action, api::create, pod -> {
                    Pod retired = api.update(pod);
                    if (RetiredPods.mayYetStart(retired)) {
                        api.delete(retired);
                    }
                });
            case REMAKE_POD ->
                api.get(
                                StatefulSet.class,
                                members.names().namespace(),
                                record.map(ClusterRecord::adoption)
                                        .orElseThrow()
                                        .statefulSet())
                        .ifPresent(set -> api.create(StatefulSetPods.of(set, name)));
            case PIN_POD -> api.update(RetiredPods.pinned(pod(name), true));
            case UNPIN_POD -> api.update(RetiredPods.pinned(pod(name), false));
            case DELETE_POD -> api.delete(pod(name));
            case KEEP_SERVICE ->
                services(record.map(ClusterRecord::adoption).orElseThrow()).keep(name);
        }
    }

    private void retire(Action.TakeOver action, Consumer<Pod> create, Consumer<Pod> update) {
        String name = action.name();
        if (pods.containsKey(name)) {
            update.accept(RetiredPods.retired(
                    pod(name), members.names().name(), action.task() == Action.TakeOver.Task.DRAIN_POD, secrets.now()));
        } else {
            SecurityContextConstraints.submit(
                    RetiredPods.placeholder(
                            members, record.orElseThrow().accepted().pods(), name),
                    create);
        }
    }

    private KeptServices services(Adoption adoption) {
        return new KeptServices(api, members.names(), adoption.inheritance().services());
    }

    private Pod pod(String name) {
        return Objects.requireNonNull(pods.get(name));
    }
}

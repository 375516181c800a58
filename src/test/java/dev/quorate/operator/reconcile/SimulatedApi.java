package dev.quorate.operator.reconcile;

import dev.quorate.cluster.driver.PodExec;
import dev.quorate.kube.crd.ClusterStatus;
import dev.quorate.kube.crd.QuorumBackup;
import dev.quorate.kube.crd.QuorumCluster;
import dev.quorate.kube.crd.QuorumOperation;
import dev.quorate.kube.lease.DisruptionLock.LockHolder;
import dev.quorate.operator.api.KubernetesApi;
import dev.quorate.operator.report.StatusWriter;
import io.fabric8.kubernetes.api.builder.Builder;
import io.fabric8.kubernetes.api.builder.Editable;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.StatusBuilder;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;

/** An API server for one namespace: UIDs, resource versions, finalizers and graceful deletion. Stored objects never change. */
public final class SimulatedApi implements KubernetesApi {
    /** Sees what the operator is about to do, and may refuse it by throwing. */
    interface Gate {
        void admit(String verb, HasMetadata object);
    }

    private final Clock clock;
    private Store objects = Store.EMPTY;
    private LockState state = new LockState("", Optional.empty(), "");
    private int version;
    final List<String> events = new ArrayList<>();
    Gate gate = (verb, object) -> {};

    Function<Job, List<Pod>> jobPods = job -> List.of();
    BooleanSupplier crdIsGoing = () -> false;

    SimulatedApi(Clock clock) {
        this.clock = clock;
    }

    static KubernetesClientException failure(int code, String message) {
        return new KubernetesClientException(
                new StatusBuilder().withCode(code).withMessage(message).build());
    }

    public static String name(HasMetadata object) {
        return object.getMetadata().getName();
    }

    Store contents() {
        return objects;
    }

    public <T extends HasMetadata> Optional<T> find(Class<T> type, String name) {
        return objects.find(type, name);
    }

    public <T extends HasMetadata> List<T> all(Class<T> type) {
        return objects.all(type);
    }

    @Override
    public <T extends HasMetadata> Optional<T> get(Class<T> type, String namespace, String name) {
        return find(type, name);
    }

    @Override
    public <T extends HasMetadata> List<T> list(Class<T> type, String namespace, String cluster) {
        return objects.ofCluster(type, cluster);
    }

    @Override
    public <T extends HasMetadata> T create(T object) {
        if (object instanceof Event event) {
            events.add(event.getMessage());
            return object;
        }
        createInDryRun(object);
        gate.admit("create", object);
        return add(object);
    }

    @Override
    public void createInDryRun(HasMetadata object) {
        if (name(object) == null) { // The pod of a Job, whose name is generated.
            return;
        }
        gate.admit("try", object);
        if (find(object.getClass(), name(object)).isPresent()) {
            throw failure(409, "already exists");
        }
    }

    @Override
    public <T extends HasMetadata> T update(T object) {
        HasMetadata old = find(object.getClass(), name(object)).orElseThrow(() -> failure(404, "not found"));
        if (!old.getMetadata().getResourceVersion().equals(object.getMetadata().getResourceVersion())) {
            throw failure(409, "the object has been modified");
        }
        gate.admit("update", object);
        return store(object);
    }

    @Override
    public void updateInDryRun(HasMetadata object) {
        gate.admit("try update", object);
    }

    @Override
    public void writeStatus(HasMetadata object, Object status) {
        HasMetadata changed = copy(same(object).orElseThrow(() -> failure(404, "not found")));
        if (changed instanceof QuorumCluster cluster) {
            cluster.setStatus((ClusterStatus) status);
        } else if (changed instanceof QuorumBackup backup) {
            backup.setStatus((QuorumBackup.Status) status);
        } else {
            ((QuorumOperation) changed).setStatus((QuorumOperation.Status) status);
        }
        gate.admit("status", changed);
        store(changed);
    }

    @Override
    public void delete(HasMetadata object) {
        same(object).ifPresent(found -> {
            gate.admit("delete", found);
            remove(found);
        });
    }

    @Override
    public void deleteInDryRun(HasMetadata object) {
        same(object).ifPresent(found -> gate.admit("try delete", found));
    }

    @Override
    public <T extends HasMetadata> List<T> listAll(Class<T> type, String namespace) {
        return all(type);
    }

    @Override
    public List<Pod> podsOf(Job job) {
        return jobPods.apply(job);
    }

    @Override
    public boolean isCrdGoing() {
        return crdIsGoing.getAsBoolean();
    }

    @Override
    public LockState state(String ensemble) {
        return state;
    }

    @Override
    public Optional<LockState> put(LockState expected, Optional<LockHolder> hold) {
        if (!expected.version().equals(state.version())) {
            return Optional.empty();
        }
        state = new LockState("", hold, String.valueOf(++version));
        return Optional.of(state);
    }

    /** What follows is for everyone but the operator, and passes no gate. */
    <T extends HasMetadata> T add(T object) {
        T made = copy(object);
        made.getMetadata().setUid("uid-" + ++version);
        made.getMetadata().setCreationTimestamp(StatusWriter.time(clock.instant()));
        return store(made);
    }

    <T extends HasMetadata> void edit(Class<T> type, String name, Consumer<T> change) {
        find(type, name).map(SimulatedApi::copy).ifPresent(object -> {
            change.accept(object);
            store(object);
        });
    }

    /** Pods and claims linger until the kubelet lets them go. */
    public void remove(HasMetadata object) {
        if (object instanceof Pod
                || object instanceof PersistentVolumeClaim
                || !object.getFinalizers().isEmpty()) {
            edit(
                    object.getClass(),
                    name(object),
                    it -> it.getMetadata().setDeletionTimestamp(StatusWriter.time(clock.instant())));
        } else {
            erase(object);
        }
    }

    void erase(HasMetadata object) {
        objects = objects.without(object);
    }

    private Optional<HasMetadata> same(HasMetadata object) {
        Optional<HasMetadata> found = find(object.getClass(), name(object)).map(HasMetadata.class::cast);
        if (found.filter(it ->
                        !it.getMetadata().getUid().equals(object.getMetadata().getUid()))
                .isPresent()) {
            throw failure(409, "the UID in the precondition does not match");
        }
        return found;
    }

    private <T extends HasMetadata> T store(T object) {
        object.getMetadata().setResourceVersion(String.valueOf(++version));
        objects = objects.with(object);
        if (object instanceof QuorumCluster
                && object.isMarkedForDeletion()
                && object.getFinalizers().isEmpty()) {
            erase(object);
        }
        return object;
    }

    @SuppressWarnings("unchecked")
    private static <T extends HasMetadata> T copy(T object) {
        HasMetadata copy;
        if (object instanceof QuorumCluster cluster) {
            QuorumCluster twin = new QuorumCluster();
            twin.setSpec(cluster.getSpec());
            twin.setStatus(cluster.getStatus());
            copy = twin;
        } else if (object instanceof QuorumOperation operation) {
            QuorumOperation twin = new QuorumOperation();
            twin.setSpec(operation.getSpec());
            twin.setStatus(operation.getStatus());
            copy = twin;
        } else if (object instanceof QuorumBackup backup) {
            QuorumBackup twin = new QuorumBackup();
            twin.setSpec(backup.getSpec());
            twin.setStatus(backup.getStatus());
            copy = twin;
        } else if (object instanceof Job job) {
            copy = new Job("batch/v1", "Job", null, job.getSpec(), job.getStatus());
        } else if (object instanceof Pod pod) {
            copy = new Pod("v1", "Pod", null, pod.getSpec(), pod.getStatus());
        } else {
            copy = ((Editable<Builder<T>>) object).edit().build();
        }
        copy.setMetadata(object.getMetadata().edit().build());
        return (T) copy;
    }

    @Override
    public Optional<PodExec.Outcome> exec(String namespace, String pod, List<String> command, Duration limit) {
        throw new UnsupportedOperationException("the simulated engine is called directly");
    }
}

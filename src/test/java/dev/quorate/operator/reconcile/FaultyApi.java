package dev.quorate.operator.reconcile;

import dev.quorate.cluster.driver.PodExec;
import dev.quorate.kube.lease.DisruptionLock.LockHolder;
import dev.quorate.operator.api.CachedApi;
import dev.quorate.operator.api.KubernetesApi;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The API server as the operator meets it in a storm: writes conflict, fail, lose their replies, or are its last. */
record FaultyApi(World world) implements KubernetesApi {
    /** Each read may come from another moment of the recent past. */
    static final class Caches extends CachedApi {
        private final Supplier<Store> view;

        Caches(Supplier<Store> view) {
            this.view = view;
        }

        @Override
        public <T extends HasMetadata> Optional<T> get(Class<T> type, String namespace, String name) {
            return view.get().find(type, name);
        }

        @Override
        public <T extends HasMetadata> List<T> list(Class<T> type, String namespace, String cluster) {
            return view.get().ofCluster(type, cluster);
        }
    }

    @Override
    public <T extends HasMetadata> Optional<T> get(Class<T> type, String namespace, String name) {
        return read(() -> world.api.get(type, namespace, name));
    }

    @Override
    public <T extends HasMetadata> List<T> list(Class<T> type, String namespace, String cluster) {
        return read(() -> world.api.list(type, namespace, cluster));
    }

    @Override
    public <T extends HasMetadata> List<T> listAll(Class<T> type, String namespace) {
        return read(() -> world.api.all(type));
    }

    @Override
    public List<Pod> podsOf(Job job) {
        return read(() -> world.api.podsOf(job));
    }

    @Override
    public boolean isCrdGoing() {
        return read(world.api::isCrdGoing);
    }

    @Override
    public LockState state(String ensemble) {
        return read(() -> world.api.state(ensemble));
    }

    @Override
    public <T extends HasMetadata> T create(T object) {
        return write(() -> world.api.create(object));
    }

    @Override
    public void createInDryRun(HasMetadata object) {
        dryRun(() -> world.api.createInDryRun(object));
    }

    @Override
    public <T extends HasMetadata> T update(T object) {
        return write(() -> world.api.update(object));
    }

    @Override
    public void updateInDryRun(HasMetadata object) {
        dryRun(() -> world.api.updateInDryRun(object));
    }

    @Override
    public void writeStatus(HasMetadata object, Object status) {
        writeOnly(() -> world.api.writeStatus(object, status));
    }

    @Override
    public void delete(HasMetadata object) {
        writeOnly(() -> world.api.delete(object));
    }

    @Override
    public void deleteInDryRun(HasMetadata object) {
        dryRun(() -> world.api.deleteInDryRun(object));
    }

    @Override
    public Optional<LockState> put(LockState expected, Optional<LockHolder> hold) {
        return write(() -> world.api.put(expected, hold));
    }

    private <T> T read(Supplier<T> call) {
        world.interleave();
        world.reads++;
        if (world.mishap(0.003)) {
            throw SimulatedApi.failure(503, "unavailable");
        }
        return call.get();
    }

    private void writeOnly(Runnable call) {
        write(() -> {
            call.run();
            return true;
        });
    }

    private void dryRun(Runnable call) {
        world.dryRuns++;
        writeOnly(call);
    }

    private <T> T write(Supplier<T> call) {
        world.interleave();
        world.writes++;
        if (world.mishap(0.05)) {
            throw SimulatedApi.failure(world.oneOf(List.of(409, 500)), "try again");
        }
        T result = call.get();
        world.maybeCrash();
        if (world.mishap(0.03)) {
            throw SimulatedApi.failure(504, "the reply was lost");
        }
        return result;
    }

    @Override
    public Optional<PodExec.Outcome> exec(String namespace, String pod, List<String> command, Duration limit) {
        return world.api.exec(namespace, pod, command, limit);
    }
}

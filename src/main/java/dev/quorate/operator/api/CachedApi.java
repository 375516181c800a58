package dev.quorate.operator.api;

import dev.quorate.cluster.driver.PodExec;
import dev.quorate.kube.lease.DisruptionLock.LockHolder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Caches may be stale, so a pass on them can only find that there is nothing to do. Its first write ends it. */
public abstract class CachedApi implements KubernetesApi {
    public static final class WriteOnCacheException extends RuntimeException {
        private static final long serialVersionUID = 1;

        WriteOnCacheException() {
            super(null, null, false, false);
        }
    }

    /** For what no cache holds. */
    protected static WriteOnCacheException uncached() {
        return new WriteOnCacheException();
    }

    @Override
    public final <T extends HasMetadata> List<T> listAll(Class<T> type, String namespace) {
        throw uncached();
    }

    @Override
    public final List<Pod> podsOf(Job job) {
        throw uncached();
    }

    @Override
    public final <T extends HasMetadata> T create(T object) {
        throw new WriteOnCacheException();
    }

    @Override
    public final void createInDryRun(HasMetadata object) {
        throw new WriteOnCacheException();
    }

    @Override
    public final <T extends HasMetadata> T update(T object) {
        throw new WriteOnCacheException();
    }

    @Override
    public final void updateInDryRun(HasMetadata object) {
        throw new WriteOnCacheException();
    }

    @Override
    public final void writeStatus(HasMetadata object, Object status) {
        throw new WriteOnCacheException();
    }

    @Override
    public final void delete(HasMetadata object) {
        throw new WriteOnCacheException();
    }

    @Override
    public final void deleteInDryRun(HasMetadata object) {
        throw new WriteOnCacheException();
    }

    @Override
    public final boolean isCrdGoing() {
        throw new WriteOnCacheException();
    }

    @Override
    public final LockState state(String ensemble) {
        return new LockState(ensemble, Optional.empty(), "");
    }

    @Override
    public final Optional<LockState> put(LockState expected, Optional<LockHolder> hold) {
        throw new WriteOnCacheException();
    }

    @Override
    public final Optional<PodExec.Outcome> exec(String namespace, String pod, List<String> command, Duration limit) {
        throw new WriteOnCacheException();
    }
}

package dev.quorate.operator.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.driver.PodExec;
import dev.quorate.kube.client.KubernetesClients;
import dev.quorate.kube.crd.QuorumBackup;
import dev.quorate.kube.crd.QuorumCluster;
import dev.quorate.kube.lease.DisruptionLock.LockHolder;
import dev.quorate.kube.lease.LeaseLock;
import io.fabric8.kubernetes.api.model.DeleteOptionsBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.ExecWatch;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import java.io.ByteArrayOutputStream;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Uncached reads, and writes that are never repeated blindly: after a failure the next pass looks again. */
public final class LiveApi implements KubernetesApi {
    private static final Duration LONGEST_CALL = Duration.ofSeconds(10);

    private final KubernetesClient client;
    private final LeaseLock leases;

    public LiveApi(KubernetesClient client, String ownNamespace) {
        this.client = KubernetesClients.withoutRetries(client, LONGEST_CALL);
        this.leases = new LeaseLock(this.client, ownNamespace);
    }

    @Override
    public <T extends HasMetadata> Optional<T> get(Class<T> type, String namespace, String name) {
        return Optional.ofNullable(
                client.resources(type).inNamespace(namespace).withName(name).get());
    }

    @Override
    public <T extends HasMetadata> List<T> list(Class<T> type, String namespace, String cluster) {
        var all = client.resources(type).inNamespace(namespace);
        try {
            return (Labels.namesItsCluster(type)
                            ? all.list()
                            : all.withLabel(Labels.CLUSTER, cluster).list())
                    .getItems().stream()
                            .filter(it -> Labels.clusterOf(it).equals(cluster))
                            .toList();
        } catch (KubernetesClientException e) {
            // Helm installs no new CRD in an upgrade, and the members must not depend on this one.
            if (type == QuorumBackup.class && e.getCode() == HttpURLConnection.HTTP_NOT_FOUND) {
                return List.of();
            }
            throw e;
        }
    }

    @Override
    public <T extends HasMetadata> List<T> listAll(Class<T> type, String namespace) {
        return client.resources(type).inNamespace(namespace).list().getItems();
    }

    @Override
    public List<Pod> podsOf(Job job) {
        return podsOf(client, job);
    }

    public static List<Pod> podsOf(KubernetesClient client, Job job) {
        return client.pods()
                .inNamespace(job.getMetadata().getNamespace())
                .withLabel(
                        "batch.kubernetes.io/controller-uid", job.getMetadata().getUid())
                .list()
                .getItems();
    }

    @Override
    public boolean isCrdGoing() {
        HasMetadata crd = client.genericKubernetesResources(new ResourceDefinitionContext.Builder()
                        .withGroup("apiextensions.k8s.io")
                        .withVersion("v1")
                        .withPlural("customresourcedefinitions")
                        .withNamespaced(false)
                        .build())
                .withName(HasMetadata.getFullResourceName(QuorumCluster.class))
                .get();
        return crd == null || crd.isMarkedForDeletion();
    }

    @Override
    public <T extends HasMetadata> T create(T object) {
        return client.resource(object).create();
    }

    @Override
    public void createInDryRun(HasMetadata object) {
        client.resource(object).dryRun().create();
    }

    @Override
    public <T extends HasMetadata> T update(T object) {
        return client.resource(object)
                .lockResourceVersion(object.getMetadata().getResourceVersion())
                .update();
    }

    @Override
    public void updateInDryRun(HasMetadata object) {
        client.resource(object).dryRun().update();
    }

    @Override
    public void writeStatus(HasMetadata object, Object status) {
        List<Map<String, Object>> patch = List.of(
                Map.of(
                        "op",
                        "test",
                        "path",
                        "/metadata/uid",
                        "value",
                        object.getMetadata().getUid()),
                Map.of("op", "add", "path", "/status", "value", status));
        client.resource(object)
                .subresource("status")
                .patch(
                        PatchContext.of(PatchType.JSON),
                        client.getKubernetesSerialization().asJson(patch));
    }

    @Override
    public void delete(HasMetadata object) {
        // A Job would otherwise leave its pods behind.
        delete(object, new DeleteOptionsBuilder().withPropagationPolicy("Background"));
    }

    @Override
    public void delete(Pod pod, Duration grace) {
        delete(pod, new DeleteOptionsBuilder().withGracePeriodSeconds(grace.toSeconds()));
    }

    @Override
    public void deleteInDryRun(HasMetadata object) {
        delete(object, new DeleteOptionsBuilder().withDryRun("All"));
    }

    /** fabric8 has no call that takes a UID as a precondition. */
    private void delete(HasMetadata object, DeleteOptionsBuilder options) {
        ObjectMeta meta = object.getMetadata();
        String path = "%s/%s/namespaces/%s/%s/%s"
                .formatted(
                        object.getApiVersion().contains("/") ? "/apis" : "/api",
                        object.getApiVersion(),
                        meta.getNamespace(),
                        object.getPlural(),
                        meta.getName());
        try {
            client.raw(
                    path,
                    "DELETE",
                    options.withNewPreconditions(null, meta.getUid()).build());
        } catch (KubernetesClientException e) {
            if (e.getCode() != HttpURLConnection.HTTP_NOT_FOUND) {
                throw e;
            }
        }
    }

    @Override
    public LockState state(String ensemble) {
        return leases.state(ensemble);
    }

    @Override
    public Optional<LockState> put(LockState expected, Optional<LockHolder> hold) {
        return leases.put(expected, hold);
    }

    @Override
    public Optional<PodExec.Outcome> exec(String namespace, String pod, List<String> command, Duration limit) {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        try (ExecWatch run = client.pods()
                .inNamespace(namespace)
                .withName(pod)
                .inContainer(ClusterNames.CONTAINER)
                .writingOutput(output)
                .writingError(output)
                .withReadyWaitTimeout(0)
                .exec(command.toArray(String[]::new))) {
            return Optional.ofNullable(run.exitCode().get(limit.toMillis(), TimeUnit.MILLISECONDS))
                    .map(code -> new PodExec.Outcome(code, output.toString(UTF_8)));
        } catch (ExecutionException | TimeoutException e) {
            return Optional.empty();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        }
    }
}

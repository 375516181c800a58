package dev.quorate.operator.reconcile;

import dev.quorate.kube.crd.QuorumBackup;
import dev.quorate.kube.crd.QuorumCluster;
import dev.quorate.kube.crd.QuorumOperation;
import dev.quorate.operator.api.CachedApi;
import dev.quorate.operator.api.KubernetesApi;
import dev.quorate.operator.api.Labels;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Has the SDK call the reconciler whenever a cluster or anything of its own changes, one call at a time for each cluster.
 * Changes to annotations count, since they carry waivers, and so does deletion, which takes many passes.
 */
@ControllerConfiguration(
        name = "quorumcluster",
        generationAwareEventProcessing = false,
        triggerReconcilerOnAllEvents = true)
public record ClusterReconciler(ReconcileContext shared, KubernetesApi api, boolean hasBackups)
        implements Reconciler<QuorumCluster> {
    private static final List<Class<? extends HasMetadata>> WATCHED = List.of(
            Pod.class,
            PersistentVolumeClaim.class,
            ConfigMap.class,
            Secret.class,
            Service.class,
            PodDisruptionBudget.class,
            QuorumOperation.class,
            Job.class,
            QuorumBackup.class);

    @Override
    public List<EventSource<?, QuorumCluster>> prepareEventSources(EventSourceContext<QuorumCluster> context) {
        return WATCHED.stream()
                .filter(type -> hasBackups || type != QuorumBackup.class)
                .<EventSource<?, QuorumCluster>>map(type -> watch(type, context))
                .toList();
    }

    private static <T extends HasMetadata> InformerEventSource<T, QuorumCluster> watch(
            Class<T> type, EventSourceContext<QuorumCluster> context) {
        var configuration = InformerEventSourceConfiguration.from(type, QuorumCluster.class)
                .withNamespacesInheritedFromController()
                .withSecondaryToPrimaryMapper(object -> Set.of(new ResourceID(
                        Labels.clusterOf(object), object.getMetadata().getNamespace())));
        if (!Labels.namesItsCluster(type)) {
            configuration.withLabelSelector(Labels.CLUSTER);
        }
        return new InformerEventSource<>(configuration.build(), context);
    }

    @Override
    public UpdateControl<QuorumCluster> reconcile(QuorumCluster cluster, Context<QuorumCluster> context) {
        long start = System.nanoTime();
        Optional<Requeue> requeue = shared.reconcile(
                new Caches(cluster, context),
                api,
                cluster.getMetadata().getNamespace(),
                cluster.getMetadata().getName());
        shared.events.metrics().passTook(Duration.ofNanos(System.nanoTime() - start));
        UpdateControl<QuorumCluster> control = UpdateControl.noUpdate();
        return requeue.map(it ->
                        control.rescheduleAfter(it.delayFrom(shared.clock().millis())))
                .orElse(control);
    }

    private static final class Caches extends CachedApi {
        private final QuorumCluster cluster;
        private final Context<QuorumCluster> context;

        Caches(QuorumCluster cluster, Context<QuorumCluster> context) {
            this.cluster = cluster;
            this.context = context;
        }

        @Override
        public <T extends HasMetadata> Optional<T> get(Class<T> type, String namespace, String name) {
            if (type == QuorumBackup.class || type == StatefulSet.class) {
                // One that is to be restored or adopted is another's.
                throw uncached();
            }
            if (type == QuorumCluster.class) {
                return Optional.of(type.cast(cluster)).filter(it -> !context.isPrimaryResourceDeleted());
            }
            return context.getSecondaryResourcesAsStream(type)
                    .filter(it -> it.getMetadata().getName().equals(name))
                    .findFirst();
        }

        @Override
        public <T extends HasMetadata> List<T> list(Class<T> type, String namespace, String name) {
            return context.getSecondaryResourcesAsStream(type).toList();
        }
    }
}

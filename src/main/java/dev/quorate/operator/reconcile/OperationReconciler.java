package dev.quorate.operator.reconcile;

import dev.quorate.kube.crd.QuorumCluster;
import dev.quorate.kube.crd.QuorumOperation;
import dev.quorate.operator.api.KubernetesApi;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import java.util.regex.Pattern;

/** Ends operations whose cluster does not exist. Those of one that does are its own reconciler's business. */
@ControllerConfiguration(name = "quorumoperation")
public record OperationReconciler(ReconcileContext shared, KubernetesApi api) implements Reconciler<QuorumOperation> {
    private static final Pattern CLUSTER_NAME = Pattern.compile("[a-z0-9][a-z0-9.-]*");

    @Override
    public UpdateControl<QuorumOperation> reconcile(QuorumOperation operation, Context<QuorumOperation> context) {
        UpdateControl<QuorumOperation> control = UpdateControl.noUpdate();
        if (!operation.unfinished()) {
            return control;
        }
        String namespace = operation.getMetadata().getNamespace();
        try {
            if (!CLUSTER_NAME.matcher(operation.cluster()).matches()
                    || api.get(QuorumCluster.class, namespace, operation.cluster())
                            .isEmpty()) {
                shared.finishWithoutCluster(
                        api,
                        api
                                .get(
                                        QuorumOperation.class,
                                        namespace,
                                        operation.getMetadata().getName())
                                .stream()
                                .toList());
            }
        } catch (KubernetesClientException e) {
            shared.events.failure(namespace + "/" + operation.cluster(), e);
        }
        return control.rescheduleAfter(Requeue.LATER.delay());
    }
}

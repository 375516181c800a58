package dev.quorate.operator;

import dev.quorate.kube.QuorumCluster;
import dev.quorate.kube.QuorumOperation;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import java.util.regex.Pattern;

/** Ends operations whose cluster does not exist. Those of one that does are its own reconciler's business. */
@ControllerConfiguration(name = "quorumoperation")
final class OperationReconciler implements Reconciler<QuorumOperation> {
    private static final Pattern CLUSTER_NAME = Pattern.compile("[a-z0-9][a-z0-9.-]*");

    private final Workshop shop;
    private final Api api;

    OperationReconciler(Workshop shop, Api api) {
        this.shop = shop;
        this.api = api;
    }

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
                shop.endUnserved(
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
            shop.journal().failure(namespace + "/" + operation.cluster(), e);
        }
        return control.rescheduleAfter(Pass.Pace.LATER.delay());
    }
}

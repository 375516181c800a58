package dev.quorate.operator.reconcile;

import dev.quorate.kube.crd.QuorumBackup;
import dev.quorate.kube.crd.QuorumCluster;
import dev.quorate.operator.api.KubernetesApi;
import dev.quorate.operator.backup.ClusterBackups;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;

/** Ends backups whose cluster does not exist. Those of one that does are its own reconciler's business. */
@ControllerConfiguration(name = "quorumbackup")
public record BackupReconciler(ReconcileContext shared, KubernetesApi api) implements Reconciler<QuorumBackup> {
    @Override
    public UpdateControl<QuorumBackup> reconcile(QuorumBackup backup, Context<QuorumBackup> context) {
        UpdateControl<QuorumBackup> control = UpdateControl.noUpdate();
        if (!backup.unfinished()) {
            return control;
        }
        String namespace = backup.getMetadata().getNamespace();
        try {
            if (api.get(QuorumCluster.class, namespace, backup.cluster()).isEmpty()) {
                shared.finishWithoutCluster(new ClusterBackups(
                        api,
                        namespace,
                        backup.cluster(),
                        api
                                .get(
                                        QuorumBackup.class,
                                        namespace,
                                        backup.getMetadata().getName())
                                .stream()
                                .toList()));
            }
        } catch (KubernetesClientException e) {
            shared.events.failure(namespace + "/" + backup.cluster(), e);
        }
        return control.rescheduleAfter(Requeue.LATER.delay());
    }
}

package dev.quorate.operator.backup;

import dev.quorate.cluster.spec.BackupLocation;
import dev.quorate.cluster.spec.BackupSettings;
import dev.quorate.cluster.spec.RestoreSource;
import dev.quorate.cluster.state.Action;
import dev.quorate.cluster.state.BackupState;
import dev.quorate.cluster.state.Backups;
import dev.quorate.cluster.state.ClaimState;
import dev.quorate.kube.crd.QuorumBackup;
import dev.quorate.operator.api.KubernetesApi;
import dev.quorate.operator.api.Labels;
import dev.quorate.operator.api.PermanentFailure;
import dev.quorate.operator.observe.MemberStates;
import dev.quorate.operator.resources.MemberResources;
import dev.quorate.operator.store.OwnedResources;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.net.HttpURLConnection;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;

/** The QuorumBackups that name a cluster, during one pass. */
public record ClusterBackups(KubernetesApi api, String namespace, String cluster, List<QuorumBackup> all) {
    /** A volume may grow only when it is next mounted. */
    private static final int BACKUPS_AHEAD = 3;

    public static ClusterBackups read(KubernetesApi api, String namespace, String cluster) {
        return new ClusterBackups(api, namespace, cluster, api.list(QuorumBackup.class, namespace, cluster));
    }

    /** Oldest first. */
    public List<BackupState> states() {
        return all.stream()
                .map(BackupResources::stateOf)
                .sorted(Comparator.comparing(BackupState::created).thenComparing(BackupState::name))
                .toList();
    }

    public Backups observe(OwnedResources owned) {
        Optional<BackupState> toRestore = owned.record()
                .filter(it -> !it.founded())
                .flatMap(it -> it.accepted().restore())
                .flatMap(source -> source instanceof RestoreSource.Named named
                                && !named.backup().isEmpty()
                        ? api.get(QuorumBackup.class, namespace, named.backup())
                        : Optional.empty())
                .map(BackupResources::stateOf);
        return new Backups(owned.record().map(it -> it.origin().id()).orElse(""), states(), toRestore);
    }

    public void request(Action.RequestBackup action) {
        QuorumBackup backup = BackupResources.request(namespace, action.name(), cluster);
        backup.getMetadata()
                .setLabels(
                        action.upgradeTo().isEmpty()
                                ? Map.of(Labels.AUTOMATIC, "true")
                                : Map.of(Labels.AUTOMATIC, "true", Labels.UPGRADE_TO, action.upgradeTo()));
        try {
            api.create(backup);
        } catch (KubernetesClientException e) {
            if (e.getCode() == HttpURLConnection.HTTP_NOT_FOUND) {
                throw new PermanentFailure("The CRD of QuorumBackup is not installed. Apply charts/quorate/crds");
            }
            throw e;
        }
    }

    public void report(Action.ReportBackup action) {
        api.writeStatus(resourceOf(action.backup()), BackupResources.of(action.status()));
    }

    public void delete(BackupState backup) {
        api.delete(resourceOf(backup));
    }

    /** It has no owner and not the cluster's label, so that nothing which removes the cluster finds it. One that a user has made is taken as it is. */
    public void provideClaim(String name, BackupSettings settings) {
        Quantity size = sizeOf(name, settings);
        PersistentVolumeClaim found =
                api.get(PersistentVolumeClaim.class, namespace, name).orElse(null);
        if (found == null) {
            api.create(MemberResources.claim(
                    new ObjectMetaBuilder()
                            .withNamespace(namespace)
                            .withName(name)
                            .addToLabels(Labels.BACKUPS_OF, cluster)
                            .build(),
                    settings.claimSize(),
                    settings.claimClass()));
        } else if (found.isMarkedForDeletion()) {
            throw new PermanentFailure("The claim %s is being deleted".formatted(name));
        } else if (Labels.label(found, Labels.BACKUPS_OF).equals(cluster) && isOfWrongClass(found, settings)) {
            api.delete(found);
            throw new PermanentFailure(
                    "The claim %s never got a volume of its class. The next backup makes it anew".formatted(name));
        } else if (Labels.label(found, Labels.BACKUPS_OF).equals(cluster)
                && size.compareTo(found.getSpec().getResources().getRequests().getOrDefault("storage", size)) > 0) {
            // One that cannot grow may still have room, and the backup says so if it has none.
            var unused = PermanentFailure.in(
                    "Grow the claim",
                    () -> api.update(found.edit()
                            .editSpec()
                            .editResources()
                            .addToRequests("storage", size)
                            .endResources()
                            .endSpec()
                            .build()));
        }
    }

    /** Unless the user has chosen a size, it grows ahead of the backups, in steps of a member's size. */
    private Quantity sizeOf(String claim, BackupSettings settings) {
        Quantity given = new Quantity(settings.claimSize());
        LongSummaryStatistics stored = states().stream()
                .filter(it -> it.status()
                        .start()
                        .filter(start -> start.location() instanceof BackupLocation.OnClaim file
                                && file.claim().equals(claim))
                        .isPresent())
                .flatMap(it -> it.status().contents().stream())
                .mapToLong(BackupState.Contents::bytes)
                .summaryStatistics();
        long step = given.getNumericalAmount().longValue();
        long steps = stored.getCount() == 0 || settings.hasClaimSize()
                ? 1
                : (stored.getSum() + BACKUPS_AHEAD * stored.getMax()) / step + 1;
        return steps == 1 ? given : new Quantity(Long.toString(steps * step));
    }

    /** It holds nothing, and would keep every backup from starting after the spec was corrected. */
    private static boolean isOfWrongClass(PersistentVolumeClaim claim, BackupSettings settings) {
        ClaimState state = MemberStates.of(claim);
        return !state.isBound()
                && claim.getSpec().getVolumeName() == null
                && settings.claimClass().isPresent()
                && !settings.claimClass().equals(state.storageClass());
    }

    private QuorumBackup resourceOf(BackupState backup) {
        return all.stream()
                .filter(it -> it.getMetadata().getUid().equals(backup.uid()))
                .findFirst()
                .orElseThrow();
    }
}

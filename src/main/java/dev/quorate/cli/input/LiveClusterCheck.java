package dev.quorate.cli.input;

import dev.quorate.check.Checker;
import dev.quorate.check.baseline.ObjectTransition;
import dev.quorate.cli.io.FailureMessages;
import dev.quorate.kube.client.KubernetesClients;
import dev.quorate.kube.client.ReadOnlyConnection;
import dev.quorate.kube.client.kubeconfig.KubeconfigException;
import dev.quorate.kube.live.ClusterView;
import dev.quorate.kube.live.LiveChange;
import dev.quorate.kube.live.LiveLookup;
import dev.quorate.manifest.Baseline;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.edit.KubectlApply;
import dev.quorate.report.ScanResult;
import dev.quorate.scan.ClusterScan;
import dev.quorate.source.SourceException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Judges against the current cluster, which it only reads. */
public record LiveClusterCheck(@Nullable String context, Checker checker) {
    public static <T> T using(@Nullable String context, String what, Function<ClusterView, T> work) {
        ReadOnlyConnection connection;
        try {
            connection = new ReadOnlyConnection(context);
        } catch (RuntimeException e) {
            throw new SourceException("cannot read " + what + ": " + FailureMessages.describe(e));
        }
        try (connection) {
            return work.apply(connection.cluster());
        } catch (RuntimeException e) {
            throw FailureMessages.find(e, KubeconfigException.class)
                    .map(FailureMessages::describe)
                    .or(() -> ReadOnlyConnection.causeOf(e))
                    .<RuntimeException>map(cause -> new SourceException("cannot read " + what + ": " + cause))
                    .orElse(e);
        }
    }

    public static String namespace(@Nullable String context) {
        try {
            return KubernetesClients.namespace(context);
        } catch (KubeconfigException e) {
            throw new SourceException("cannot read the kubeconfig: " + e.getMessage());
        }
    }

    /**
     * Applies the files to the cluster.
     *
     * @param earlier says only what they delete
     */
    CheckedChange judge(List<ManifestFile> files, Optional<Baseline> earlier) {
        List<ObjectId> deleted = earlier.map(old -> checker.deleted(files, old)).orElse(List.of());
        return using(context, "the cluster", cluster -> {
            LiveChange change = LiveChange.of(
                    files,
                    deleted,
                    cluster,
                    checker.readers(),
                    (live, manifest) -> Optional.of(KubectlApply.to(live, manifest)));
            LiveLookup lookup = new LiveLookup(cluster, checker.readers());
            Checker validating = checker.withCrds(change.definitions(cluster, checker.readers()));
            List<ObjectTransition> transitions = checker.transitions(change.files(), change.baseline(), lookup);
            return new CheckedChange(validating.check(change.files(), change.baseline(), lookup), () -> transitions);
        });
    }

    /** Judges all that runs in the namespace, or in the cluster if that is empty. */
    public ScanResult scan(String namespace) {
        return using(
                context,
                "the cluster",
                cluster -> new ClusterScan(checker, cluster).of(List.of(namespace), namespace(context)));
    }
}

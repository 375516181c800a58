package dev.quorate.cli;

import dev.quorate.kube.Clients;
import dev.quorate.kube.Connection;
import dev.quorate.kube.LiveChange;
import dev.quorate.kube.LiveContext;
import dev.quorate.kube.kubeconfig.KubeconfigException;
import dev.quorate.manifest.Apply;
import dev.quorate.manifest.Baseline;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.ObjectId;
import dev.quorate.policy.Checker;
import dev.quorate.policy.Transition;
import dev.quorate.policy.Verdict;
import dev.quorate.rule.Finding;
import dev.quorate.source.SourceException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Judges against the current cluster, which it only reads. */
record Live(@Nullable String context, Checker checker) {
    static <T> T using(@Nullable String context, String what, Function<Connection, T> work) {
        Connection connection;
        try {
            connection = new Connection(context);
        } catch (RuntimeException e) {
            throw new SourceException("cannot read " + what + ": " + Failures.describe(e));
        }
        try (connection) {
            return work.apply(connection);
        } catch (RuntimeException e) {
            throw Failures.find(e, KubeconfigException.class)
                    .map(Failures::describe)
                    .or(() -> Connection.causeOf(e))
                    .<RuntimeException>map(cause -> new SourceException("cannot read " + what + ": " + cause))
                    .orElse(e);
        }
    }

    static String namespace(@Nullable String context) {
        try {
            return Clients.namespace(context);
        } catch (KubeconfigException e) {
            throw new SourceException("cannot read the kubeconfig: " + e.getMessage());
        }
    }

    /**
     * Applies the files to the cluster.
     *
     * @param earlier says only what they delete
     */
    Judgement judge(List<ManifestFile> files, Optional<Baseline> earlier) {
        List<ObjectId> deleted = earlier.map(old -> checker.deleted(files, old)).orElse(List.of());
        return using(context, "the cluster", connection -> {
            LiveChange change = LiveChange.of(
                    files,
                    deleted,
                    connection.cluster(),
                    checker.readers(),
                    (live, manifest) -> Optional.of(Apply.to(live, manifest)));
            LiveContext cluster = new LiveContext(connection.cluster(), checker.readers());
            Checker validating = checker.knowing(change.definitions(connection.cluster(), checker.readers()));
            List<Transition> transitions = checker.transitions(change.files(), change.baseline(), cluster);
            return new Judgement(
                    validating.check(change.files(), change.baseline(), cluster),
                    () -> transitions,
                    manifest -> Optional.empty());
        });
    }

    /** Each problem has the severity that it would have in a new object. */
    Judgement survey(String namespace) {
        return using(context, "the cluster", connection -> {
            List<ManifestFile> objects =
                    List.of(ManifestFile.of(LiveChange.everything(connection.cluster(), checker.readers(), namespace)));
            Verdict verdict = checker.check(
                    objects, Baseline.of(List.of()), new LiveContext(connection.cluster(), checker.readers()));
            List<Finding> findings = verdict.findings().stream()
                    .map(it -> it.withFix(Optional.empty()))
                    .sorted(Comparator.comparing(
                            it -> it.object().map(Manifest::toString).orElse("")))
                    .toList();
            return new Judgement(new Verdict(findings, verdict.coverage()), List::of, manifest -> Optional.empty());
        });
    }
}

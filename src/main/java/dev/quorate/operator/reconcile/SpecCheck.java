package dev.quorate.operator.reconcile;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.quorate.check.Checker;
import dev.quorate.check.finding.Severity;
import dev.quorate.cluster.spec.ClusterSpec;
import dev.quorate.cluster.spec.EngineTraits;
import dev.quorate.kube.crd.ClusterStatus;
import dev.quorate.kube.crd.QuorumCluster;
import dev.quorate.manifest.Baseline;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.parse.ManifestParser;
import dev.quorate.model.reading.ClusterUnavailableException;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The rules that lint and the webhook run, against the last accepted spec, so the operator is safe without either. */
final class SpecCheck {
    private static final ObjectMapper JSON = new ObjectMapper();

    private record Verdict(List<Object> question, String errors) {}

    private final Supplier<Checker> checker;
    private final Clock clock;

    /** A spec that is refused or paused is asked about in every pass. */
    private volatile @Nullable Verdict last;

    SpecCheck(Supplier<Checker> checker, Clock clock) {
        this.checker = checker;
        this.clock = clock;
    }

    /** Why the spec must not be carried out. */
    Optional<String> refusal(
            QuorumCluster cluster,
            EngineTraits traits,
            Optional<ClusterSpec> accepted,
            List<ClusterStatus.Member> members,
            Optional<String> dataVersion) {
        ClusterSpec spec = ClusterSpec.of(cluster.getSpec());
        Map<String, Object> status = Map.of("members", members, "dataVersion", dataVersion.orElse(""));
        Checker rules;
        try {
            rules = checker.get();
        } catch (ClusterUnavailableException e) {
            return Optional.of("The spec cannot be judged: " + e.getMessage());
        }
        ObjectMeta metadata = cluster.getMetadata();
        // With the minute, since waivers expire.
        List<Object> question = List.of(
                rules,
                spec,
                accepted,
                status,
                metadata.getLabels(),
                metadata.getAnnotations(),
                clock.instant().truncatedTo(ChronoUnit.MINUTES));
        if (last == null || !last.question().equals(question)) {
            List<ManifestFile> before =
                    accepted.stream().map(old -> manifest(cluster, old, status)).toList();
            last = new Verdict(question, errors(rules, manifest(cluster, spec, status), before));
        }
        String errors = last.errors();
        // A rule would advise changing those fields back, which the CRD refuses.
        return accepted.flatMap(spec::mismatch)
                .or(() -> errors.isEmpty() ? spec.objection(accepted, traits) : Optional.of(errors));
    }

    private static String errors(Checker rules, ManifestFile manifest, List<ManifestFile> before) {
        return rules.check(List.of(manifest), Baseline.of(before)).findings().stream()
                .filter(finding -> finding.severity() == Severity.ERROR)
                .map(finding -> "%s at %s: %s %s %s"
                        .formatted(
                                finding.rule(),
                                finding.place().field(),
                                finding.message(),
                                finding.remedy(),
                                String.join(" ", finding.notes()))
                        .strip())
                .collect(Collectors.joining(" "));
    }

    private static ManifestFile manifest(QuorumCluster cluster, ClusterSpec spec, Map<String, Object> status) {
        ObjectMeta live = cluster.getMetadata();
        Map<String, Object> metadata = Map.of(
                "name",
                live.getName(),
                "namespace",
                live.getNamespace(),
                "labels",
                live.getLabels(),
                "annotations",
                live.getAnnotations());

        Map<String, Object> tree = Map.of(
                "apiVersion", cluster.getApiVersion(),
                "kind", cluster.getKind(),
                "metadata", metadata,
                "spec", spec.values(),
                "status", status);
        return ManifestParser.parse(
                SourceText.of(SourceText.NO_PATH, JSON.valueToTree(tree).toString()), null);
    }
}

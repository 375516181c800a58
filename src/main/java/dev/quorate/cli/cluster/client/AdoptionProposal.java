package dev.quorate.cli.cluster.client;

import dev.quorate.cli.io.ExitCode;
import dev.quorate.cli.io.Terminal;
import dev.quorate.cluster.spec.ClusterSpec;
import dev.quorate.kube.crd.QuorumCluster;
import dev.quorate.manifest.edit.YamlWriter;
import dev.quorate.model.profile.QuorateAnnotations;
import dev.quorate.operator.api.Labels;
import dev.quorate.report.escape.PrintableText;
import dev.quorate.source.SourceException;
import dev.quorate.survey.Choices;
import dev.quorate.survey.NamespaceView;
import dev.quorate.survey.StatefulSetSurveyor;
import dev.quorate.survey.Survey;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Surveys a StatefulSet. Standard output gets the QuorumCluster alone, so that it can go to a file. */
public record AdoptionProposal(
        Terminal terminal, String statefulSet, @Nullable String name, Choices choices) {
    private static final String SUFFIX = "-quorate";
    private static final int LONGEST_NAME = 40;
    private static final List<String> FIELD_ORDER = List.of(
            "engine",
            "version",
            "image",
            "imagePullSecrets",
            "replicas",
            "adopt",
            "tls",
            "storage",
            "resources",
            "config",
            "podLabels",
            "placement");

    private record LiveNamespace(KubernetesClient client, String namespace) implements NamespaceView {
        @Override
        public <T extends HasMetadata> Optional<T> get(Class<T> type, String name) {
            return Optional.ofNullable(
                    client.resources(type).inNamespace(namespace).withName(name).get());
        }

        @Override
        public <T extends HasMetadata> List<T> list(Class<T> type) {
            return client.resources(type).inNamespace(namespace).list().getItems();
        }
    }

    public int run(ClusterConnector connector) {
        if (name != null) {
            requireName(name);
        }
        return connector.connect("survey the StatefulSet " + statefulSet, (client, namespace) -> {
            NamespaceView view = new LiveNamespace(client, namespace);
            StatefulSet set = view.get(StatefulSet.class, statefulSet)
                    .orElseThrow(() -> new SourceException(
                            "there is no StatefulSet %s in the namespace %s".formatted(statefulSet, namespace)));
            String consent = Labels.annotation(set, QuorateAnnotations.ADOPTED_BY);
            String cluster = name != null ? name : consent.isEmpty() ? defaultName() : requireName(consent);
            Survey survey = new StatefulSetSurveyor().survey(set, cluster, view, choices);
            if (survey instanceof Survey.Adoptable adoptable) {
                print(adoptable.spec(), namespace, cluster);
                adoptable.notes().forEach(this::tell);
                tellConsent(!consent.isEmpty(), connector.context(), namespace, cluster);
                return ExitCode.PASSED;
            }
            tell("The StatefulSet %s cannot be adopted yet.".formatted(statefulSet));
            for (Survey.Obstacle obstacle : ((Survey.Blocked) survey).obstacles()) {
                tell("");
                tell("- " + obstacle.problem());
                tell("  " + obstacle.edit());
            }
            return ExitCode.FINDINGS;
        });
    }

    private void print(ClusterSpec spec, String namespace, String cluster) {
        Map<String, Object> fields = new TreeMap<>(Comparator.comparing(FIELD_ORDER::indexOf));
        fields.putAll(spec.values());
        Map<String, Object> resource = new TreeMap<>(Map.of(
                "apiVersion",
                HasMetadata.getApiVersion(QuorumCluster.class),
                "kind",
                HasMetadata.getKind(QuorumCluster.class),
                "metadata",
                new TreeMap<>(Map.of("name", cluster, "namespace", namespace)),
                "spec",
                fields));
        terminal.out().print(YamlWriter.of(resource));
        terminal.out().flush();
    }

    private void tellConsent(boolean given, @Nullable String context, String namespace, String cluster) {
        tell(
                given
                        ? "The StatefulSet has its owner's consent already, as given by:"
                        : "Nothing starts until the StatefulSet's owner consents:");
        tell("  kubectl annotate statefulset %s %s=%s --namespace %s%s"
                .formatted(
                        quoted(statefulSet),
                        QuorateAnnotations.ADOPTED_BY,
                        cluster,
                        quoted(namespace),
                        context == null ? "" : " --context " + quoted(context)));
        tell(
                "Put that annotation in Git too, in the StatefulSet's manifest or its chart's values, so that no sync takes it away.");
    }

    private void tell(String line) {
        terminal.err().print(PrintableText.line(line) + "\n");
        terminal.err().flush();
    }

    /** A StatefulSet's name may be longer than a cluster's, start with a digit and hold dots. */
    private String defaultName() {
        String stem = statefulSet.replace('.', '-').replaceFirst("^[^a-z]+", "");
        return (stem.substring(0, Math.min(stem.length(), LONGEST_NAME - SUFFIX.length()))
                                .replaceFirst("-+$", "")
                        + SUFFIX)
                .replaceFirst("^-", "");
    }

    private static String requireName(String cluster) {
        if (cluster.length() > LONGEST_NAME || !cluster.matches("[a-z]([-a-z0-9]*[a-z0-9])?")) {
            throw new SourceException(
                    "\"%s\" cannot name a QuorumCluster, which takes at most %d lower-case letters, digits and inner hyphens, starting with a letter"
                            .formatted(cluster, LONGEST_NAME));
        }
        return cluster;
    }

    private static String quoted(String word) {
        return word.matches("[\\w./:@-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}

package dev.quorate.cli.cluster;

import dev.quorate.cli.cluster.client.ClusterConnector;
import dev.quorate.cli.input.KubernetesNames;
import dev.quorate.source.SourceException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which Kubernetes cluster a command talks to, and about which namespace. */
public final class ClusterOptions {
    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAME",
            description = "Default: the kubeconfig's.")
    public @Nullable String namespace;

    @Option(names = "--context", paramLabel = "NAME", description = "Of the kubeconfig. Default: its current one.")
    public @Nullable String context;

    public void validate(boolean allNamespaces) {
        if (allNamespaces && namespace != null) {
            throw new SourceException("give --namespace or --all-namespaces, not both");
        }
        KubernetesNames.require(Stream.of(namespace));
    }

    ClusterConnector connector() {
        validate(false);
        return new ClusterConnector(context, namespace);
    }
}

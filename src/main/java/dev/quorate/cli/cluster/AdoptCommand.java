package dev.quorate.cli.cluster;

import dev.quorate.cli.cluster.client.AdoptionProposal;
import dev.quorate.cli.input.KubernetesNames;
import dev.quorate.cli.io.Terminal;
import dev.quorate.cluster.spec.AdoptionSource.SecretKey;
import dev.quorate.model.value.Version;
import dev.quorate.source.SourceException;
import dev.quorate.survey.Choices;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "adopt",
        description =
                "Print the QuorumCluster that takes over a running etcd or ZooKeeper, or what must change first. It changes nothing.")
public final class AdoptCommand implements Callable<Integer> {
    @Parameters(paramLabel = "STATEFULSET", description = "The StatefulSet that runs the ensemble.")
    String statefulSet = "";

    @Mixin
    final ClusterOptions where = new ClusterOptions();

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description =
                    "Of the QuorumCluster. Default: that in the annotation quorate.dev/adopted-by, or STATEFULSET-quorate.")
    @Nullable
    String name;

    @Option(
            names = "--image",
            paramLabel = "IMAGE",
            description = "For the new members, laid out like the engine's stock image.")
    @Nullable
    String image;

    @Option(
            names = "--version",
            paramLabel = "X.Y.Z",
            description = "The release that the members run, if their image's tag does not tell it.")
    @Nullable
    String version;

    @Option(
            names = "--authority-secret",
            paramLabel = "NAME",
            description = "With TLS, the Secret with the tls.crt and tls.key of the members' authority.")
    @Nullable
    String authoritySecret;

    @Option(
            names = "--password-secret",
            paramLabel = "NAME[:KEY]",
            description = "The Secret with the password of etcd's root or ZooKeeper's super. Default key: password.")
    @Nullable
    String passwordSecret;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help message and exit.")
    boolean help;

    private final Terminal terminal;

    public AdoptCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Optional<SecretKey> password = Optional.ofNullable(passwordSecret)
                .map(it -> it.split("[:/]", 2))
                .map(parts -> new SecretKey(parts[0], parts.length == 2 ? parts[1] : "password"));
        KubernetesNames.require(Stream.of(
                statefulSet, authoritySecret, password.map(SecretKey::secret).orElse(null)));
        require(image, "[A-Za-z0-9\\[][-A-Za-z0-9._:/@\\]]{0,511}", "--image takes the reference of an image");
        require(version, "v?\\d{1,6}(\\.\\d{1,6}){2}", "--version takes a whole version, such as 3.5.16");
        Choices choices = new Choices(
                Optional.ofNullable(image),
                Optional.ofNullable(version).flatMap(Version::parse),
                Optional.ofNullable(authoritySecret),
                password);
        return new AdoptionProposal(terminal, statefulSet, name, choices).run(where.connector());
    }

    private static void require(@Nullable String value, String pattern, String rule) {
        if (value != null && !value.matches(pattern)) {
            throw new SourceException("%s, and not \"%s\"".formatted(rule, value));
        }
    }
}

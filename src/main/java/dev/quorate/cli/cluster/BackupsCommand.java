package dev.quorate.cli.cluster;

import dev.quorate.cli.input.KubernetesNames;
import dev.quorate.cli.io.ExitCode;
import dev.quorate.cli.io.Terminal;
import dev.quorate.kube.crd.QuorumBackup;
import dev.quorate.model.value.Quantity;
import dev.quorate.report.TextTable;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "backups", description = "List the backups, newest last. Their cluster need not exist any more.")
public final class BackupsCommand implements Callable<Integer> {
    private static final String NONE = "-";

    @Parameters(paramLabel = "NAME", arity = "0..1", description = "Only those of this QuorumCluster.")
    @Nullable
    String name;

    @Mixin
    final ClusterOptions where = new ClusterOptions();

    @Option(
            names = {"-A", "--all-namespaces"},
            description = "Look in every namespace.")
    boolean everywhere;

    private final Terminal terminal;

    public BackupsCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        where.validate(everywhere);
        KubernetesNames.require(Stream.of(name));
        return where.connect("list the backups", this::list);
    }

    private int list(KubernetesClient client, String namespace) {
        var kind = client.resources(QuorumBackup.class);
        List<QuorumBackup> backups = ClusterOptions.ofInstalled(
                        "QuorumBackup", () -> (everywhere ? kind.inAnyNamespace() : kind.inNamespace(namespace)).list())
                .getItems()
                .stream()
                .filter(it -> name == null || name.equals(it.cluster()))
                .sorted(Comparator.comparing(BackupsCommand::timeOf)
                        .thenComparing(it -> it.getMetadata().getName()))
                .toList();
        if (backups.isEmpty()) {
            terminal.printLine("There is no QuorumBackup" + (name == null ? "" : " of " + name)
                    + (everywhere ? "" : " in the namespace " + namespace) + ".");
            return ExitCode.PASSED;
        }
        List<List<String>> rows = new ArrayList<>(List.of(
                List.of("NAMESPACE", "NAME", "CLUSTER", "PHASE", "AGE", "POSITION", "SIZE", "LOCATION", "MESSAGE")));
        backups.forEach(backup -> rows.add(row(backup)));
        terminal.out()
                .print(TextTable.of(rows.stream()
                        .map(row -> row.subList(everywhere ? 0 : 1, row.size()))
                        .toList()));
        return ExitCode.PASSED;
    }

    private List<String> row(QuorumBackup backup) {
        Optional<QuorumBackup.Status> status = Optional.ofNullable(backup.getStatus());
        return List.of(
                backup.getMetadata().getNamespace(),
                backup.getMetadata().getName(),
                backup.cluster(),
                backup.phase(),
                age(Duration.between(timeOf(backup), terminal.clock().instant())),
                status.map(QuorumBackup.Status::position).orElse(NONE),
                size(status.map(QuorumBackup.Status::bytes).orElse(null)),
                // A failed one has left nothing there.
                status.map(QuorumBackup.Status::location)
                        .filter(it -> !backup.phase().equals(QuorumBackup.FAILED))
                        .orElse(NONE),
                status.map(QuorumBackup.Status::message).orElse(""));
    }

    /** That of its data, once it has any. */
    private static Instant timeOf(QuorumBackup backup) {
        return Instant.parse(Optional.ofNullable(backup.getStatus())
                .map(QuorumBackup.Status::startedAt)
                .orElse(backup.getMetadata().getCreationTimestamp()));
    }

    static String size(@Nullable Long bytes) {
        return bytes == null ? NONE : new Quantity(BigDecimal.valueOf(bytes)).bytes();
    }

    private static String age(Duration age) {
        return age.toDays() > 1
                ? age.toDays() + "d"
                : age.toHours() > 1
                        ? age.toHours() + "h"
                        : age.toMinutes() > 1 ? age.toMinutes() + "m" : Math.max(0, age.toSeconds()) + "s";
    }
}

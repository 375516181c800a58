package dev.quorate.cli.cluster.client;

import dev.quorate.cli.io.ExitCode;
import dev.quorate.cli.io.Terminal;
import dev.quorate.cluster.state.OperationRequest;
import dev.quorate.cluster.status.DegradedReason;
import dev.quorate.kube.crd.ClusterStatus;
import dev.quorate.kube.crd.QuorumOperation;
import dev.quorate.model.change.BackupFeasibility;
import dev.quorate.model.change.OperationType;
import dev.quorate.report.escape.PrintableText;
import dev.quorate.source.SourceException;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Shows what a recovery would lose, asks for it once the user consents, and follows it. */
public record RecoveryRequest(
        Terminal terminal, String name, @Nullable String member, boolean yes) {
    public int run(ClusterConnector connector) {
        return connector.connect(
                "recover " + name,
                (client, namespace) -> recover(RunningCluster.find(
                        client,
                        terminal,
                        namespace,
                        name,
                        spec -> new BackupFeasibility(spec.profile()).toRestoring(spec.version()))));
    }

    private int recover(RunningCluster cluster) throws InterruptedException {
        QuorumOperation underWay = underWay(cluster).orElse(null);
        if (underWay != null) {
            String subject = "the QuorumOperation %s is recovering %s already"
                    .formatted(underWay.getMetadata().getName(), name);
            if (member != null && !member.equals(underWay.getSpec().member())) {
                return notDone(subject + ". To start from %s instead, cancel it first".formatted(member));
            }
            terminal.complain(subject);
            return follow(cluster, underWay);
        }
        Optional<String> obstacle = obstacle(cluster);
        if (obstacle.isPresent()) {
            return notDone(obstacle.get());
        }
        Optional<String> named = Optional.ofNullable(member);
        RecoveryPreview preview =
                new RecoveryPreview(name, cluster.status(), SurvivorReader.read(cluster, named), named);
        preview.print(terminal);
        if (!preview.mayWork()) {
            return notDone("nothing was changed");
        }
        if (!yes && !(terminal.outIsScreen() && consents())) {
            return notDone("nothing was changed"
                    + (terminal.outIsScreen() ? "" : ". To accept the loss, run this on a terminal or add --yes"));
        }
        QuorumOperation request = new QuorumOperation();
        request.setMetadata(new ObjectMetaBuilder()
                .withNamespace(cluster.namespace())
                .withName(cluster.timedName("recover"))
                .build());
        request.setSpec(new QuorumOperation.Spec(
                name, OperationType.RECOVER.spelling(), preview.member().orElse(null), null, true, false));
        QuorumOperation created = cluster.client().resource(request).create();
        terminal.complain("created the QuorumOperation " + created.getMetadata().getName());
        return follow(cluster, created);
    }

    private Optional<QuorumOperation> underWay(RunningCluster cluster) {
        return cluster
                .client()
                .resources(QuorumOperation.class)
                .inNamespace(cluster.namespace())
                .list()
                .getItems()
                .stream()
                .filter(it -> it.cluster().equals(name) && it.unfinished() && !it.isMarkedForDeletion())
                .filter(it ->
                        OperationType.RECOVER.spelling().equals(it.getSpec().type())
                                && Objects.equals(it.getSpec().acceptDataLoss(), true)
                                && !it.getSpec().cancel())
                .min(Comparator.comparing(it -> it.getMetadata().getCreationTimestamp()));
    }

    /** The operator decides again, on what it sees then. */
    private Optional<String> obstacle(RunningCluster cluster) {
        ClusterStatus status = cluster.status();
        if (cluster.spec().stopped() || cluster.spec().paused()) {
            return Optional.of("%s is %2$s, so the operator would not recover it. Set spec.%2$s to false first"
                    .formatted(name, cluster.spec().stopped() ? "stopped" : "paused"));
        }
        boolean lost = status.condition(ClusterStatus.DEGRADED)
                .filter(it -> DegradedReason.QUORUM_LOST.equals(it.getReason()))
                .isPresent();
        // A member is healthy only if a quorum lists it.
        return !lost && status.readyReplicas() > 0
                ? Optional.of("a quorum of %s answers, so there is nothing to recover".formatted(name))
                : Optional.empty();
    }

    private boolean consents() {
        terminal.out().print("\nRecover %s, and accept that loss? [y/N] ".formatted(name));
        terminal.out().flush();
        try {
            String answer = new BufferedReader(new InputStreamReader(terminal.in(), StandardCharsets.UTF_8)).readLine();
            return answer != null && answer.strip().matches("(?i)y|yes");
        } catch (IOException e) {
            throw new SourceException("cannot read the answer", e);
        }
    }

    private int follow(RunningCluster cluster, QuorumOperation operation) throws InterruptedException {
        QuorumOperation.Status end = cluster.follow(
                        operation,
                        QuorumOperation::unfinished,
                        RecoveryRequest::describe,
                        "To follow it again: quorate recover %s --namespace %s".formatted(name, cluster.namespace()))
                .getStatus();
        if (!OperationRequest.Outcome.SUCCEEDED.phase().equals(end.phase())) {
            return notDone("the recovery has ended as %s (%s): %s".formatted(end.phase(), end.reason(), end.message()));
        }
        terminal.printLine(end.message() + ".");
        return ExitCode.PASSED;
    }

    private static String describe(QuorumOperation operation) {
        Optional<QuorumOperation.Status> status = Optional.ofNullable(operation.getStatus());
        return status.map(QuorumOperation.Status::phase).orElse(QuorumOperation.PENDING)
                + status.map(QuorumOperation.Status::progress).map(" "::concat).orElse("")
                + status.map(QuorumOperation.Status::message)
                        .filter(it -> !it.isEmpty())
                        .map(": "::concat)
                        .orElse("");
    }

    private int notDone(String message) {
        terminal.complain(PrintableText.inline(message));
        return ExitCode.NOT_DONE;
    }
}

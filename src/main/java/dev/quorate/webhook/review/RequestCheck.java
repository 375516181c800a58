package dev.quorate.webhook.review;

import dev.quorate.check.Checker;
import dev.quorate.check.RequestVerdicts;
import dev.quorate.check.finding.Finding;
import dev.quorate.check.reader.Readers;
import dev.quorate.check.reader.statefulset.BitnamiRemovalJob;
import dev.quorate.kube.WebhookBackend;
import dev.quorate.kube.live.ClusterView;
import dev.quorate.kube.live.Dependents;
import dev.quorate.kube.live.LiveLookup;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.kind.ApiKind;
import dev.quorate.model.ensemble.Membership;
import dev.quorate.model.reading.Reader.Role;
import dev.quorate.model.reading.RelatedKind;
import dev.quorate.model.value.GroupKind;
import dev.quorate.webhook.known.KnownEnsembles;
import dev.quorate.webhook.protocol.AdmissionRequest;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns one request into the change that it stands for, reads the objects that it bears on, and asks for the verdict. */
final class RequestCheck {
    private final AdmissionRequest request;
    private final Checker checker;
    private final Readers readers;
    private final WebhookBackend cluster;
    private final KnownEnsembles known;
    private final LiveLookup context;
    private final RequestVerdicts verdicts;

    RequestCheck(AdmissionRequest request, Checker checker, WebhookBackend cluster, KnownEnsembles known) {
        this.known = known;
        this.request = request;
        this.checker = checker;
        this.readers = checker.readers();
        this.cluster = cluster;
        this.context = new LiveLookup(cluster, readers, kind -> kind != RelatedKind.SERVICE || bringsPods(request));
        this.verdicts = new RequestVerdicts(checker, context);
    }

    /**
     * The findings of the request.
     *
     * @param holds whether to reserve a disruption that is allowed
     */
    List<Finding> findings(boolean holds, Clock clock) {
        DisruptionCheck disruptions = new DisruptionCheck(checker, cluster, context, clock, holds);
        if (request.isEviction()) {
            return disruptions.ofPod(request.namespace(), request.name());
        }
        if (request.isExemptUnder(checker.policy())) {
            return List.of();
        }
        if (request.isOfSubresource()) {
            return request.resource().endsWith("/scale") ? scale() : List.of();
        }
        if (request.isPodDeletion()) {
            return new PodDeletionCheck(request, cluster).findings(disruptions);
        }
        if (request.object()
                .or(request::oldObject)
                .filter(it -> RelatedObjectCheck.judges(it, readers))
                .isPresent()) {
            return new RelatedObjectCheck(request, checker, cluster, known, verdicts).findings(clock);
        }
        if (request.object().isPresent()) {
            return write(request.object().get());
        }
        Manifest old = request.oldObject().orElse(null);
        // Only a StatefulSet's pods really outlive it: a namespace, a claim or an operator goes ahead regardless.
        if (old == null || (request.orphans() && GroupKind.STATEFUL_SET.isKindOf(old))) {
            return List.of();
        }
        if (LiveLookup.CLAIM.isKindOf(old)) {
            return disruptions.ofClaim(old.id());
        }
        // What goes with it is read afresh, since a waiver is typically added a moment before.
        if (GroupKind.CRD.isKindOf(old)) {
            List<GroupKind> defined = kindDefinedBy(old, readers).stream().toList();
            return verdicts.ofCrdDeletion(
                    old, cluster.lasting(defined, ClusterView.EVERYWHERE).toList());
        }
        Stream<Manifest> deleted = Checker.isNamespace(old)
                ? cluster.lasting(readers.kinds(Role.DECLARES), old.id().name())
                : Stream.of(old);
        return verdicts.ofDeletion(deleted.toList());
    }

    /** At least the findings that have a safe fix. How pods are replaced does not depend on what they lean on, so that is not read. */
    List<Finding> fixable(Clock clock) {
        return request.object()
                        .filter(it -> checker.mayHaveSafeFix(it, new LiveLookup(cluster, readers, kind -> false)))
                        .isPresent()
                ? findings(false, clock)
                : List.of();
    }

    /** Whether it asks for other pods than before, or for more of them. */
    private static boolean bringsPods(AdmissionRequest request) {
        Field now = request.object().map(it -> it.read().get("spec")).orElse(null);
        if (now == null || !(now.get("template").present() || request.resource().endsWith("/scale"))) {
            return false;
        }
        return request.oldObject()
                .map(it -> it.read().get("spec"))
                .map(old ->
                        !old.get("template").plain().equals(now.get("template").plain())
                                || old.get("replicas").countOr(0)
                                        < now.get("replicas").countOr(1))
                .orElse(true);
    }

    /** The API server deletes every object of a deleted CRD, and asks no webhook about any of them. */
    static Optional<GroupKind> kindDefinedBy(Manifest crd, Readers readers) {
        return readers.kinds(Role.DECLARES).stream()
                .filter(kind -> kind.definition().equals(crd.id()))
                .findFirst();
    }

    private List<Finding> write(Manifest object) {
        GroupKind kind = GroupKind.of(object.id());
        Optional<Manifest> old = request.oldObject();

        if (!readers.reads(object)) {
            return BitnamiRemovalJob.read(object)
                    .map(job -> removal(job, object))
                    .orElse(List.of());
        }
        if (readers.kinds(Role.DEFINES).contains(kind)) {
            List<Manifest> users = Dependents.of(object.id(), readers).stream()
                    .flatMap(scope -> cached(scope.kind(), scope.namespace()))
                    .toList();
            return verdicts.ofEdit(old, Optional.of(object), users);
        }
        if (readers.kinds(Role.OPERATES).contains(kind)) {
            Stream<Manifest> others = readers.kinds(Role.OPERATES).stream()
                    .flatMap(it -> cached(it, object.id().namespace()));
            List<Manifest> earlier = readers.read(object, context)
                    .operation()
                    .map(operation ->
                            waiting(object, others.toList(), operation.target().value()))
                    .orElse(List.of());
            return verdicts.ofOperation(old, object, earlier);
        }
        if (old.isEmpty() && readers.kinds(Role.DECLARES).contains(kind)) {
            return verdicts.ofCreation(object, waiting(object, dependentsOf(object), object.id()), adopted(object));
        }
        // A Recover without consent harms nothing, and fails with a status that says why.
        return verdicts.ofEdit(old, Optional.of(object), List.of()).stream()
                .map(it -> kind.kind().equals("QuorumOperation")
                                && it.place().field().equals("spec.acceptDataLoss")
                        ? RequestVerdicts.asAdvice(it)
                        : it)
                .toList();
    }

    private List<Manifest> dependentsOf(Manifest object) {
        return Dependents.of(object.id(), readers).stream()
                .flatMap(scope -> cluster.read(scope.kind(), scope.namespace(), Map.of()).stream())
                .toList();
    }

    private List<Manifest> adopted(Manifest object) {
        return GroupKind.STATEFUL_SET.isKindOf(object)
                ? readers.read(object, context).ensembles().stream()
                        .flatMap(ensemble -> OrphanedPods.keptBy(ensemble, cluster).stream())
                        .toList()
                : List.of();
    }

    /** Those that have yet to act on the target, oldest first. */
    private List<Manifest> waiting(Manifest written, List<Manifest> operations, ObjectId target) {
        return operations.stream()
                .filter(other -> !other.id().equals(written.id()))
                .filter(other -> readers.read(other, context)
                        .operation()
                        .filter(it -> it.target().value().equals(target))
                        .isPresent())
                .sorted(Comparator.comparing(
                        other -> other.metadata("creationTimestamp").orEmpty()))
                .toList();
    }

    /** A Scale has no template and no annotations, so its parent is read, and zero arrives as no number at all. */
    private List<Finding> scale() {
        Optional<Manifest> parent = readers.kinds(Role.DECLARES).stream()
                .filter(kind -> kind.group().equals(request.group())
                        && request.resource().equals(kind.resource() + "/scale"))
                .findFirst()
                .flatMap(kind -> cluster.read(kind.named(request.namespace(), request.name())))
                .filter(found -> !found.isTerminating());
        Optional<String> path =
                parent.flatMap(it -> readers.api(GroupKind.of(it.id()))).flatMap(ApiKind::scale);
        if (path.isEmpty() || request.object().isEmpty()) {
            return List.of();
        }
        int replicas = request.object().get().read().get("spec", "replicas").countOr(0);
        return verdicts.ofResize(parent.get().read().follow(path.get()), replicas);
    }

    /** Refusing only the StatefulSet would be too late. */
    private List<Finding> removal(BitnamiRemovalJob job, Manifest object) {
        Manifest running = cluster.read(job.statefulSet()).orElse(null);
        if (running == null) {
            return List.of();
        }
        Field size = running.read().get("spec", "replicas");
        List<Finding> findings = new ArrayList<>(verdicts.ofJobBeside(running, object));
        if (job.members() < Membership.sizeIn(size).orElse(0)) {
            findings.addAll(verdicts.ofRemovalByJob(size, job.members(), object));
        }
        return findings;
    }

    private Stream<Manifest> cached(GroupKind kind, String namespace) {
        return cluster.cached(kind, namespace).stream().filter(it -> !it.isTerminating());
    }
}

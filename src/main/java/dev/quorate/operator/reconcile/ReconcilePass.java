package dev.quorate.operator.reconcile;

import dev.quorate.cluster.driver.ClusterConnection;
import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.driver.Driver;
import dev.quorate.cluster.driver.Engine;
import dev.quorate.cluster.plan.Planner;
import dev.quorate.cluster.spec.ClusterSpec;
import dev.quorate.cluster.spec.DesiredCluster;
import dev.quorate.cluster.spec.EngineTraits;
import dev.quorate.cluster.state.Action;
import dev.quorate.cluster.state.Adoption;
import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.cluster.state.Decision;
import dev.quorate.cluster.state.Observation;
import dev.quorate.cluster.state.PodState;
import dev.quorate.cluster.state.Predecessor;
import dev.quorate.cluster.status.ClusterOverview;
import dev.quorate.cluster.status.DegradedReason;
import dev.quorate.kube.crd.QuorumCluster;
import dev.quorate.kube.crd.QuorumOperation;
import dev.quorate.operator.adoption.OldEnsemble;
import dev.quorate.operator.api.KubernetesApi;
import dev.quorate.operator.api.Labels;
import dev.quorate.operator.api.PermanentFailure;
import dev.quorate.operator.backup.ClusterBackups;
import dev.quorate.operator.job.ClusterJobs;
import dev.quorate.operator.observe.MemberStates;
import dev.quorate.operator.report.OperationStatuses;
import dev.quorate.operator.report.StatusPublisher;
import dev.quorate.operator.resources.ClusterSecrets;
import dev.quorate.operator.resources.Credentials;
import dev.quorate.operator.resources.Finalizer;
import dev.quorate.operator.resources.MemberResources;
import dev.quorate.operator.resources.ServicesAndBudget;
import dev.quorate.operator.store.OwnedResources;
import dev.quorate.operator.store.RecordWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;

/** Observe, decide, act, report: once, for one cluster. It never sleeps, and all that it knows it has just read. */
final class ReconcilePass {
    private static final int MOST_RECORD_ONLY_STEPS = 8;
    private static final Duration LONG_WAIT = Duration.ofSeconds(5);

    private final ReconcileContext context;
    private final ClusterMemory memory;
    private final KubernetesApi api;
    private final QuorumCluster cluster;
    private final ClusterSpec spec;
    private final Instant now;
    private final StatusPublisher publisher;
    private final String namespace;
    private final String name;
    private final DesiredCluster declared;
    private final List<DegradedReason> refusals = new ArrayList<>();

    ReconcilePass(ReconcileContext context, ClusterMemory memory, KubernetesApi api, QuorumCluster cluster) {
        this.context = context;
        this.memory = memory;
        this.api = api;
        this.cluster = cluster;
        this.spec = ClusterSpec.of(cluster.getSpec());
        this.now = context.clock().instant();
        this.publisher = context.publisher(api, cluster, now);
        this.namespace = cluster.getMetadata().getNamespace();
        this.name = cluster.getMetadata().getName();
        this.declared = new DesiredCluster(
                namespace,
                name,
                cluster.getMetadata().getUid(),
                spec,
                Optional.empty(),
                Finalizer.deletionOf(api, cluster),
                cluster.getFinalizers().contains("orphan"));
    }

    Requeue run() {
        if (!cluster.hasFinalizer(Labels.FINALIZER)) {
            if (cluster.isMarkedForDeletion()) {
                return Requeue.AT_REST;
            }
            Finalizer.add(api, cluster);
            return Requeue.AT_ONCE;
        }
        OwnedResources owned;
        try {
            owned = OwnedResources.read(api, cluster, memory.records);
        } catch (PermanentFailure e) {
            return reportBlocked(new DegradedReason(
                    "RecordMissing", String.valueOf(e.getMessage()), DegradedReason.Clients.UNKNOWN));
        }
        if (!declared.isTerminating() && memory.records.restore(api, cluster, owned)) {
            context.events.warn(
                    api,
                    cluster,
                    "RecordRestored",
                    "The ConfigMap " + ClusterNames.recordOf(name) + " was deleted, and is restored");
            return Requeue.AT_ONCE;
        }
        Optional<Requeue> held =
                declared.isTerminating() && owned.record().isEmpty() ? awaitPredecessor() : Optional.empty();
        if (held.isPresent()) {
            return held.get();
        }
        ClusterSpec basis = owned.record().map(ClusterRecord::accepted).orElse(spec);
        Optional<Engine> engine = context.engine(basis.engine());
        if (engine.isEmpty()) {
            return reportBlocked(
                    new DegradedReason("SpecRefused", "This operator has no driver for the engine " + basis.engine()));
        }
        ClusterNames names = new ClusterNames(namespace, name, basis.tls())
                .with(owned.record().map(ClusterRecord::adoption).orElse(null));
        boolean logsIn = engine.get().pods().takesGivenPassword() && ClusterSecrets.hasPassword(api, names);
        return run(owned, engine.get(), logsIn ? names.withGivenPassword() : names);
    }

    private Requeue run(OwnedResources owned, Engine engine, ClusterNames names) {
        MemberResources resources = new MemberResources(
                cluster, names, engine.pods(), engine.profile().managed().orElseThrow());
        ClusterSecrets secrets = new ClusterSecrets(api, names, engine.pods(), context.certificateSettings, now);
        OldEnsemble old = new OldEnsemble(resources, secrets, owned.record());
        DesiredCluster desired = old.seen().exists() ? declared.besidePredecessor() : declared;
        boolean active = !spec.paused() && !desired.isTerminating();
        owned.record()
                .filter(it -> active && !it.awaitsAdoption())
                .ifPresent(record -> provide(resources, secrets, owned, record, engine.traits()));
        Optional<Credentials> credentials = owned.record().flatMap(record -> secrets.read());
        Optional<String> fingerprint = credentials.map(it -> it.fingerprint(engine.pods()));
        Map<String, PodState> pods = new TreeMap<>();
        owned.pods().forEach((member, pod) -> {
            PodState state = MemberStates.of(pod, cluster, engine.pods(), fingerprint);
            Map<String, String> labels = pod.getMetadata().getLabels();
            pods.put(member, resources.labels(labels, state.labelledVoter()).equals(labels) ? state : state.asStray());
        });
        Map<String, String> addresses = new TreeMap<>(old.addresses());
        addresses.putAll(owned.addresses(pods));
        Driver driver = engine.connect(connect(names, owned, addresses, credentials));
        OperationStatuses operations = new OperationStatuses(api, api.list(QuorumOperation.class, namespace, name));
        ClusterJobs jobs = new ClusterJobs(api, resources, context.jobImage);
        ClusterBackups backups = ClusterBackups.read(api, namespace, name);
        Predecessor predecessor = owned.record()
                .filter(it -> it.awaitsAdoption()
                        && it.members().isEmpty()
                        && it.accepted().equals(spec)
                        && active)
                .map(it -> Predecessor.offering(memory.adoptionCheck.offer(api, engine, names, spec, now)))
                .orElse(old.seen());
        Observation observation = new ClusterObserver(context, memory, cluster, publisher.statuses(), engine, owned)
                .observe(
                        desired,
                        pods,
                        driver,
                        operations.requests(),
                        backups.observe(owned),
                        jobs.states(),
                        predecessor);
        RecordWriter records = new RecordWriter(
                api, names, engine.pods(), owned.stored(), saved -> memory.records.remember(cluster, saved));
        StepExecutor executor =
                new StepExecutor(api, resources, owned, driver, fingerprint.orElse(""), records, jobs, backups, old);
        return decide(observation, executor, operations)
                .orSooner(new BackupPass(api, cluster, context.events, executor).run(observation));
    }

    /** Asks the planner until it waits, or a step has changed something outside the record. */
    private Requeue decide(Observation observed, StepExecutor executor, OperationStatuses operations) {
        Observation observation = observed;
        int recordOnlySteps = 0;
        while (true) {
            Decision decision = Planner.next(observation);

            if (!(decision instanceof Decision.Step step)) {
                boolean degraded = report(observation, decision, operations);
                return decision instanceof Decision.Rest
                        ? Requeue.AT_REST
                        : degraded || observation.idleFor().compareTo(LONG_WAIT) > 0 ? Requeue.LATER : Requeue.SOON;
            }
            if (step.action() instanceof Action.FinishOperation finish) {
                operations.finish(
                        finish,
                        observation.record().map(ClusterRecord::operation),
                        ClusterOverview.of(observation, decision).progress(),
                        now);
                context.events.step(api, cluster, step);
                return Requeue.AT_ONCE;
            }
            Observation seen = observation;
            Optional<String> refusal = PermanentFailure.in(step.describe(), () -> {
                if (executor.take(step, seen)) {
                    context.events.step(api, cluster, step);
                }
            });
            if (refusal.isPresent()) {
                observation = observation.withRefusal(step.action(), refusal.get());
            } else if (step.action() instanceof Action.RecordOnly
                    && keepsWhatWasRead(observation, step)
                    && ++recordOnlySteps <= MOST_RECORD_ONLY_STEPS) {
                // Only the record has changed, so what was observed still stands.
                observation = observation.with(step.record().orElseThrow());
            } else {
                if (!(step.action() instanceof Action.RemoveFinalizer)) {
                    report(observation, decision, operations);
                }
                return Requeue.AT_ONCE;
            }
        }
    }

    /** Returns whether the cluster is degraded. */
    private boolean report(Observation observation, Decision decision, OperationStatuses operations) {
        ClusterOverview overview = ClusterOverview.of(observation, decision);
        operations.report(
                observation.record().map(ClusterRecord::operation), overview.progress(), decision.describe(), now);
        return publisher.publish(observation, overview, decision, refusals, memory.lastSeen);
    }

    /**
     * The budget was provided for the size that the pass began with, and what is restored or adopted was read for its spec and stage. Other edits must not end
     * it, or a busy writer could stall it.
     */
    private static boolean keepsWhatWasRead(Observation observation, Decision.Step step) {
        Function<ClusterRecord, List<Object>> basis = it -> List.of(
                it.accepted().replicas(),
                it.founded()
                        ? List.of()
                        : List.of(it.accepted().restore(), it.accepted().adopt()),
                Optional.ofNullable(it.adoption()).map(Adoption::stage));
        return observation.record().map(basis).equals(step.record().map(basis));
    }

    /** What is missing here is reported, and does not stop the repair of members. */
    private void provide(
            MemberResources resources,
            ClusterSecrets secrets,
            OwnedResources owned,
            ClusterRecord record,
            EngineTraits traits) {

        Stream.of(
                        PermanentFailure.in(
                                "Write the Secrets",
                                () -> secrets.provide(owned.pods().isEmpty())),
                        PermanentFailure.in(
                                "Write the Services and the budget",
                                () -> new ServicesAndBudget(
                                                api,
                                                cluster,
                                                resources.names(),
                                                resources.enginePods(),
                                                traits.voting())
                                        .provide(record)))
                .flatMap(Optional::stream)
                .forEach(refusal -> refusals.add(new DegradedReason("Refused", refusal)));
    }

    private ClusterConnection connect(
            ClusterNames names,
            OwnedResources owned,
            Map<String, String> addresses,
            Optional<Credentials> credentials) {
        credentials
                .flatMap(Credentials::members)
                .ifPresent(it -> context.events
                        .metrics()
                        .certificateExpires(
                                namespace, name, it.keyAndCertificate().notAfter()));
        Optional<SSLContext> tls = credentials.flatMap(Credentials::client).map(memory::sslContext);
        return new ClusterConnection(
                names,
                addresses,
                tls,
                credentials.map(Credentials::password).orElse(""),
                owned.engineIds(),
                (member, command, limit) ->
                        names.isOld(member) ? Optional.empty() : api.exec(namespace, member, command, limit),
                memory.tokens);
    }

    /** What the planner does for a deletion, for one that has no record to go by. */
    private Optional<Requeue> awaitPredecessor() {
        return OldEnsemble.heldBackBy(api, cluster).map(statefulSet -> {
            publisher.publishBlocked(DegradedReason.ofDeletionBeside(statefulSet, false));
            return Requeue.LATER;
        });
    }

    /** Whatever it holds stays as it is, even if the resource is deleted. */
    private Requeue reportBlocked(DegradedReason degraded) {
        if (declared.isTerminating()) {
            return awaitPredecessor().orElseGet(() -> {
                OldEnsemble.unpinAll(api, cluster);
                Finalizer.remove(api, cluster);
                return Requeue.AT_ONCE;
            });
        }
        publisher.publishBlocked(degraded);
        context.finishWithoutCluster(api, api.list(QuorumOperation.class, namespace, name));
        context.finishWithoutCluster(ClusterBackups.read(api, namespace, name));
        return Requeue.AT_REST;
    }
}

package dev.quorate.operator.reconcile;

import static org.assertj.core.api.Assertions.fail;

import dev.quorate.Checks;
import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.state.BackupState;
import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.kube.crd.ClusterStatus;
import dev.quorate.kube.crd.QuorumCluster;
import dev.quorate.kube.crd.QuorumOperation;
import dev.quorate.operator.api.Labels;
import dev.quorate.operator.backup.ClusterBackups;
import dev.quorate.operator.report.EventRecorder;
import dev.quorate.operator.report.OperatorMetrics;
import dev.quorate.operator.resources.ClusterSecrets;
import dev.quorate.operator.store.RecordFormat;
import dev.quorate.server.JsonLog;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/** The real reconciler among a simulated API server, kubelet and engine. All chance comes from one seed. */
public final class World {
    static final String NAME = "demo";
    static final Duration TICK = Duration.ofSeconds(1);
    static final Duration CERTIFICATE_LIFETIME = Duration.ofDays(30);
    private static final int STALEST = 8;

    /** An Error, so that nothing in the operator can catch it. */
    private static final class Crash extends Error {
        private static final long serialVersionUID = 1;
    }

    private final Random random;
    private final List<String> trace = new ArrayList<>();
    private final List<Store> history = new ArrayList<>();
    private final StringWriter log = new StringWriter();
    public final OperatorMetrics metrics = new OperatorMetrics();
    private Instant now = Instant.parse("2030-01-01T00:00:00Z");
    private final Clock clock = new Clock() {
        @Override
        public Instant instant() {
            return now;
        }

        @Override
        public ZoneId getZone() {
            return ZoneOffset.UTC;
        }

        @Override
        public Clock withZone(ZoneId zone) {
            return this;
        }
    };

    public final SimulatedApi api = new SimulatedApi(clock);
    public final SimulatedEngine engine;
    final Kubelet kubelet;
    final OldStatefulSet old = new OldStatefulSet(this);
    final Evictions evictions = new Evictions(this);
    final SimulatedJobs jobs = new SimulatedJobs(this);
    final BackupStore store = new BackupStore(this);
    final Invariants invariants;
    public final User user;
    private ReconcileContext context;

    private final IdentityHashMap<Map<String, String>, ClusterRecord> parsed = new IdentityHashMap<>();

    /** What the last pass saw, if it saw the present, and when it asked for the next. */
    private Store lastSeen;

    private Instant nextPass;
    private boolean undisturbed;
    private boolean inPass;

    /** While true, calls fail, the operator crashes, caches lag, and the world moves between any two calls. */
    boolean stormy;

    boolean askedToDeleteData;
    boolean volumesGrow = true;
    int room = Integer.MAX_VALUE;
    int writes;

    /** How many of the writes change nothing. */
    int dryRuns;

    int reads;
    Runnable meanwhile = () -> {};
    Runnable beforeEachPass = () -> {};
    SimulatedApi.Gate admission = (verb, object) -> {};

    public World(long seed, SimulatedEngine.Flavour flavour) {
        // The first values of Random follow small seeds closely.
        random = new Random(new SplittableRandom(seed).nextLong());
        engine = new SimulatedEngine(this, flavour);
        user = new User(this, flavour);
        kubelet = new Kubelet(this);
        invariants = new Invariants(this);
        api.gate = this::admit;
        api.jobPods = jobs::podsOf;
        restartOperator();
    }

    /** With a settled cluster. */
    public static World running(SimulatedEngine.Flavour flavour, int replicas) {
        World world = new World(1, flavour);
        world.user.set("replicas", replicas).create();
        world.settle();
        world.engine.requests.clear();
        return world;
    }

    public void settle() {
        runUntil("ready", () -> is(ClusterStatus.READY) && pods().stream().allMatch(this::isReady));
    }

    /** Returns its message. */
    public String awaitDegraded(String reason) {
        runUntil(
                reason,
                () -> is(ClusterStatus.DEGRADED)
                        && status().condition(ClusterStatus.DEGRADED)
                                .orElseThrow()
                                .getReason()
                                .equals(reason));
        return status().condition(ClusterStatus.DEGRADED).orElseThrow().getMessage();
    }

    QuorumOperation.Status outcomeOf(String operation) {
        runUntil(
                "ended",
                () -> !api.find(QuorumOperation.class, operation).orElseThrow().unfinished());
        return api.find(QuorumOperation.class, operation).orElseThrow().getStatus();
    }

    Instant now() {
        return now;
    }

    boolean isInPass() {
        return inPass;
    }

    boolean chance(double probability) {
        return random.nextDouble() < probability;
    }

    boolean mishap(double probability) {
        boolean happens = stormy && chance(probability);
        undisturbed &= !happens;
        return happens;
    }

    <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    void trace(String line) {
        trace.add(now.getEpochSecond() % 100_000 + " " + line);
    }

    List<String> trace() {
        return trace;
    }

    public Optional<QuorumCluster> cluster() {
        return api.find(QuorumCluster.class, NAME);
    }

    public ClusterStatus status() {
        return cluster()
                .map(QuorumCluster::getStatus)
                .orElse(new ClusterStatus(
                        null, 0, null, 0, 0, null, null, 0, null, null, null, null, null, null, null, null));
    }

    Optional<ClusterRecord> record() {
        return api.find(ConfigMap.class, ClusterNames.recordOf(NAME)).map(this::recordIn);
    }

    ClusterRecord recordIn(ConfigMap stored) {
        return parsed.computeIfAbsent(stored.getData(), data -> RecordFormat.read(stored));
    }

    /** Oldest first. */
    List<BackupState> backups() {
        return ClusterBackups.read(api, "db", NAME).states();
    }

    /** Those that have a claim, fenced or not. */
    List<String> claimedMembers() {
        return api.list(PersistentVolumeClaim.class, "db", NAME).stream()
                .map(it ->
                        SimulatedApi.name(it).substring(ClusterNames.claim("").length()))
                .toList();
    }

    List<String> pods() {
        return memberPods().stream().map(SimulatedApi::name).toList();
    }

    /** Without those of a StatefulSet. */
    List<Pod> memberPods() {
        List<Pod> pods = api.all(Pod.class);
        pods.removeIf(it -> OldStatefulSet.has(SimulatedApi.name(it)));
        return pods;
    }

    boolean hasLivePod(String member) {
        return api.find(Pod.class, member)
                .filter(pod -> !pod.isMarkedForDeletion())
                .isPresent();
    }

    boolean isReady(String member) {
        return hasLivePod(member)
                && api.find(Pod.class, member)
                        .map(Pod::getStatus)
                        .filter(it -> it.getConditions().get(0).getStatus().equals("True"))
                        .isPresent();
    }

    boolean hasClients(String member) {
        return isReady(member)
                && api.find(Pod.class, member)
                        .filter(pod -> old.members.isEmpty()
                                ? Labels.label(pod, Labels.VOTER).equals("true")
                                : OldStatefulSet.isSelected(pod))
                        .isPresent();
    }

    boolean is(String condition) {
        return status().is(condition)
                && status().observedGeneration()
                        == cluster().orElseThrow().getMetadata().getGeneration();
    }

    public void skip(Duration time) {
        now = now.plus(time);
    }

    void tick() {
        now = now.plus(TICK);
        evictions.tick();
        move();
        history.add(0, api.contents());
        history.subList(Math.min(history.size(), STALEST), history.size()).clear();
        // As for the real operator, a pass takes an event or the end of the pause that the last one asked for.
        boolean due = api.contents() != lastSeen || !now.isBefore(nextPass);
        for (int passes = 0; due && passes < 3 && pass(); passes++) {
            history.set(0, api.contents());
        }
    }

    /** Fails if it takes longer than ten minutes of the world's time. */
    public void runUntil(String what, BooleanSupplier condition) {
        for (int ticks = 0; !condition.getAsBoolean(); ticks++) {
            if (ticks == 600) {
                throw new AssertionError("Never " + what + ": " + status() + "\n" + record());
            }
            tick();
        }
    }

    public void run(int ticks) {
        IntStream.range(0, ticks).forEach(i -> tick());
    }

    void interleave() {
        if (mishap(0.02)) {
            meanwhile.run();
            move();
        }
        invariants.look();
    }

    void maybeCrash() {
        if (mishap(0.04)) {
            throw new Crash();
        }
    }

    private void move() {
        kubelet.tick();
        old.tick();
        jobs.tick();
        engine.tick();
    }

    void restartOperator() {
        nextPass = now;
        context = new ReconcileContext(
                List.of(engine),
                () -> Checks.CHECKER,
                (set, cluster, view) -> old.survey(),
                new ClusterSecrets.CertificateSettings(CERTIFICATE_LIFETIME, "cluster.local"),
                new EventRecorder(new JsonLog(new PrintWriter(log), clock), metrics),
                new ClusterStatus.Reporter("system", "election", "one", "localhost/quorate"));
    }

    /** Returns whether another is due at once. */
    boolean pass() {
        beforeEachPass.run();
        invariants.passBegins();
        int told = api.events.size();
        Store present = api.contents();
        int readsBefore = reads;
        lastSeen = present;
        undisturbed = true;
        inPass = true;
        try {
            Optional<Requeue> requeue =
                    context.reconcile(new FaultyApi.Caches(this::cached), new FaultyApi(this), "db", NAME);
            nextPass = now.plus(requeue.orElse(Requeue.AT_REST).delay());
            boolean atOnce = requeue.equals(Optional.of(Requeue.AT_ONCE));
            if (undisturbed && !atOnce && (lastSeen == present || reads > readsBefore)) {
                cluster().ifPresent(invariants.truth::check);
            }
            return atOnce;

        } catch (Crash e) {
            trace("the operator crashes");
            restartOperator();
            return false;
        } finally {
            inPass = false;
            api.events.subList(told, api.events.size()).forEach(event -> trace("> " + event));
            // The reconciler survives its own bugs, which must not hide them.
            String lines = log.toString();
            log.getBuffer().setLength(0);
            if (lines.contains("java.")) {
                fail(lines);
            }
        }
    }

    private Store cached() {
        Store view = stormy ? oneOf(history) : history.get(0);
        if (view != api.contents()) {
            // The cache will catch up, which is an event.
            lastSeen = null;
        }
        return view;
    }

    private void admit(String verb, HasMetadata object) {
        admission.admit(verb, object);
        if (verb.equals("update") && object instanceof PersistentVolumeClaim && !volumesGrow) {
            throw SimulatedApi.failure(403, "the storageclass must support resize");
        }
        invariants.admit(verb, object);
        if (verb.equals("delete")) {
            trace("the operator deletes " + SimulatedApi.name(object));
        }
    }
}

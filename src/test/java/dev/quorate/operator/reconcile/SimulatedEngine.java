package dev.quorate.operator.reconcile;

import dev.quorate.cluster.driver.ClusterConnection;
import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.driver.Driver;
import dev.quorate.cluster.driver.Engine;
import dev.quorate.cluster.driver.EnginePods;
import dev.quorate.cluster.driver.EnginePods.Boot;
import dev.quorate.cluster.driver.cockroach.CockroachEngine;
import dev.quorate.cluster.driver.etcd.EtcdEngine;
import dev.quorate.cluster.driver.keeper.KeeperEngine;
import dev.quorate.cluster.driver.zookeeper.ZooKeeperEngine;
import dev.quorate.cluster.spec.EngineTraits;
import dev.quorate.cluster.spec.PodValues;
import dev.quorate.cluster.state.Adoption;
import dev.quorate.cluster.state.EngineCall;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.model.value.Version;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A replicated log with a membership. It does whatever a quorum agrees to, however unwise, as real engines do. */
public final class SimulatedEngine implements Engine, EnginePods {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    static final String EMPTY = "the disk is empty";
    static final String DAMAGED = "a replica inconsistency was detected";

    public enum Flavour {
        LIKE_ETCD(new EtcdEngine(), TIMEOUT, Duration.ZERO, "3.4.38", "3.5.33"),
        LIKE_ZOOKEEPER(new ZooKeeperEngine(), TIMEOUT, Duration.ZERO, "3.8.4", "3.9.4"),
        /** Its changes are only queued, and some are lost. */
        ASYNCHRONOUS(new KeeperEngine(), TIMEOUT, Duration.ZERO, "25.8.11.66", "25.11.2.24"),
        LEADERLESS(new CockroachEngine(), Duration.ofSeconds(5), Duration.ofSeconds(3), "25.4.3", "26.2.2");

        @SuppressWarnings("ImmutableEnumChecker") // It is a record of values.
        final EngineTraits traits;

        final String engine;
        final String older;
        final String newer;

        /** With the real engine's traits, and times of its own. */
        Flavour(Engine real, Duration changeTimeout, Duration settling, String older, String newer) {
            EngineTraits like = real.traits();
            this.traits = new EngineTraits(
                    like.joining(), like.leadership(), like.voting(), changeTimeout, settling, like.others());
            this.engine = real.id();
            this.older = older;
            this.newer = newer;
        }
    }

    static final class Disk {
        boolean formatted;
        int generation;
        long applied;
        boolean full;
        boolean diverged;
        boolean damaged;
    }

    record Request(EngineCall call, String member, Instant lands) {}

    private final World world;
    final Flavour flavour;
    final SimulatedRanges ranges;
    final SimulatedData data;
    final Generations generations;

    /** Whether each votes. */
    final Map<String, Boolean> membership = new TreeMap<>();

    final Map<String, Disk> running = new TreeMap<>();
    final Set<String> partitioned = new TreeSet<>();
    final Set<String> isolated = new HashSet<>();
    final Set<String> hiddenFromOperator = new TreeSet<>();
    final List<Request> queued = new ArrayList<>();
    final List<String> requests = new ArrayList<>();
    public String leader = "";
    long acknowledged;
    public boolean rereadsCertificate = true;
    Runnable whileAsked = () -> {};

    SimulatedEngine(World world, Flavour flavour) {
        this.world = world;
        this.flavour = flavour;
        this.ranges = new SimulatedRanges(world, this);
        this.data = new SimulatedData(world, this);
        this.generations = new Generations(world, this);
    }

    List<String> voters() {
        List<String> voters = new ArrayList<>(membership.size());
        membership.forEach((member, votes) -> {
            if (votes) {
                voters.add(member);
            }
        });
        return voters;
    }

    boolean hasQuorum() {
        int margin = 0;
        boolean newestIsUp = false;
        for (String voter : voters()) {
            boolean up = isUp(voter);
            margin += up ? 1 : -1;
            newestIsUp |= up && running.get(voter).applied == acknowledged;
        }
        return margin > 0 && newestIsUp;
    }

    boolean isCaughtUp(String member) {
        return isUp(member) && running.get(member).applied == acknowledged && hasQuorum();
    }

    /** As a ZooKeeper does before it is added. Only an adoption waits for that. */
    boolean follows(String member) {
        return keepsUp(member) && running.get(member).applied == acknowledged;
    }

    private boolean keepsUp(String member) {
        return !world.old.members.isEmpty()
                && !traits().hasLearners()
                && running.containsKey(member)
                && !membership.containsKey(member)
                && !OldStatefulSet.has(member)
                && !partitioned.contains(member)
                && hasQuorum();
    }

    List<String> caughtUp() {
        List<String> found = new ArrayList<>();
        if (hasQuorum()) {
            for (String member : membership.keySet()) {
                if (isUp(member) && running.get(member).applied == acknowledged) {
                    found.add(member);
                }
            }
        }
        return found;
    }

    private boolean isUp(String member) {
        return running.containsKey(member)
                && membership.containsKey(member)
                && !partitioned.contains(member)
                && !isolated.contains(member)
                && !data.isDefragmenting(member);
    }

    /** Returns its termination message if it does not start. */
    Optional<String> start(String member, Disk disk, Boot boot, List<String> peers, Version binary) {
        world.invariants.recovery.starts(member);
        Optional<String> refusal = ranges.refusal(member, binary);
        if (refusal.isPresent()) {
            return refusal;
        }
        if (disk.full) {
            return Optional.of("write /data/log: No space left on device");
        }
        if (!disk.formatted) {
            if (boot == Boot.RESUME) {
                return Optional.of(EMPTY);
            }
            world.invariants.startsEmpty(member, boot);
            if (boot == Boot.FOUND && !traits().joinsOnStart() && !membership.containsKey(member)) {
                membership.clear();
                peers.forEach(peer -> membership.put(peer, true));
            }
            if (traits().hasLearners() && !membership.keySet().equals(Set.copyOf(peers))) {
                return Optional.of("fatal: member count is unequal");
            }
            disk.formatted = true;
            disk.generation = generations.current();
        }
        generations.start(member, disk);
        return Optional.empty();
    }

    void tick() {
        generations.tick();
        settle();
        if (traits().joinsOnStart()) {
            ranges.tick();
        }
        if (!hasQuorum()) {
            return;
        }
        data.tick();
        List<String> current = caughtUp();
        if (2 * current.stream().filter(membership::get).count() > voters().size()
                && current.stream().anyMatch(world::hasClients)
                && !data.alarm) {
            acknowledged++;
        }
        Stream.concat(
                        membership.keySet().stream()
                                .filter(member -> isUp(member) && (current.contains(member) || world.chance(0.5))),
                        running.keySet().stream().filter(this::keepsUp))
                .map(running::get)
                .forEach(disk -> {
                    data.catchesUp(disk);
                    disk.applied = acknowledged;
                });
    }

    /** What was proposed is decided before anything that is asked later. */
    void settle() {
        if (hasQuorum()) {
            List<Request> due =
                    queued.stream().filter(it -> !it.lands.isAfter(world.now())).toList();
            queued.removeAll(due);
            due.forEach(request -> apply(request.call, request.member));
        }
        if (!isCaughtUp(leader) || !voters().contains(leader)) {
            List<String> candidates = voters().stream().filter(this::isCaughtUp).toList();
            leader = candidates.isEmpty() ? "" : world.oneOf(candidates);
        }
    }

    void apply(EngineCall call, String member) {
        if (call == EngineCall.CLEAR_ALARM) {
            data.alarm = false;
            return;
        }
        if (traits().joinsOnStart()) {
            ranges.apply(call, member);
            return;
        }
        switch (call) {
            case ADD -> membership.putIfAbsent(member, !traits().hasLearners());
            case PROMOTE -> membership.replace(member, true);
            case REMOVE -> membership.remove(member);
            case HAND_OVER -> leader = isCaughtUp(member) ? member : leader;
            default -> throw new AssertionError("this engine cannot " + call);
        }
    }

    @Override
    public Driver connect(ClusterConnection connection) {
        return new SimulatedDriver(world, this, connection);
    }

    @Override
    public String id() {
        return flavour.engine;
    }

    @Override
    public EngineTraits traits() {
        return flavour.traits;
    }

    @Override
    public EnginePods pods() {
        return this;
    }

    @Override
    public int clientPort() {
        return 1234;
    }

    @Override
    public long user() {
        return 1000;
    }

    @Override
    public boolean needsPassword() {
        return flavour == Flavour.LIKE_ZOOKEEPER;
    }

    @Override
    public boolean rereadsCertificate() {
        return rereadsCertificate;
    }

    @Override
    public Container container(ClusterNames names, String member, PodValues values) {
        return new ContainerBuilder()
                .withArgs(values.config().toString())
                .addNewVolumeMount()
                .withName(DATA_VOLUME)
                .endVolumeMount()
                .build();
    }

    @Override
    public Map<String, String> startup(ClusterNames names, MemberRecord member, Boot boot, List<MemberRecord> peers) {
        return Map.of(
                "BOOT",
                boot.name(),
                "PEERS",
                Stream.concat(
                                Stream.ofNullable(names.adoption())
                                        .flatMap(it -> it.members().stream())
                                        .filter(Adoption.OldMember::listed)
                                        .map(Adoption.OldMember::name),
                                peers.stream().map(MemberRecord::name))
                        .collect(Collectors.joining(",")));
    }

    @Override
    public boolean reportsEmptyStore(String terminationMessage) {
        return terminationMessage.equals(EMPTY);
    }

    @Override
    public boolean reportsDamage(String terminationMessage) {
        return terminationMessage.equals(DAMAGED);
    }
}

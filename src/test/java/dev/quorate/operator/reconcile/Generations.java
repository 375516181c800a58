package dev.quorate.operator.reconcile;

import dev.quorate.operator.reconcile.SimulatedEngine.Disk;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The clusters that have had the name. The engine holds the one that the record names; the earlier ones live on here, in
 * whatever processes they still have, and elect and serve as soon as enough of those run.
 */
final class Generations {
    /** A seeded disk belongs to none until the cluster is founded on it. */
    static final int NONE = -1;

    private record Former(List<String> voters, Map<String, Disk> running) {
        boolean hasQuorum() {
            return 2 * voters.stream().filter(running::containsKey).count() > voters.size();
        }
    }

    private final World world;
    private final SimulatedEngine engine;
    private final List<Former> former = new ArrayList<>();

    Generations(World world, SimulatedEngine engine) {
        this.world = world;
        this.engine = engine;
    }

    int current() {
        return former.size();
    }

    /** The seeded disk is a cluster of one, which knows nothing of the others. */
    void succeed(String founder, Disk disk) {
        former.add(new Former(engine.voters(), new TreeMap<>(engine.running)));
        engine.running.clear();
        engine.queued.clear();
        engine.membership.clear();
        engine.membership.put(founder, true);
        engine.leader = "";
        engine.acknowledged = disk.applied;
        engine.data.alarm = false;
        disk.generation = current();
    }

    /** Among the processes of the generation that its disk belongs to. */
    void start(String member, Disk disk) {
        Invariants.require(disk.generation != NONE, member + " starts a second cluster beside the one in the record");
        (disk.generation == current() ? engine.running : former.get(disk.generation).running).put(member, disk);
    }

    /** Returns whether it ran. */
    boolean stop(String member) {
        boolean ran = engine.running.remove(member) != null;
        for (Former cluster : former) {
            ran |= cluster.running.remove(member) != null;
        }
        return ran;
    }

    boolean runs(String member) {
        return engine.running.containsKey(member) || formerOf(member).isPresent();
    }

    boolean passesProbe(String member) {
        return engine.isCaughtUp(member)
                || engine.follows(member)
                || formerOf(member).filter(Former::hasQuorum).isPresent();
    }

    void tick() {
        for (Former cluster : former) {
            Invariants.require(
                    !cluster.hasQuorum() || cluster.running.keySet().stream().noneMatch(world::hasClients),
                    "clients reach a second quorum, from before the recovery");
        }
    }

    private Optional<Former> formerOf(String member) {
        return former.isEmpty()
                ? Optional.empty()
                : former.stream().filter(it -> it.running.containsKey(member)).findFirst();
    }
}

package dev.quorate.operator.reconcile;

import static dev.quorate.operator.reconcile.Invariants.require;

import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.cluster.state.EngineCall;
import dev.quorate.model.profile.QuorateAnnotations;
import dev.quorate.operator.api.Labels;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** What an adoption may do to a StatefulSet's ensemble, judged by the world's true state. */
final class AdoptionInvariants {
    private final World world;
    private final SimulatedEngine engine;
    private final Set<String> upAtSomePoint;
    private final Set<String> readyThroughout;
    private final Set<String> followedAtSomePoint = new HashSet<>();
    private final Set<String> everVoted = new HashSet<>();
    private final Set<String> unpinned = new HashSet<>();
    /** Without a quorum, while no quorum had yet said what became of their removal. */
    private final Set<String> unpinnedInDoubt = new HashSet<>();

    private List<String> votersAtFirst = List.of();
    private boolean consentedAtFirst;
    private boolean exists;

    boolean hasRetiredAny;

    /** With the UID of the pod that was retired. */
    final Map<String, String> retired = new TreeMap<>();

    AdoptionInvariants(World world, Set<String> upAtSomePoint, Set<String> readyThroughout) {
        this.world = world;
        this.engine = world.engine;
        this.upAtSomePoint = upAtSomePoint;
        this.readyThroughout = readyThroughout;
    }

    void passBegins() {
        if (world.old.members.isEmpty()) {
            return;
        }
        votersAtFirst = engine.voters();
        followedAtSomePoint.clear();
        consentedAtFirst = false;
        exists = true;
    }

    void look() {
        if (world.old.members.isEmpty()) {
            return;
        }
        everVoted.addAll(engine.voters());
        exists &= world.api.find(StatefulSet.class, OldStatefulSet.NAME).isPresent();
        engine.running.keySet().stream().filter(engine::follows).forEach(followedAtSomePoint::add);
        consentedAtFirst |= world.api
                .find(StatefulSet.class, OldStatefulSet.NAME)
                .filter(it ->
                        Labels.annotation(it, QuorateAnnotations.ADOPTED_BY).equals(World.NAME))
                .isPresent();
    }

    /** One that is still a member may restart in the seconds before its deadline, or be let back once the quorum is lost. */
    void starts(Pod pod) {
        String name = SimulatedApi.name(pod);
        if (world.old.members.contains(name) && retired.containsKey(name)) {
            boolean samePod = retired.get(name).equals(pod.getMetadata().getUid());
            boolean stays = engine.membership.containsKey(name)
                    && engine.queued.stream().noneMatch(it -> it.member().equals(name));
            require(
                    (stays && (samePod || unpinned.contains(name))) || unpinnedInDoubt.contains(name),
                    name + " starts again, though it is retired");
            if (!samePod) {
                retired.remove(name);
                unpinned.remove(name);
                unpinnedInDoubt.remove(name);
            }
        }
    }

    void asks(EngineCall call, String member) {
        if (call == EngineCall.REMOVE
                && OldStatefulSet.has(member)
                && !engine.traits().hasLearners()
                && !retired.containsKey(member)) {
            // It does not add itself again, so it may be removed first.
            require(hasRetiredAny || consentedAtFirst, "removes " + member + " without consent");
        } else if (call == EngineCall.REMOVE && OldStatefulSet.has(member)) {
            require(retired.containsKey(member), "removes " + member + ", which is not retired");
            require(
                    !engine.running.containsKey(member) || !world.old.members.contains(member),
                    "removes " + member + " while it runs");
        }
        if (world.record().orElseThrow().isAdopting()
                && (call == EngineCall.PROMOTE
                        || (call == EngineCall.ADD && !engine.traits().hasLearners()))) {
            require(
                    followedAtSomePoint.contains(member) || upAtSomePoint.contains(member),
                    "gives " + member + " a vote before it has caught up");
        }
    }

    void records(ClusterRecord after) {
        if (after.adoption() != null && !after.adoption().canWithdraw()) {
            require(hasRetiredAny || consentedAtFirst, "closes the way back without consent");
            hasRetiredAny = true;
        }
    }

    /** Returns whether it is the StatefulSet's, and so judged here alone. */
    boolean admit(String verb, HasMetadata object) {
        String name = SimulatedApi.name(object);
        if (verb.startsWith("try") || world.old.members.isEmpty()) {
            return false;
        }
        require(!(object instanceof StatefulSet), "edits the StatefulSet");
        if (object instanceof Service service && name.equals(OldStatefulSet.NAME)) {
            require(
                    hasRetiredAny
                            && !verb.equals("delete")
                            && service.getSpec().getSelector().equals(OldStatefulSet.SELECTOR),
                    "changes the clients' Service");
            return true;
        }
        if (!(object instanceof Pod pod)) {
            return false;
        }
        if (!OldStatefulSet.has(name)) {
            require(
                    verb.equals("delete")
                            || !OldStatefulSet.isSelected(pod)
                            || everVoted.contains(name)
                            || engine.voters().contains(name),
                    "sends clients to " + name + ", which has no vote");
            return false;
        }
        if (verb.equals("create") && OldStatefulSet.isSelected(pod)) {
            require(
                    !retired.containsKey(name) || unpinned.contains(name),
                    "makes " + name + " again, though it is retired");
        } else if (verb.equals("delete")) {
            require(retired.containsKey(name), "deletes " + name + ", which is not retired");
        } else if (retired.containsKey(name) && pod.getFinalizers().isEmpty()) {
            List<String> voters = engine.voters();
            require(
                    2 * voters.stream().filter(readyThroughout::contains).count() <= voters.size() || !exists,
                    "lets go of " + name + " while a quorum serves");
            unpinned.add(name);
            world.record()
                    .map(ClusterRecord::inFlight)
                    .filter(it -> exists
                            && it.isOpen()
                            && it.call() == EngineCall.REMOVE
                            && it.member().equals(name))
                    .ifPresent(it -> unpinnedInDoubt.add(name));
        } else if (!retired.containsKey(name)) {
            retires(name);
            hasRetiredAny = true;
            retired.put(name, String.valueOf(pod.getMetadata().getUid()));
        }
        return true;
    }

    private void retires(String member) {
        require(hasRetiredAny || consentedAtFirst, "retires " + member + " without consent");
        if (!readyThroughout.contains(member) || !world.old.members.contains(member)) {
            return;
        }
        long left = votersAtFirst.stream()
                .filter(it -> !it.equals(member) && upAtSomePoint.contains(it))
                .count();
        int spareBefore = (world.old.members.size() - 1) / 2;
        require(
                2 * (left - spareBefore) > votersAtFirst.size(),
                "retires " + member + ", and leaves less to spare than the StatefulSet had");
    }
}

package dev.quorate.operator.reconcile;

import static dev.quorate.operator.reconcile.Invariants.require;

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
    private final Set<String> removed = new HashSet<>();
    private List<String> votersAtFirst = List.of();
    private boolean consentedAtFirst;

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
    }

    void look() {
        if (world.old.members.isEmpty()) {
            return;
        }
        everVoted.addAll(engine.voters());
        engine.running.keySet().stream().filter(engine::follows).forEach(followedAtSomePoint::add);
        consentedAtFirst |= world.api
                .find(StatefulSet.class, OldStatefulSet.NAME)
                .filter(it ->
                        Labels.annotation(it, QuorateAnnotations.ADOPTED_BY).equals(World.NAME))
                .isPresent();
    }

    /** Its container may still restart in the seconds before its deadline, while it is a member. */
    void starts(Pod pod) {
        String name = SimulatedApi.name(pod);
        require(
                !world.old.members.contains(name)
                        || !retired.containsKey(name)
                        || (retired.get(name).equals(pod.getMetadata().getUid()) && !removed.contains(name)),
                name + " starts again, though it is retired");
    }

    void asks(EngineCall call, String member) {
        if (call == EngineCall.REMOVE && OldStatefulSet.has(member)) {
            require(retired.containsKey(member), "removes " + member + ", which is not retired");
            require(
                    !engine.running.containsKey(member) || !world.old.members.contains(member),
                    "removes " + member + " while it runs");
            removed.add(member);
        }
        if (world.record().orElseThrow().isAdopting()
                && (call == EngineCall.PROMOTE
                        || (call == EngineCall.ADD && !engine.traits().hasLearners()))) {
            require(
                    followedAtSomePoint.contains(member) || upAtSomePoint.contains(member),
                    "gives " + member + " a vote before it has caught up");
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
                    !retired.isEmpty()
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
        if (verb.equals("delete")) {
            require(retired.containsKey(name), "deletes " + name + ", which is not retired");
        } else if (!retired.containsKey(name)) {
            retires(name);
            retired.put(name, String.valueOf(pod.getMetadata().getUid()));
        }
        return true;
    }

    private void retires(String member) {
        require(!retired.isEmpty() || consentedAtFirst, "retires " + member + " without consent");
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

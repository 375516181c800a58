package dev.quorate.cluster.preview;

import dev.quorate.cluster.spec.Inheritance;
import dev.quorate.cluster.spec.Transport;
import dev.quorate.cluster.state.Adoption;
import dev.quorate.cluster.state.PodState;
import dev.quorate.cluster.state.Predecessor;
import dev.quorate.cluster.state.Predecessor.Hold;
import dev.quorate.cluster.state.Predecessor.OldPod;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** A StatefulSet that is healthy and fit for adoption, and whose pods stop as soon as they are retired. */
final class IdealStatefulSet {
    private final Adoption adoption;
    private final Set<String> retired = new HashSet<>();

    IdealStatefulSet(String name, int size) {
        adoption = new Adoption(
                Adoption.Stage.JOINING,
                new Inheritance(name, name, Transport.standard(false), List.of(), Map.of(), List.of()),
                IntStream.range(0, size)
                        .mapToObj(ordinal -> name + "-" + ordinal)
                        .map(pod -> Adoption.OldMember.named(pod).at(pod, 0))
                        .toList());
    }

    /** Those that have not been retired. */
    List<String> running() {
        return adoption.members().stream()
                .map(Adoption.OldMember::name)
                .filter(it -> !retired.contains(it))
                .toList();
    }

    void retire(String pod) {
        retired.add(pod);
    }

    Predecessor observe(int firstNumber) {
        Map<String, OldPod> pods = new TreeMap<>();
        for (Adoption.OldMember member : adoption.members()) {
            PodState ready = new PodState(
                    member.name(),
                    "",
                    PodState.Phase.READY,
                    true,
                    false,
                    false,
                    PodState.ExitCause.OTHER,
                    "",
                    Instant.EPOCH,
                    Instant.EPOCH);
            pods.put(
                    member.name(),
                    retired.contains(member.name())
                            ? new OldPod(ready.terminating(""), Hold.PINNED, true, false)
                            : new OldPod(ready, Hold.NONE, false, false));
        }
        return new Predecessor(
                Predecessor.Presence.CONSENTING,
                pods,
                List.of(),
                List.of(),
                Optional.of(new Predecessor.Offer.Open(adoption, firstNumber)));
    }
}

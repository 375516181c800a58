package dev.quorate.kube;

import dev.quorate.manifest.ObjectId;
import dev.quorate.model.Health;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** One disruption at a time: each ensemble has one slot, which all who take its members down share. */
public interface Holds {
    Duration LONGEST = Duration.ofMinutes(2);

    /** A pod that has been let go. */
    record Hold(String member, String podUid, Instant since) {
        /** The same pod still being healthy only means that it has not gone yet. */
        public boolean isOver(Health health, Instant now) {
            String healthyUid = health.healthy().get(member);
            return (healthyUid != null && !healthyUid.equals(podUid)) || now.isAfter(since.plus(LONGEST));
        }
    }

    /**
     * An ensemble's slot, as it was read.
     *
     * @param version empty if nothing was ever written to it
     */
    record Slot(String ensemble, Optional<Hold> hold, String version) {}

    /** What both the webhook and the operator call an ensemble's slot. */
    static String nameOf(ObjectId object, String part) {
        return (object.group() + " " + object + " " + part).strip();
    }

    Slot slot(String ensemble);

    /** Fills or clears the slot. Nothing comes back if someone else has written to it since it was read. */
    Optional<Slot> put(Slot expected, Optional<Hold> hold);
}

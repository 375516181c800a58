package dev.quorate.plan;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A step that was recorded, and whose outcome has not been seen.
 *
 * @param verb what the engine was asked; null if the member's pod is being deleted instead
 * @param podUid of that pod; otherwise empty
 * @param refusal the engine's answer if it said no, after which the step binds nobody; otherwise empty
 */
public record InFlight(@Nullable Verb verb, String member, String podUid, Instant since, String refusal) {
    static InFlight asking(Verb verb, String member, Instant now) {
        return new InFlight(verb, member, "", now, "");
    }

    static InFlight stopping(String member, String podUid, Instant now) {
        return new InFlight(null, member, podUid, now, "");
    }

    public InFlight refused(String answer) {
        return new InFlight(verb, member, podUid, since, answer);
    }

    boolean binds() {
        return refusal.isEmpty();
    }

    boolean stops(String name) {
        return verb == null && member.equals(name);
    }
}

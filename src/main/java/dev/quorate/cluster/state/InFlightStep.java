package dev.quorate.cluster.state;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A step that was recorded, and whose outcome has not been seen.
 *
 * @param call what the engine was asked; null if the member's pod is being deleted instead
 * @param podUid of that pod; otherwise empty
 * @param refusal the engine's answer if it said no, after which the step binds nobody; otherwise empty
 * @param confirmed whether the engine has said that it is done, for a call whose effect cannot be seen
 */
public record InFlightStep(
        @Nullable EngineCall call, String member, String podUid, Instant since, String refusal, boolean confirmed) {
    public static InFlightStep ofCall(EngineCall call, String member, Instant now) {
        return new InFlightStep(call, member, "", now, "", false);
    }

    public static InFlightStep ofPodDeletion(String member, String podUid, Instant now) {
        return new InFlightStep(null, member, podUid, now, "", false);
    }

    public InFlightStep refused(String answer) {
        return new InFlightStep(call, member, podUid, since, answer, false);
    }

    public InFlightStep asConfirmed() {
        return new InFlightStep(call, member, podUid, since, "", true);
    }

    public boolean isOpen() {
        return refusal.isEmpty();
    }

    public boolean deletesPodOf(String name) {
        return call == null && member.equals(name);
    }
}

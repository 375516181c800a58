package dev.quorate.operator;

import io.fabric8.kubernetes.client.KubernetesClientException;
import java.net.HttpURLConnection;
import java.util.Optional;
import java.util.Set;

/** Something that trying again will not mend, said for the user. */
final class Obstacle extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Bad request, forbidden and invalid: validation, admission, a quota or RBAC. */
    private static final Set<Integer> REFUSALS = Set.of(400, 403, 422);

    Obstacle(String message) {
        super(message, null, false, false);
    }

    static Obstacle nameTaken(String kind, String name) {
        return new Obstacle("The %s %s exists and is not this cluster's. Delete it, or give the cluster another name"
                .formatted(kind, name));
    }

    /** Runs the work, and says why it was refused. A conflict or an outage is no refusal, and is passed on. */
    static Optional<String> in(String what, Runnable work) {
        try {
            work.run();
            return Optional.empty();
        } catch (Obstacle e) {
            return Optional.of(String.valueOf(e.getMessage()));
        } catch (KubernetesClientException e) {
            if (!REFUSALS.contains(e.getCode())) {
                throw e;
            }
            return Optional.of("%s: Kubernetes refuses: %s".formatted(what, reasonOf(e)));
        }
    }

    static String reasonOf(KubernetesClientException e) {
        return String.valueOf(
                e.getStatus() == null ? e.getMessage() : e.getStatus().getMessage());
    }

    static boolean isConflict(KubernetesClientException e) {
        return e.getCode() == HttpURLConnection.HTTP_CONFLICT;
    }
}

package dev.quorate.operator.resources;

import dev.quorate.operator.api.PermanentFailure;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.util.function.Consumer;

/**
 * OpenShift's restricted constraints refuse a pod that names its user, and assign one. Only that refusal shows that they
 * apply: under a looser constraint nobody assigns one, so the pod would be left with its image's root.
 */
public final class SecurityContextConstraints {
    private static final String REFUSAL = "unable to validate against any security context constraint";

    private SecurityContextConstraints() {}

    /** Sends the pod as it is and, if the constraints refuse it, again without its user and groups. Returns what was let in. */
    public static Pod submit(Pod pod, Consumer<Pod> create) {
        try {
            create.accept(pod);
            return pod;
        } catch (KubernetesClientException e) {
            if (!PermanentFailure.reasonOf(e).contains(REFUSAL)) {
                throw e;
            }
            Pod anonymous = pod.edit()
                    .editSpec()
                    .editSecurityContext()
                    .withRunAsUser(null)
                    .withRunAsGroup(null)
                    .withFsGroup(null)
                    .endSecurityContext()
                    .endSpec()
                    .build();
            create.accept(anonymous);
            return anonymous;
        }
    }
}

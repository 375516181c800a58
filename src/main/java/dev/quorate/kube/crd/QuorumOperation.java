package dev.quorate.kube.crd;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One operation on a cluster, such as a restart. The CRD describes each field. */
@Group(QuorumCluster.GROUP)
@Version(QuorumCluster.VERSION)
public final class QuorumOperation extends CustomResource<QuorumOperation.Spec, QuorumOperation.Status>
        implements Namespaced {
    public static final String PENDING = "Pending";
    public static final String RUNNING = "Running";
    private static final long serialVersionUID = 1;

    @JsonInclude(JsonInclude.Include.NON_NULL)
    @JsonIgnoreProperties(ignoreUnknown = true)
    public record Spec(
            String cluster,
            String type,
            @Nullable String member,
            @Nullable Long deadlineSeconds,
            @Nullable Boolean acceptDataLoss,
            boolean cancel) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    @JsonIgnoreProperties(ignoreUnknown = true)
    public record Status(
            @Nullable String phase,
            @Nullable String progress,
            @Nullable String reason,
            @Nullable String message,
            @Nullable String startedAt,
            @Nullable String finishedAt) {}

    public String cluster() {
        return getSpec() == null ? "" : Objects.requireNonNullElse(getSpec().cluster(), "");
    }

    public boolean unfinished() {
        String phase = getStatus() == null ? null : getStatus().phase();
        return phase == null || phase.equals(PENDING) || phase.equals(RUNNING);
    }
}

package dev.quorate.kube.crd;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One backup of a cluster. The CRD describes each field. */
@Group(QuorumCluster.GROUP)
@Version(QuorumCluster.VERSION)
public final class QuorumBackup extends CustomResource<QuorumBackup.Spec, QuorumBackup.Status> implements Namespaced {
    public static final String PENDING = "Pending";
    public static final String RUNNING = "Running";
    public static final String SUCCEEDED = "Succeeded";
    public static final String FAILED = "Failed";

    private static final long serialVersionUID = 1;

    @JsonIgnoreProperties(ignoreUnknown = true)
    public record Spec(String cluster) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    @JsonIgnoreProperties(ignoreUnknown = true)
    public record Status(
            @Nullable String phase,
            @Nullable String message,
            @Nullable String location,
            @Nullable Map<String, String> s3,
            @Nullable Map<String, String> claim,
            @Nullable Long bytes,
            @Nullable String sha256,
            @Nullable String position,
            @Nullable String engine,
            @Nullable String engineVersion,
            @Nullable String clusterId,
            @Nullable String startedAt,
            @Nullable String finishedAt) {}

    public String cluster() {
        return getSpec() == null ? "" : Objects.requireNonNullElse(getSpec().cluster(), "");
    }

    public String phase() {
        return Optional.ofNullable(getStatus()).map(Status::phase).orElse(PENDING);
    }

    public boolean unfinished() {
        return phase().equals(PENDING) || phase().equals(RUNNING);
    }
}

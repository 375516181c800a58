package dev.quorate.kube.crd;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.ConditionBuilder;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A QuorumCluster's status. The CRD describes each field. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonIgnoreProperties(ignoreUnknown = true)
public record ClusterStatus(
        @Nullable String phase,
        long observedGeneration,
        @Nullable String leader,
        int replicas,
        int readyReplicas,
        @Nullable String ready,
        @Nullable String selector,
        int survives,
        @Nullable String step,
        @Nullable String dataVersion,
        List<Member> members,
        List<Condition> conditions,
        @Nullable Reporter reportedBy,
        @Nullable LastBackup lastBackup,
        @Nullable LastSeen lastSeen,
        @Nullable Adoption adoption) {
    public static final String READY = "Ready";
    public static final String PROGRESSING = "Progressing";
    public static final String DEGRADED = "Degraded";
    public static final String UNKNOWN = "Unknown";
    public static final String DATA_NOT_COMPARED = "DataNotCompared";
    public static final String BACKUP_FAILING = "BackupFailing";
    public static final String RESTORE_IGNORED = "RestoreIgnored";
    public static final String ADOPTION_IGNORED = "AdoptionIgnored";
    public static final String STORAGE_LOW = "StorageLow";

    @JsonInclude(JsonInclude.Include.NON_NULL)
    @JsonIgnoreProperties(ignoreUnknown = true)
    public record Member(
            String name,
            String role,
            boolean healthy,
            long lag,
            @Nullable String version,
            @Nullable String storage,
            boolean upToDate,
            @Nullable String message) {}

    /** The operator that wrote a status. The status is current for as long as that one holds and renews the Lease. */
    @JsonIgnoreProperties(ignoreUnknown = true)
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Reporter(
            String leaseNamespace,
            String leaseName,
            String identity,
            @Nullable String jobImage) {}

    @JsonIgnoreProperties(ignoreUnknown = true)
    public record LastBackup(String name, String startedAt) {}

    /** How far the data had come when a quorum last answered. */
    @JsonIgnoreProperties(ignoreUnknown = true)
    public record LastSeen(String at, long index, String position) {}

    @JsonIgnoreProperties(ignoreUnknown = true)
    public record Adoption(String statefulSet, String phase, int retired, int remaining) {}

    public ClusterStatus {
        members = members == null ? List.of() : List.copyOf(members);
        conditions = conditions == null ? List.of() : List.copyOf(conditions);
    }

    /** Stands for a stored status that cannot be read, until the operator writes the next. */
    static ClusterStatus unreadable(String cause) {
        Condition ready = new ConditionBuilder()
                .withType(READY)
                .withStatus(UNKNOWN)
                .withReason("StatusUnreadable")
                .withMessage(cause)
                .build();
        return new ClusterStatus(
                null, 0, null, 0, 0, null, null, 0, null, null, List.of(), List.of(ready), null, null, null, null);
    }

    public Optional<Condition> condition(String type) {
        return conditions.stream().filter(it -> type.equals(it.getType())).findFirst();
    }

    public boolean is(String type) {
        return condition(type).filter(it -> "True".equals(it.getStatus())).isPresent();
    }
}

package dev.quorate.operator.api;

import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.kube.crd.QuorumBackup;
import dev.quorate.kube.crd.QuorumCluster;
import dev.quorate.kube.crd.QuorumOperation;
import dev.quorate.model.profile.QuorateLabels;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.fabric8.kubernetes.api.model.OwnerReferenceBuilder;
import java.util.Map;
import java.util.Objects;

/** The labels and annotations by which the operator knows its objects. None is copied from the resource. */
public final class Labels {
    public static final String CLUSTER = QuorateLabels.CLUSTER;
    public static final String VOTER = QuorateLabels.VOTER;
    public static final String REVISION = "quorate.dev/revision";
    public static final String CREDENTIALS = "quorate.dev/credentials";
    public static final String RESTORED = "quorate.dev/restored";

    public static final String DATA_GROUP = "quorate.dev/data-group";
    /** On a Job's pod, which must not pass for a member. */
    public static final String JOB_OF = "quorate.dev/job-of";
    /** On the claim for backups, which must not go with what is the cluster's. */
    public static final String BACKUPS_OF = "quorate.dev/backups-of";

    public static final String AUTOMATIC = "quorate.dev/automatic";
    public static final String UPGRADE_TO = "quorate.dev/upgrade-to";

    public static final String RETIRED_BY = QuorateLabels.RETIRED_BY;

    public static final String RETIRED_FINALIZER = "quorate.dev/retired";

    public static final String FINALIZER = "quorate.dev/members";

    private Labels() {}

    /** Without an owner, for what must outlive the resource. */
    public static ObjectMetaBuilder unowned(ClusterNames names, String name) {
        return new ObjectMetaBuilder()
                .withNamespace(names.namespace())
                .withName(name)
                .addToLabels(CLUSTER, names.name())
                .addToLabels("app.kubernetes.io/managed-by", "quorate");
    }

    public static OwnerReference owner(QuorumCluster cluster) {
        return new OwnerReferenceBuilder()
                .withApiVersion(cluster.getApiVersion())
                .withKind(cluster.getKind())
                .withName(cluster.getMetadata().getName())
                .withUid(cluster.getMetadata().getUid())
                .withController(true)
                .build();
    }

    public static boolean isOwnedBy(HasMetadata object, QuorumCluster cluster) {
        return object.hasOwnerReferenceFor(cluster.getMetadata().getUid());
    }

    public static Map<String, String> voters(ClusterNames names) {
        return Map.of(CLUSTER, names.name(), VOTER, "true");
    }

    /** Whether objects of this kind name their cluster in their spec, and so need no label. */
    public static boolean namesItsCluster(Class<? extends HasMetadata> type) {
        return type == QuorumOperation.class || type == QuorumBackup.class;
    }

    /** Empty if it belongs to none. */
    public static String clusterOf(HasMetadata object) {
        return object instanceof QuorumOperation operation
                ? operation.cluster()
                : object instanceof QuorumBackup backup ? backup.cluster() : label(object, CLUSTER);
    }

    public static String label(HasMetadata object, String key) {
        return Objects.requireNonNullElse(object.getMetadata().getLabels(), Map.<String, String>of())
                .getOrDefault(key, "");
    }

    public static String annotation(HasMetadata object, String key) {
        return Objects.requireNonNullElse(object.getMetadata().getAnnotations(), Map.<String, String>of())
                .getOrDefault(key, "");
    }
}

package dev.quorate.model.value;

import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.kind.ApiKind;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A kind of Kubernetes object, in any version of its API. */
public record GroupKind(String group, String kind) {
    public static final GroupKind CONFIG_MAP = new GroupKind("", "ConfigMap");
    public static final GroupKind SECRET = new GroupKind("", "Secret");
    public static final GroupKind CILIUM_POLICY = new GroupKind("cilium.io", "CiliumNetworkPolicy");
    public static final GroupKind CALICO_POLICY = new GroupKind("projectcalico.org", "NetworkPolicy");
    public static final GroupKind ISSUER = new GroupKind("cert-manager.io", "Issuer");
    public static final GroupKind SERVICE_ACCOUNT = new GroupKind("", "ServiceAccount");
    public static final GroupKind PRIORITY_CLASS = new GroupKind("scheduling.k8s.io", "PriorityClass");
    public static final GroupKind RUNTIME_CLASS = new GroupKind("node.k8s.io", "RuntimeClass");
    public static final GroupKind SERVICE = new GroupKind("", "Service");
    public static final GroupKind NETWORK_POLICY = new GroupKind("networking.k8s.io", "NetworkPolicy");
    public static final GroupKind STATEFUL_SET = new GroupKind("apps", "StatefulSet");
    public static final GroupKind DEPLOYMENT = new GroupKind("apps", "Deployment");
    public static final GroupKind BUDGET = new GroupKind("policy", "PodDisruptionBudget");
    public static final GroupKind JOB = new GroupKind("batch", "Job");
    public static final GroupKind QUORUM_CLUSTER = new GroupKind("quorate.dev", "QuorumCluster");
    public static final GroupKind QUORUM_BACKUP = new GroupKind("quorate.dev", "QuorumBackup");
    public static final GroupKind CRD = new GroupKind("apiextensions.k8s.io", "CustomResourceDefinition");

    /** A kind's plural is the cluster's, and so the same under every policy that describes the kind. */
    private static final Map<GroupKind, String> DESCRIBED_PLURALS = new ConcurrentHashMap<>();

    public static GroupKind of(ObjectId id) {
        return new GroupKind(id.group(), id.kind());
    }

    public boolean isKindOf(Manifest manifest) {
        return equals(of(manifest.id()));
    }

    /** Nothing unless it has a file in {@code policies/apis}. */
    public Optional<ApiKind> api() {
        return ApiKind.find(group, kind);
    }

    /** Its name in the API's paths. Those of Kubernetes' own kinds that have no file have a plain plural. */
    public String resource() {
        return api().map(ApiKind::plural)
                .or(() -> Optional.ofNullable(DESCRIBED_PLURALS.get(this)))
                .orElseGet(() ->
                        kind.toLowerCase(Locale.ROOT).replaceFirst("cy$", "cie").replaceFirst("ss$", "sse") + "s");
    }

    public void rememberPlural(String plural) {
        DESCRIBED_PLURALS.put(this, plural);
    }

    /** Its CRD, if it is a custom kind. */
    public ObjectId definition() {
        return CRD.named("", resource() + "." + group);
    }

    /** Written out for a quick start, like those of ObjectId. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof GroupKind it && kind.equals(it.kind) && group.equals(it.group);
    }

    @Override
    public int hashCode() {
        return 31 * group.hashCode() + kind.hashCode();
    }

    public ObjectId named(String namespace, String name) {
        return new ObjectId(group, kind, namespace, name);
    }
}

package dev.quorate.model.reading;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.model.value.GroupKind;
import dev.quorate.model.value.LabelSelector;
import java.util.List;
import java.util.Optional;

/**
 * A kind that readers look up for the sake of an ensemble's pods, and how it may be read. Such an object is gone as soon
 * as it is deleted, unlike a definition, which is kept while it is in use.
 */
@SuppressWarnings("ImmutableEnumChecker") // A record of strings, and an unmodifiable list of them.
public enum RelatedKind {
    CONFIG_MAP(GroupKind.CONFIG_MAP, Access.ON_DEMAND),
    SECRET(GroupKind.SECRET, Access.FILES_ONLY),
    ISSUER(GroupKind.ISSUER, Access.FILES_ONLY),
    SERVICE_ACCOUNT(GroupKind.SERVICE_ACCOUNT, Access.FILES_ONLY),
    PRIORITY_CLASS(GroupKind.PRIORITY_CLASS, Access.FILES_ONLY),
    RUNTIME_CLASS(GroupKind.RUNTIME_CLASS, Access.FILES_ONLY),
    JOB(GroupKind.JOB, Access.FILES_ONLY),
    SERVICE(GroupKind.SERVICE, Access.ON_DEMAND),
    CILIUM_POLICY(GroupKind.CILIUM_POLICY, Access.FILES_ONLY, "spec", "endpointSelector"),
    CALICO_POLICY(GroupKind.CALICO_POLICY, Access.FILES_ONLY, "spec", "selector"),
    BUDGET(GroupKind.BUDGET, Access.WATCHED, "spec", "selector"),
    NETWORK_POLICY(GroupKind.NETWORK_POLICY, Access.WATCHED, "spec", "podSelector");

    /** The kinds whose pods a selector may select beside an ensemble's. */
    public static final List<GroupKind> WORKLOADS = List.of(GroupKind.STATEFUL_SET, GroupKind.DEPLOYMENT);

    /** Their content counts only among the files, but a cluster may be asked whether it has one of a name. */
    public static final List<GroupKind> NAMED_BY_PODS =
            List.of(GroupKind.SERVICE_ACCOUNT, GroupKind.PRIORITY_CLASS, GroupKind.RUNTIME_CLASS);

    public enum Access {
        /** The webhook caches every object of the kind. */
        WATCHED,
        /** They are many and large, and few are an ensemble's, so each is read when it is needed. */
        ON_DEMAND,

        /** It counts only among the files. No cluster is asked what one holds. */
        FILES_ONLY
    }

    private static final RelatedKind[] ALL = values();

    private final GroupKind kind;
    private final Access access;

    /** Where an object says which pods it is for. Empty if the pods name it instead. */
    private final List<Object> selectorPath;

    RelatedKind(GroupKind kind, Access access, Object... selectorPath) {
        this.kind = kind;
        this.access = access;
        this.selectorPath = List.of(selectorPath);
    }

    public static Optional<RelatedKind> of(GroupKind kind) {
        for (RelatedKind related : ALL) {
            if (related.kind.equals(kind)) {
                return Optional.of(related);
            }
        }
        return Optional.empty();
    }

    public static Optional<RelatedKind> of(ObjectId id) {
        return of(GroupKind.of(id));
    }

    /** The kinds that a reader reads for their own sake are watched. */
    public static Access accessTo(GroupKind kind) {
        return of(kind).map(it -> it.access).orElse(Access.WATCHED);
    }

    /** Whether objects of the kind choose pods by their labels. */
    public static boolean selectsPods(GroupKind kind) {
        return of(kind).filter(RelatedKind::selectsPods).isPresent();
    }

    /** Whether nearly all objects of the kind are other programs', and one that cannot be applied harms no ensemble. */
    public static boolean mattersOnlyOnceApplied(ObjectId id) {
        return of(id).filter(it -> it == SERVICE
                        || it == NETWORK_POLICY
                        || it == CILIUM_POLICY
                        || it == CALICO_POLICY
                        || it == ISSUER
                        || it == JOB
                        || NAMED_BY_PODS.contains(it.kind))
                .isPresent();
    }

    /** Files of different folders that leave their namespace to kubectl may well go to different ones. */
    public static boolean isSurelyBeside(Manifest related, Manifest asker) {
        return (related.namespaceKnown() && asker.namespaceKnown())
                || PosixPaths.parent(related.source().path())
                        .equals(PosixPaths.parent(asker.source().path()));
    }

    public boolean selectsPods() {
        return !selectorPath.isEmpty();
    }

    public GroupKind kind() {
        return kind;
    }

    public LabelSelector selectorOf(Manifest object) {
        Field selector = object.read().follow(selectorPath);
        // In the budget's first version, an empty selector selects nothing.
        if (object.apiVersion().equals("policy/v1beta1") && new LabelSelector(selector).selectsAll()) {
            return new LabelSelector(selector.get("absent"));
        }
        // A NetworkPolicy that has none is for every pod, as one with an empty selector is.
        return new LabelSelector(selector, this == NETWORK_POLICY);
    }
}

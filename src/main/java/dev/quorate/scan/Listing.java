package dev.quorate.scan;

import dev.quorate.model.value.GroupKind;

/** The objects of one kind in a namespace, or {@link ClusterView#EVERYWHERE}. */
record Listing(GroupKind kind, String namespace) {
    /** As kubectl names the kind, such as {@code statefulsets.apps}. */
    String resource() {
        return kind.resource() + (kind.group().isEmpty() ? "" : "." + kind.group());
    }

    /** What reports give in place of a file. */
    String path() {
        return (namespace.isEmpty() ? "" : "namespaces/" + namespace + "/") + resource();
    }
}

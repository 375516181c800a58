package dev.quorate.manifest;

import org.jspecify.annotations.Nullable;

/** What makes two manifests the same object. The API version is no part of it; a cluster-scoped one has no namespace. */
public record ObjectId(String group, String kind, String namespace, String name) {
    public ObjectId withoutNamespace() {
        return new ObjectId(group, kind, "", name);
    }

    /** As people write it: {@code StatefulSet db/etcd}. */
    @Override
    public String toString() {
        return kind + " " + (namespace.isEmpty() ? "" : namespace + "/") + name;
    }

    /** Written out, since linking the generated ones would cost a short run a tenth of its time. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ObjectId it
                && name.equals(it.name)
                && kind.equals(it.kind)
                && namespace.equals(it.namespace)
                && group.equals(it.group);
    }

    @Override
    public int hashCode() {
        return 31 * (31 * kind.hashCode() + namespace.hashCode()) + name.hashCode();
    }
}

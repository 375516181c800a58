package dev.quorate.manifest;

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
}

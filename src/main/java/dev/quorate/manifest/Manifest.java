package dev.quorate.manifest;

import dev.quorate.manifest.kind.ApiDescription;
import dev.quorate.manifest.kind.ApiKind;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One Kubernetes object, and the document it stands in. Two manifests are equal only if they are the same one. */
public final class Manifest {
    private static final String DEFAULT_NAMESPACE = "default";
    /** Of Kubernetes' own kinds. */
    private static final Set<String> CLUSTER_SCOPED =
            Set.of("Namespace", "Node", "CustomResourceDefinition", "PriorityClass", "RuntimeClass");

    private final Document document;
    private final List<Object> pathInDocument;
    private final Node root;
    private final String apiVersion;
    private final ObjectId id;
    private final boolean namespaceKnown;
    private final @Nullable ApiDescription description;

    private Manifest(
            Document document,
            List<Object> pathInDocument,
            Node root,
            String apiVersion,
            ObjectId id,
            boolean namespaceKnown,
            @Nullable ApiDescription description) {
        this.description = description;
        this.document = document;
        this.pathInDocument = pathInDocument;
        this.root = root;
        this.apiVersion = apiVersion;
        this.id = id;
        this.namespaceKnown = namespaceKnown;
    }

    public static Manifest of(
            Document document,
            List<Object> pathInDocument,
            Mapping root,
            String apiVersion,
            String kind,
            @Nullable String givenNamespace) {
        Node metadata = root.get("metadata");
        Mapping names = metadata != null && metadata.resolved() instanceof Mapping mapping
                ? mapping
                : new Mapping.Builder().build(false, Nodes.NOWHERE, Nodes.NOWHERE);
        String name = names.text("name").isEmpty() ? names.text("generateName") : names.text("name");
        String namespace = names.text("namespace").isEmpty() ? givenNamespace : names.text("namespace");
        String group = apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/')));
        if (isClusterScoped(group, kind)) {
            namespace = "";
        }
        ObjectId id = new ObjectId(group, kind, namespace == null ? DEFAULT_NAMESPACE : namespace, name);
        return new Manifest(document, pathInDocument, root, apiVersion, id, namespace != null, null);
    }

    public static boolean isClusterScoped(String group, String kind) {
        return ApiKind.find(group, kind).map(ApiKind::clusterScoped).orElse(CLUSTER_SCOPED.contains(kind));
    }

    /** The object that stands in a field of another, as one does in an AdmissionReview. */
    public static Optional<Manifest> embedded(Field field, String namespace) {
        return field.node() instanceof Mapping root
                ? Optional.of(of(
                        field.manifest().document,
                        field.steps(),
                        root,
                        root.text("apiVersion"),
                        root.text("kind"),
                        namespace))
                : Optional.empty();
    }

    /** A document that is no Kubernetes object, such as a profile, wrapped so that it can be read by fields. */
    public static Manifest ofPlain(Document document) {
        ObjectId id = new ObjectId("", "", "", document.source().name());
        return new Manifest(document, List.of(), document.root(), "", id, true, null);
    }

    /** An empty object that stands where the source does, for what is about a whole file. */
    public static Manifest standingFor(SourceText source) {
        return ofPlain(Document.empty(source));
    }

    /** The root, for a reader that wants to hear of malformed values. */
    public Field read(FieldErrorListener errors) {
        return Field.root(this, root, errors);
    }

    public Field read() {
        return read(FieldErrorListener.IGNORED);
    }

    /** The same object with one value set, or removed if it is null. Its text is left as it is. */
    public Manifest with(List<Object> path, @Nullable Node value) {
        return new Manifest(
                document, pathInDocument, Nodes.with(root, path, value), apiVersion, id, namespaceKnown, description);
    }

    /** The object as its text has it, without the values that were set since. */
    public Field asWritten() {
        return withRoot(document.root()).read().follow(pathInDocument);
    }

    /** A Secret of this name in the same place, which holds nothing of this object's text. */
    Manifest asSecret(String name, Node outline) {
        return new Manifest(
                Document.empty(source()),
                List.of(),
                outline,
                "v1",
                new ObjectId("", "Secret", id.namespace(), name),
                namespaceKnown,
                null);
    }

    public Manifest withRoot(Node other) {
        return new Manifest(document, pathInDocument, other, apiVersion, id, namespaceKnown, description);
    }

    public Manifest describedBy(ApiDescription own) {
        return new Manifest(document, pathInDocument, root, apiVersion, id, namespaceKnown, own);
    }

    public Optional<ApiDescription> description() {
        return Optional.ofNullable(description);
    }

    /** Whether both stand for the same text, though values may have been set in either since. */
    public boolean isVersionOf(Manifest other) {
        return source() == other.source()
                && document.start() == other.document.start()
                && pathInDocument.equals(other.pathInDocument);
    }

    public ObjectId id() {
        return id;
    }

    public String apiVersion() {
        return apiVersion;
    }

    /** Whether it has come from an API server, as a dump has. */
    public boolean isStored() {
        return metadata("uid").present();
    }

    /** Whether it has been deleted, and only waits for its finalizers. */
    public boolean isTerminating() {
        return metadata("deletionTimestamp").present();
    }

    public Field metadata(String key) {
        return read().get("metadata", key);
    }

    public Manifest withoutManagedFields() {
        return with(List.of("metadata", "managedFields"), null);
    }

    /** False if nothing names the namespace, so that {@code default} is only a guess. */
    public boolean namespaceKnown() {
        return namespaceKnown;
    }

    public SourceText source() {
        return document.source();
    }

    public Document document() {
        return document;
    }

    public Optional<String> annotation(String name) {
        return read().get("metadata", "annotations", name).scalar();
    }

    public Map<String, String> labels() {
        return read().get("metadata", "labels").scalars();
    }

    /** Whether both say the same, however they are laid out. */
    public boolean sameContent(Manifest other) {
        return Nodes.same(root, other.root);
    }

    public int contentHash() {
        return Objects.hashCode(Nodes.plain(root));
    }

    public List<Document.Duplicate> duplicates() {
        return document.duplicates().stream()
                .filter(duplicate -> duplicate.offset() >= root.start() && duplicate.offset() <= root.end())
                .toList();
    }

    /** The steps from the document's root, which differs from the object's inside a {@code List}. */
    public List<Object> pathInDocument() {
        return pathInDocument;
    }

    @Override
    public String toString() {
        return id.toString();
    }
}

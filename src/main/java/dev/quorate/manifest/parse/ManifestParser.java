package dev.quorate.manifest.parse;

import dev.quorate.manifest.Document;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.ManifestFile.Content;
import dev.quorate.manifest.Mapping;
import dev.quorate.manifest.Node;
import dev.quorate.manifest.Nodes;
import dev.quorate.manifest.Sequence;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.UnreadablePart;
import dev.quorate.manifest.parse.SyntaxException.Kind;
import dev.quorate.manifest.text.PosixPaths;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the Kubernetes objects in a source, and tells a broken manifest from a template or from other YAML. */
public final class ManifestParser {
    public static final List<String> KUSTOMIZATION_FILES =
            List.of("kustomization.yaml", "kustomization.yml", "Kustomization");

    private static final String KUSTOMIZE_API = "kustomize.config.k8s.io/v1beta1";

    /** A line that is a directive of Jinja, ERB or Terraform, or nothing but one of Terraform's interpolations. */
    private static final Pattern DIRECTIVE =
            Pattern.compile("\\s*(\\{#.*|<%.*|%\\{~? *(if|else|endif|for|endfor)\\b.*|\\$\\{[^$]*}\\s*)");

    /** To YAML, ytt's code is a comment. Unindented, it cannot be a part of a value. */
    private static final Pattern YTT = Pattern.compile("(?m)^#@ ?(load\\(|overlay/)");

    private final SourceText source;
    private final @Nullable String namespace;
    private final List<Manifest> manifests = new ArrayList<>();
    private final List<UnreadablePart> broken = new ArrayList<>();

    private ManifestParser(SourceText source, @Nullable String namespace) {
        this.source = source;
        this.namespace = namespace;
    }

    /**
     * Reads every document of the source.
     *
     * @param namespace for the objects that name none
     */
    public static ManifestFile parse(SourceText source, @Nullable String namespace) {
        return new ManifestParser(source, namespace).file();
    }

    /** Reads what an API server has sent. */
    public static ManifestFile parseReply(String text) {
        return parse(SourceText.of(SourceText.NO_PATH, text), null);
    }

    /** Whether a file of this name says how Kustomize builds its folder. */
    public static boolean isKustomization(String path) {
        return KUSTOMIZATION_FILES.contains(PosixPaths.name(path));
    }

    private ManifestFile file() {
        if (source.text().isEmpty()) {
            return ManifestFile.skipped(source.name(), source.path(), Content.EMPTY);
        }
        DocumentSplitter documents = DocumentSplitter.of(source);
        documents.parsed().forEach(document -> collect(document, List.of(), document.root(), "", ""));
        boolean ytt = source.text().contains("#@") && YTT.matcher(source.text()).find();
        boolean template = ytt
                || documents.failures().stream().anyMatch(this::isTemplating)
                || manifests.stream().anyMatch(manifest -> manifest.id().name().contains("{{"));
        if (template) {
            // Its documents without code are what they will be once it is rendered.
            manifests.removeIf(manifest -> manifest.document().text().contains("{{")
                    || (ytt && manifest.document().text().contains("#@")));
            broken.clear();
        }
        for (DocumentSplitter.Failure failure : template ? List.<DocumentSplitter.Failure>of() : documents.failures()) {
            SyntaxException error = failure.error();
            UnreadablePart part = failure.in(source);
            if (part.text().contains("apiVersion") || (error.kind() != Kind.NOT_JSON && !isOtherJson(error))) {
                broken.add(part);
            }
        }
        Content content = template
                ? Content.TEMPLATE
                : manifests.isEmpty() && broken.isEmpty() ? Content.OTHER : Content.MANIFESTS;
        return new ManifestFile(
                source.name(), source.path(), content, manifests.size(), List.copyOf(manifests), List.copyOf(broken));
    }

    /** Settings files such as {@code tsconfig.json} have comments, and are no manifests. Zeros may hide one in UTF-16. */
    private boolean isOtherJson(SyntaxException error) {
        return error.kind() == Kind.MALFORMED
                && source.name().toLowerCase(Locale.ROOT).endsWith(".json")
                && !source.text().replace("\0", "").contains("\"kind\"");
    }

    /** Only braces at the failure count: a manifest that merely quotes some elsewhere is broken, not a template. */
    private boolean isTemplating(DocumentSplitter.Failure failure) {
        SyntaxException error = failure.error();
        if (error.kind() == Kind.OVER_LIMIT) {
            return false;
        }
        int line = source.position(error.offset()).line();
        int previous = line - 1;
        while (previous > 0 && source.line(previous).isBlank()) {
            previous--;
        }
        return hasAction(source.line(line))
                || hasAction(source.lineAt(error.contextOffset()))
                || (previous > 0 && startsAction(source.line(previous).strip()));
    }

    private static boolean hasAction(String line) {
        String code = line.contains(" #") ? line.substring(0, line.indexOf(" #")) : line;
        int action = Math.max(code.indexOf("{{"), code.indexOf("{%"));
        if (action < 0) {
            return DIRECTIVE.matcher(line).matches();
        }
        // A whole quoted value is good YAML, whatever it holds, so it is not what failed.
        return !code.matches("[^\"'{]*(\"[^\"]*\"|'[^']*')\\s*");
    }

    private static boolean startsAction(String line) {
        return line.startsWith("{{") || line.startsWith("{%") || line.startsWith("{#") || line.startsWith("<%");
    }

    /** The items of a typed list, such as a {@code StatefulSetList}, may leave their version and kind to it. */
    private void collect(Document document, List<Object> path, Node node, String listVersion, String itemKind) {
        if (node.resolved() instanceof Sequence sequence && path.isEmpty()) {
            collectItems(document, path, sequence, "", "");
        }
        if (!(node.resolved() instanceof Mapping mapping)) {
            return;
        }
        String apiVersion = mapping.text("apiVersion").isEmpty() ? listVersion : mapping.text("apiVersion");
        String kind = mapping.text("kind").isEmpty() ? itemKind : mapping.text("kind");
        Node items = mapping.get("items");
        if (isKustomization(source.path()) && !apiVersion.contains(".fluxcd.io/")) {
            manifests.add(Manifest.of(document, path, mapping, KUSTOMIZE_API, "Kustomization", namespace));
        } else if (!kind.isEmpty() && items != null && items.resolved() instanceof Sequence sequence) {
            collectItems(document, Nodes.below(path, "items"), sequence, apiVersion, kind.replaceFirst("List$", ""));
        } else if (!apiVersion.isEmpty() && !kind.isEmpty()) {
            manifests.add(Manifest.of(document, path, mapping, apiVersion, kind, namespace));
        } else if (namesItsType(mapping) && mapping.get("metadata") != null && mapping.get("spec") != null) {
            String cause = "this object has no " + (kind.isEmpty() ? "kind" : "apiVersion");
            broken.add(new UnreadablePart(source, document.start(), document.end(), mapping.start(), cause));
        }
    }

    private static boolean namesItsType(Mapping mapping) {
        return mapping.entries().stream()
                .anyMatch(entry ->
                        entry.key().equalsIgnoreCase("kind") || entry.key().equalsIgnoreCase("apiVersion"));
    }

    private void collectItems(Document document, List<Object> path, Sequence items, String version, String kind) {
        for (int index = 0; index < items.items().size(); index++) {
            collect(document, Nodes.below(path, index), items.items().get(index), version, kind);
        }
    }
}

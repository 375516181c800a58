package dev.quorate.source;

import dev.quorate.manifest.Document;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.Mapping;
import dev.quorate.manifest.Nodes;
import dev.quorate.manifest.UnreadablePart;
import dev.quorate.manifest.UnreadablePart.Relevance;
import dev.quorate.manifest.kind.ApiKind;
import dev.quorate.manifest.parse.ManifestParser;
import dev.quorate.model.reading.RelatedKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes out from its lines what a document that does not parse was meant to be. In doubt, it may bear on an ensemble. */
final class BrokenDocument {
    private static final String QUOTE = "[\"'\\p{Pi}\\p{Pf}]?";
    private static final String UNINDENTED = "(?m)^\uFEFF?";
    private static final String TYPE =
            "(?im)\\b(apiVersion|kind)" + QUOTE + "\\h*:\\h*" + QUOTE + "(\\w[\\w./-]*)" + QUOTE + "\\h*(?:[,}#]|$)";

    private static final Pattern ANY_TYPE = Pattern.compile(TYPE);
    private static final Pattern OWN_TYPE = Pattern.compile(UNINDENTED + QUOTE + TYPE);
    private static final Pattern ANY_KEY = Pattern.compile("(?i)\\b(apiVersion|kind|metadata|spec)" + QUOTE + "\\h*:");
    private static final Pattern OWN_KEY =
            Pattern.compile(UNINDENTED + "(?:- +)?" + QUOTE + "([{\\[]|[\\w.-]+(?=" + QUOTE + "\\h*:))");

    /** A bracket may open an object at any depth. */
    private static final Set<String> OBJECT_KEYS = Set.of("apiversion", "kind", "metadata", "spec", "items", "{", "[");

    /** Where a kind with no {@code apiVersion} may belong, apart from the groups in {@code policies/apis}. */
    private static final List<String> USUAL_GROUPS =
            List.of("", "apps", "policy", "argoproj.io", "helm.toolkit.fluxcd.io", "helm.cattle.io");

    private final UnreadablePart part;
    private final String text;
    private final Set<String> ownKeys;
    private final List<String> apiVersions = new ArrayList<>();
    private final List<String> kinds = new ArrayList<>();

    private BrokenDocument(UnreadablePart part) {
        this.part = part;
        // Without its zeros, UTF-16 with no byte order mark can be searched too.
        this.text = part.text().replace("\0", "");
        this.ownKeys = keys(OWN_KEY);
        readTypes(OWN_TYPE);
        if ((apiVersions.isEmpty() && kinds.isEmpty()) || kinds.stream().anyMatch(it -> it.endsWith("List"))) {
            readTypes(ANY_TYPE);
        }
    }

    /**
     * The file, with the relevance of each part that could not be read.
     *
     * @param file with only the manifests that are wanted
     * @param applied false if nothing applies the file as it stands
     */
    static ManifestFile classify(ManifestFile file, Predicate<Manifest> wanted, boolean applied) {
        List<BrokenDocument> documents =
                file.broken().stream().map(BrokenDocument::new).toList();
        if (file.objects() == 0 && documents.stream().noneMatch(it -> applied ? it.mayBeObject() : it.isTyped())) {
            return file.withBroken(ManifestFile.Content.OTHER, it -> it.with(Relevance.NO_OBJECT));
        }
        if (!applied) {
            return file.withBroken(file.content(), it -> it.with(Relevance.NEVER_APPLIED));
        }
        Predicate<Manifest> matters = wanted.and(object -> !RelatedKind.mattersOnlyOnceApplied(object.id()));
        Set<UnreadablePart> bearing = documents.stream()
                .filter(it -> (it.mayBeObject() || it.ownKeys.contains("spec")) && it.mayBe(matters))
                .map(it -> it.part)
                .collect(Collectors.toSet());
        // A piece with no kind may have been cut off from an object beside it.
        if (!bearing.isEmpty() || file.manifests().stream().anyMatch(matters)) {
            documents.stream().filter(it -> !it.isTyped()).forEach(it -> bearing.add(it.part));
        }
        return file.withBroken(file.content(), it -> bearing.contains(it) ? it : it.with(Relevance.OTHER_KIND));
    }

    /** There is no text where the file could not be opened. */
    private boolean mayBeObject() {
        return part.start() == part.end()
                || ManifestParser.isKustomization(part.source().path())
                || isTyped();
    }

    /** Objects that are only quoted under other keys, as in a playbook or a chart's values, do not count. */
    private boolean isTyped() {
        boolean namesType = apiVersions.stream().anyMatch(it -> it.matches("(.*/)?v\\d.*"))
                || kinds.stream().anyMatch(it -> Character.isUpperCase(it.charAt(0)))
                || ownKeys.containsAll(List.of("apiversion", "kind"));
        return namesType
                && keys(ANY_KEY).size() > 1
                && (ownKeys.isEmpty() || !Collections.disjoint(ownKeys, OBJECT_KEYS));
    }

    private boolean mayBe(Predicate<Manifest> wanted) {
        if (kinds.size() < Math.max(1, apiVersions.size())) {
            return true;
        }
        Stream<String> versions = apiVersions.size() == kinds.size()
                ? apiVersions.stream()
                : Stream.concat(USUAL_GROUPS.stream(), ApiKind.all().stream().map(ApiKind::group))
                        .map(group -> group + "/v1");
        Set<String> distinct = Set.copyOf(kinds);
        return Stream.concat(versions, apiVersions.stream())
                .distinct()
                .flatMap(version -> distinct.stream().map(kind -> standIn(version, kind.replaceFirst("List$", ""))))
                .anyMatch(it -> !ManifestFile.of(List.of(it))
                        .keeping(wanted)
                        .manifests()
                        .isEmpty());
    }

    private Manifest standIn(String apiVersion, String kind) {
        Mapping root = (Mapping) Nodes.nodeOf(Map.of("apiVersion", apiVersion, "kind", kind));
        Document document = new Document(part.source(), part.start(), part.end(), root, List.of());
        return Manifest.of(document, List.of(), root, apiVersion, kind, null);
    }

    private void readTypes(Pattern pattern) {
        apiVersions.clear();
        kinds.clear();
        pattern.matcher(text)
                .results()
                .forEach(it -> (it.group(1).equalsIgnoreCase("kind") ? kinds : apiVersions).add(it.group(2)));
    }

    private Set<String> keys(Pattern pattern) {
        return pattern.matcher(text)
                .results()
                .map(it -> it.group(1).toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
    }
}

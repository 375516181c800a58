package dev.quorate.argocd;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** An Application, as it stood at one moment of a sync. */
record SyncState(JsonNode application) {
    String name() {
        return application.at("/metadata/name").asText();
    }

    String path(String rest) {
        return "/" + URLEncoder.encode(name(), UTF_8) + rest;
    }

    /** Without the project, an application that is missing gives the same answer as one that is forbidden. */
    List<Map.Entry<String, String>> query() {
        return new ArrayList<>(List.of(
                Map.entry("appNamespace", application.at("/metadata/namespace").asText()),
                Map.entry("project", application.at("/spec/project").asText())));
    }

    String destination() {
        String namespace = application.at("/spec/destination/namespace").asText();
        return namespace.isEmpty() ? "default" : namespace;
    }

    /** The result is saved only after the Job is made, and until then is that of an earlier attempt or none. */
    boolean isRunningHook(Optional<ObjectId> job) {
        return state().path("phase").asText().equals("Running")
                && !revisions().isEmpty()
                && state().at("/syncResult/resources")
                        .valueStream()
                        .anyMatch(it -> it.path("hookType").asText().equals("PreSync")
                                && it.path("hookPhase").asText().equals("Running")
                                && job.map(idOf(it)::equals).orElse(true));
    }

    /** Equal for as long as the same attempt goes on. */
    List<Object> attemptKey() {
        return List.of(
                state().path("startedAt"), state().path("retryCount"), revisions(), sources(application.path("spec")));
    }

    /** One for each source. */
    List<String> revisions() {
        return oneOrMore(state().path("syncResult"), "revision")
                .map(JsonNode::asText)
                .filter(it -> !it.isEmpty())
                .toList();
    }

    List<Map.Entry<String, String>> manifestQuery() {
        List<Map.Entry<String, String>> query = query();
        if (application.at("/spec/sources").isEmpty()) {
            query.add(Map.entry("revision", revisions().get(0)));
        } else {
            for (int i = 0; i < revisions().size(); i++) {
                query.addAll(List.of(
                        Map.entry("sourcePositions", String.valueOf(i + 1)),
                        Map.entry("revisions", revisions().get(i))));
            }
        }
        return query;
    }

    /** Argo CD renders only what the Application's spec names. */
    Optional<String> whyUnsupported() {
        if (!request().path("manifests").isEmpty()) {
            return Optional.of("it syncs local manifests, which Argo CD does not show");
        }
        if (application.path("spec").has("sourceHydrator")) {
            return Optional.of("it uses sourceHydrator, and Argo CD shows only the dry source");
        }
        List<JsonNode> declared = sources(application.path("spec"));
        if (revisions().size() != declared.size()) {
            return Optional.of("Argo CD gives %d revisions for %d sources"
                    .formatted(revisions().size(), declared.size()));
        }
        List<JsonNode> synced = sources(state().path("syncResult"));
        return Optional.of("it syncs other sources than the Application's spec names")
                .filter(it -> !synced.isEmpty() && !synced.equals(declared));
    }

    boolean prunes() {
        return request().path("prune").asBoolean();
    }

    /** Whether the sync takes the object in. */
    boolean selects(ObjectId id) {
        JsonNode chosen = request().path("resources");
        return chosen.isEmpty()
                || chosen.valueStream()
                        .map(SyncState::idOf)
                        .anyMatch(it -> it.equals(id) || it.equals(id.withoutNamespace()));
    }

    /** By {@code --force}. Among a sync's options, {@code Force=true} means nothing. */
    boolean forces() {
        return request().at("/syncStrategy/hook/force").asBoolean()
                || request().at("/syncStrategy/apply/force").asBoolean();
    }

    /** Of several policies, Argo CD takes this one last. */
    boolean orphans() {
        return hasOption("PrunePropagationPolicy=orphan")
                && !hasOption("PrunePropagationPolicy=background")
                && !hasOption("PrunePropagationPolicy=foreground");
    }

    boolean hasOption(String option) {
        return options().anyMatch(option::equals);
    }

    Optional<String> option(String name) {
        return options().filter(it -> it.startsWith(name + "=")).findFirst().map(it -> it.substring(name.length() + 1));
    }

    /** The Application's are copied here, unless whoever started the sync gave others. */
    private Stream<String> options() {
        return texts(request(), "syncOptions");
    }

    /** The fields whose live values the sync keeps, as JSON pointers. */
    List<String> ignoredFields(Manifest live) {
        ObjectId id = live.id();
        return application
                .at("/spec/ignoreDifferences")
                .valueStream()
                .filter(rule -> hasOption("RespectIgnoreDifferences=true"))
                .filter(rule -> matches(rule, "group", id.group(), false)
                        && matches(rule, "kind", id.kind(), false)
                        && matches(rule, "name", id.name(), true)
                        && matches(rule, "namespace", id.namespace(), true))
                .flatMap(rule -> Stream.of(
                        texts(rule, "managedFieldsManagers").flatMap(manager -> fieldsOf(manager, live)),
                        texts(rule, "jsonPointers"),
                        texts(rule, "jqPathExpressions")
                                .filter(it -> it.matches("(\\.\\w+)+"))
                                .map(it -> it.replace('.', '/'))))
                .flatMap(Function.identity())
                .toList();
    }

    private static Stream<String> texts(JsonNode holder, String key) {
        return holder.path(key).valueStream().map(JsonNode::asText);
    }

    /** Those outside lists. */
    private static Stream<String> fieldsOf(String manager, Manifest live) {
        return live.metadata("managedFields").items().stream()
                .filter(it -> it.get("manager").is(manager))
                .flatMap(it -> leaves(it.get("fieldsV1"), JsonPointer.empty()));
    }

    private static Stream<String> leaves(Field owned, JsonPointer pointer) {
        return owned.entries().isEmpty()
                ? Stream.of(pointer.toString())
                : owned.entries().stream()
                        .filter(it -> it.key().startsWith("f:"))
                        .flatMap(
                                it -> leaves(it, pointer.appendProperty(it.key().substring(2))));
    }

    private static boolean matches(JsonNode rule, String key, String value, boolean optional) {
        String wanted = rule.path(key).asText();
        return wanted.equals(value) || wanted.equals("*") || (optional && wanted.isEmpty());
    }

    static ObjectId idOf(JsonNode reference) {
        return new ObjectId(
                reference.path("group").asText(),
                reference.path("kind").asText(),
                reference.path("namespace").asText(),
                reference.path("name").asText());
    }

    /** Without their revisions. */
    private static List<JsonNode> sources(JsonNode holder) {
        return oneOrMore(holder, "source")
                .filter(source -> !source.path("repoURL").asText().isEmpty())
                .<JsonNode>map(source -> ((ObjectNode) source).deepCopy().without("targetRevision"))
                .toList();
    }

    /** An Application with several sources has the plural of each such key. */
    private static Stream<JsonNode> oneOrMore(JsonNode holder, String key) {
        JsonNode list = holder.path(key + "s");
        return list.isEmpty() ? Stream.of(holder.path(key)) : list.valueStream();
    }

    private JsonNode state() {
        return application.at("/status/operationState");
    }

    private JsonNode request() {
        return state().at("/operation/sync");
    }
}

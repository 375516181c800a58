package dev.quorate.generate;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.quorate.check.reader.Readers;
import dev.quorate.kube.KubernetesBackend;
import dev.quorate.kube.live.ClusterView;
import dev.quorate.kube.live.LiveLookup;
import dev.quorate.model.profile.EngineProfiles;
import dev.quorate.model.reading.RelatedKind;
import dev.quorate.model.value.GroupKind;
import dev.quorate.webhook.review.PodDeletionCheck;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What the chart's templates must know of the readers: the requests that the webhook is sent, and what it may read. */
final class ChartRules {
    static final String DEFAULT_PACK = "policies/packs/default.yaml";
    private static final String TRUSTED = "trustedControllers:\n((?:  - .*\n)+)";

    /** The requests that are judged although no reader with a role reads their object. */
    private static final List<Request> INDIRECT = List.of(
            new Request("quorate.dev", "quorumoperations", "CREATE", "Namespaced", false, false),
            new Request("quorate.dev", "quorumbackups", "CREATE", "Namespaced", false, false),
            new Request("batch", "jobs", "CREATE", "Namespaced", true, false),
            new Request("apiextensions.k8s.io", "customresourcedefinitions", "DELETE", "Cluster", false, false),
            new Request("", "namespaces", "DELETE", "Cluster", false, false),
            new Request("", "persistentvolumeclaims", "DELETE", "Namespaced", false, false),
            new Request("", "pods/eviction", "CREATE", "Namespaced", false, false));

    private record Request(
            String group, String resource, String operations, String scope, boolean failClosed, boolean mutate) {
        String key() {
            return "group: %s, resource: %s,".formatted(quoted(group), resource);
        }

        String row() {
            return "  - {%s operations: [%s], scope: %s, failClosed: %s, mutate: %s}\n"
                    .formatted(key(), operations, scope, failClosed, mutate);
        }
    }

    private ChartRules() {}

    static String defaultPack(List<ApiSource> apis, String old) {
        List<String> accounts = apis.stream()
                .map(api -> api.text("operatorAccount"))
                .filter(account -> !account.isEmpty())
                .distinct()
                .toList();
        return Sources.withPart(old, TRUSTED, items(Sources.inOrderOf(old, accounts, account -> account)));
    }

    static String text(List<ApiSource> apis, String old) {
        List<Request> requests = Stream.of(
                        apis.stream().flatMap(ChartRules::requests), ofSelectors(), INDIRECT.stream())
                .flatMap(it -> it)
                .toList();
        JsonNode pack = Sources.tree(Path.of(DEFAULT_PACK));
        return """
        # Written by ci/generate, for the templates to read. Do not edit.

        # The requests that the API server sends to Quorate.
        #
        #   failClosed  in enforce mode, refuse the request when the webhook is down; a StatefulSet only if it is an engine's
        #               (of Jobs, only the one with which Bitnami's chart removes members is sent at all)
        #   mutate      also send CREATE and UPDATE to the mutating webhook
        #
        # The webhook adds the ConfigMaps, Services and pods of the ensembles that it knows, and makes their /scale, claims, namespaces and CRDs fail closed.
        rules:
        %s
        # What the webhook may read.
        reads:
        %s
        # The last segment of an engine's image.
        engineImages: %s

        # Those of the default policy.
        trustedControllers:
        %shousekeepers:
        %s
        # Those that may delete any pod, besides these and the kubelets.
        podControllers:
        %s""".formatted(
                        Sources.inOrderOf(old, requests, Request::key).stream()
                                .map(Request::row)
                                .collect(joining()),
                        reads(old),
                        Engines.images(),
                        items(Sources.texts(pack.path("trustedControllers"))),
                        items(Sources.texts(pack.path("housekeepers"))),
                        items(PodDeletionCheck.POD_CONTROLLERS));
    }

    private static Stream<Request> requests(ApiSource api) {
        String scope = api.text("scope");
        Stream<Request> own = switch (api.text("role")) {
            case "declares" ->
                Stream.of(new Request(api.group(), api.plural(), "CREATE, UPDATE, DELETE", scope, true, true));
            case "defines" -> Stream.of(new Request(api.group(), api.plural(), "CREATE, UPDATE", scope, true, true));
            case "operates" -> Stream.of(new Request(api.group(), api.plural(), "CREATE, UPDATE", scope, true, false));
            case "autoscales" ->
                Stream.of(new Request(api.group(), api.plural(), "CREATE, UPDATE", scope, false, false));
            default -> Stream.empty();
        };
        return api.text("scale").isEmpty()
                ? own
                : Stream.concat(
                        own,
                        Stream.of(new Request(api.group(), api.plural() + "/scale", "UPDATE", scope, false, false)));
    }

    /** An object that selects pods is judged through the ensembles beside it. */
    private static Stream<Request> ofSelectors() {
        return readers().consultedKinds().stream()
                .filter(RelatedKind::selectsPods)
                .map(kind -> new Request(
                        kind.group(), kind.resource(), "CREATE, UPDATE, DELETE", "Namespaced", false, false));
    }

    private static String reads(String old) {
        Set<GroupKind> watched = KubernetesBackend.watched(readers());
        Map<String, List<String>> resourcesByGrant = new HashMap<>();
        Set<GroupKind> kinds = new HashSet<>(KubernetesBackend.readable(readers()));
        kinds.addAll(RelatedKind.NAMED_BY_PODS);
        for (GroupKind kind : kinds) {
            if (kind.api().isEmpty()
                    && kind.group().contains(".")
                    && !kind.group().endsWith(".k8s.io")) {
                throw new BadSourceException(
                        "policies/apis",
                        "a reader looks up %s of %s, which needs a file for its plural and scope"
                                .formatted(kind.kind(), kind.group()));
            }
            String verbs = watched.contains(kind)
                    ? "get, list, watch"
                    : kind.equals(LiveLookup.POD) || kind.equals(ClusterView.NODE) ? "get, list" : "get";
            resourcesByGrant
                    .computeIfAbsent(
                            "group: %s, verbs: [%s],".formatted(quoted(kind.group()), verbs),
                            grant -> new ArrayList<>())
                    .add(kind.resource());
        }
        StringBuilder rows = new StringBuilder();
        for (String grant : Sources.inOrderOf(old, resourcesByGrant.keySet(), it -> it)) {
            String oldRow =
                    old.lines().filter(line -> line.contains(grant)).findFirst().orElse("");
            rows.append("  - {%s resources: [%s]}\n"
                    .formatted(
                            grant,
                            String.join(", ", Sources.inOrderOf(oldRow, resourcesByGrant.get(grant), it -> it))));
        }
        return rows.toString();
    }

    private static Readers readers() {
        return new Readers(EngineProfiles.builtIn(), false);
    }

    private static String quoted(String group) {
        return group.isEmpty() ? "\"\"" : group;
    }

    private static String items(List<String> values) {
        return values.stream().map(value -> "  - " + value + "\n").collect(joining());
    }
}

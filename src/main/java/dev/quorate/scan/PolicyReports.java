package dev.quorate.scan;

import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.Verdict;
import dev.quorate.kube.client.ReadOnlyConnection;
import dev.quorate.manifest.ObjectId;
import dev.quorate.report.ScanResult;
import io.fabric8.kubernetes.api.model.APIResourceList;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.GenericKubernetesResourceBuilder;
import io.fabric8.kubernetes.api.model.GenericKubernetesResourceList;
import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.fabric8.kubernetes.api.model.OwnerReferenceBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.MixedOperation;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Brings the cluster's PolicyReports in line with a scan, and writes only those that differ. */
final class PolicyReports {
    private static final String PLURAL = "policyreports";
    private static final long PAGE = 100;
    private static final ResourceDefinitionContext KIND = new ResourceDefinitionContext.Builder()
            .withGroup(PolicyReport.GROUP)
            .withVersion(PolicyReport.VERSION)
            .withKind("PolicyReport")
            .withPlural(PLURAL)
            .withNamespaced(true)
            .build();

    private final KubernetesClient client;
    private final List<String> problems = new ArrayList<>();

    /** One for each scan. */
    PolicyReports(KubernetesClient client) {
        this.client = client;
    }

    static boolean areServed(KubernetesClient client) {
        APIResourceList served = client.getApiResources(PolicyReport.GROUP + "/" + PolicyReport.VERSION);
        return served != null
                && served.getResources().stream().anyMatch(it -> it.getName().equals(PLURAL));
    }

    /** Gives what could not be written, which keeps no other report from being written. */
    List<String> keep(ClusterScan scan, ScanResult result, List<String> namespaces) {
        Map<List<String>, PolicyReport> wanted = new LinkedHashMap<>();
        reportsOf(scan, result)
                .forEach(it -> wanted.put(List.of(it.object().id().namespace(), it.name()), it));
        for (String namespace : namespaces) {
            boolean listed = attempt(
                    "list the PolicyReports" + (namespace.isEmpty() ? "" : " in " + namespace),
                    () -> forEach(namespace, stored -> {
                        PolicyReport report = wanted.remove(List.of(
                                stored.getMetadata().getNamespace(),
                                stored.getMetadata().getName()));
                        if (report != null) {
                            update(stored, report, scan.rulesFor(report.object()));
                        } else if (isOutdated(stored, scan)) {
                            attempt(
                                    "delete " + nameOf(stored),
                                    () -> reports().resource(stored).delete());
                        }
                    }));
            if (!listed) {
                wanted.keySet()
                        .removeIf(key -> namespace.isEmpty() || key.get(0).equals(namespace));
            }
        }
        for (PolicyReport report : wanted.values()) {
            GenericKubernetesResource fresh = new GenericKubernetesResourceBuilder()
                    .withApiVersion(PolicyReport.GROUP + "/" + PolicyReport.VERSION)
                    .withKind(KIND.getKind())
                    .withNewMetadata()
                    .withNamespace(report.object().id().namespace())
                    .withName(report.name())
                    .withLabels(PolicyReport.LABELS)
                    .withOwnerReferences(ownerOf(report))
                    .endMetadata()
                    .withAdditionalProperties(report.content(scan.rulesFor(report.object())))
                    .build();
            attempt("create " + nameOf(fresh), () -> reports().resource(fresh).create());
        }
        return problems;
    }

    private static List<PolicyReport> reportsOf(ClusterScan scan, ScanResult result) {
        Map<ObjectId, List<Finding>> findings = result.verdict().findings().stream()
                .filter(it -> it.object().isPresent())
                .collect(Collectors.groupingBy(scan::ensembleOf));
        Map<ObjectId, List<Verdict.CheckedEnsemble>> ensembles = result.verdict().coverage().checked().stream()
                .collect(Collectors.groupingBy(it -> it.object().id()));
        Map<String, List<String>> unread = new HashMap<>();
        return ensembles.entrySet().stream()
                .map(it -> new PolicyReport(
                        it.getValue().get(0).object(),
                        findings.getOrDefault(it.getKey(), List.of()),
                        unread.computeIfAbsent(it.getKey().namespace(), scan::unreadIn),
                        it.getValue().stream()
                                .allMatch(part -> result.healthOf(part).isPresent())))
                .toList();
    }

    /** A patch leaves the labels and annotations that others have added. */
    private void update(GenericKubernetesResource stored, PolicyReport report, List<String> rules) {
        Map<String, Object> patch = new HashMap<>(report.content(rules));
        List<OwnerReference> owners = List.of(ownerOf(report));
        if (!stored.getAdditionalProperties().entrySet().containsAll(patch.entrySet())
                || !stored.getMetadata().getOwnerReferences().equals(owners)) {
            patch.put("metadata", Map.of("ownerReferences", owners));
            attempt(
                    "update " + nameOf(stored),
                    () -> reports()
                            .resource(stored)
                            .patch(
                                    PatchContext.of(PatchType.JSON_MERGE),
                                    client.getKubernetesSerialization().asJson(patch)));
        }
    }

    /** An object that is no longer an ensemble keeps its report until the scan is sure of that. */
    private static boolean isOutdated(GenericKubernetesResource stored, ClusterScan scan) {
        String namespace = stored.getMetadata().getNamespace();
        return scan.unreadIn(namespace).isEmpty()
                && stored.getMetadata().getOwnerReferences().stream()
                        .allMatch(it -> scan.hasListed(new ObjectId(
                                it.getApiVersion().split("/", 2)[0], it.getKind(), namespace, it.getName())));
    }

    private static OwnerReference ownerOf(PolicyReport report) {
        Map<String, String> owner = report.owner();
        return new OwnerReferenceBuilder()
                .withApiVersion(owner.get("apiVersion"))
                .withKind(owner.get("kind"))
                .withName(owner.get("name"))
                .withUid(owner.get("uid"))
                .build();
    }

    private void forEach(String namespace, Consumer<GenericKubernetesResource> action) {
        var labelled = (namespace.isEmpty()
                        ? reports().inAnyNamespace()
                        : reports().inNamespace(namespace))
                .withLabels(PolicyReport.LABELS);
        String token = null;
        do {
            GenericKubernetesResourceList page = labelled.list(
                    new ListOptionsBuilder().withLimit(PAGE).withContinue(token).build());
            page.getItems().forEach(action);
            token = page.getMetadata().getContinue();
        } while (token != null && !token.isEmpty());
    }

    /** With no answer at all, the next request would fare no better. */
    private boolean attempt(String what, Runnable request) {
        try {
            request.run();
            return true;
        } catch (KubernetesClientException e) {
            if (e.getCode() <= 0) {
                throw e;
            }
            problems.add("cannot %s: %s"
                    .formatted(what, ReadOnlyConnection.causeOf(e).orElse("")));
            return false;
        }
    }

    private static String nameOf(GenericKubernetesResource report) {
        return "the PolicyReport %s/%s"
                .formatted(
                        report.getMetadata().getNamespace(),
                        report.getMetadata().getName());
    }

    private MixedOperation<
                    GenericKubernetesResource, GenericKubernetesResourceList, Resource<GenericKubernetesResource>>
            reports() {
        return client.genericKubernetesResources(KIND);
    }
}

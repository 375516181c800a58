package dev.quorate.survey;

import dev.quorate.check.reader.network.MemberPods;
import dev.quorate.cluster.spec.Inheritance;
import dev.quorate.cluster.spec.Transport;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.pod.Member;
import dev.quorate.model.value.PortNumbers;
import io.fabric8.kubernetes.api.model.Service;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The Services through which clients reach the old members. */
final class ClientServices {
    /** What makes Argo CD, Helm, Flux or kubectl take an object for their own. */
    private static final Pattern TRACKING = Pattern.compile(
            "(argocd\\.argoproj\\.io|(meta\\.)?helm\\.sh|[a-z]+\\.toolkit\\.fluxcd\\.io|kubectl\\.kubernetes\\.io)/.*"
                    + "|app\\.kubernetes\\.io/(managed-by|instance)|heritage|chart");

    private final SurveyedEnsemble old;
    private final Map<String, String> namedPorts;
    private final List<Manifest> shared = new ArrayList<>();
    private final List<String> perPod = new ArrayList<>();

    ClientServices(SurveyedEnsemble old, Set<Integer> clientPorts) {
        this.old = old;
        this.namedPorts = MemberPods.of(old.spec().get("template")).namedPorts();
        for (Manifest service : old.namespace().list(Service.class)) {
            if (targets(service).flatMap(it -> number(it).stream()).noneMatch(clientPorts::contains)) {
                continue;
            }
            if (selects(service, old.labels())) {
                shared.add(service);
            } else if (old.ensemble().members().stream().anyMatch(member -> selects(service, labelsOf(member)))) {
                perPod.add(service.id().name());
            }
        }
        shared.sort(Comparator.comparing(it -> it.id().name()));
    }

    static boolean selects(Manifest service, Map<String, String> labels) {
        Map<String, String> selector = selectorOf(service);
        return !selector.isEmpty() && labels.entrySet().containsAll(selector.entrySet());
    }

    Inheritance inheritance(Transport transport, List<String> certifiedNames) {
        Set<String> hosts = new TreeSet<>(certifiedNames);
        Map<String, Integer> ports = new TreeMap<>();
        for (Manifest service : shared) {
            String name = service.id().name();
            String inNamespace = name + "." + old.set().id().namespace();
            hosts.addAll(List.of(name, inNamespace, inNamespace + ".svc", "*." + inNamespace + ".svc"));
            targets(service)
                    .filter(namedPorts::containsKey)
                    .forEach(target -> number(target).ifPresent(port -> ports.put(target, port)));
        }
        return new Inheritance(
                old.name(),
                old.spec().get("serviceName").orEmpty(),
                transport,
                List.copyOf(hosts),
                ports,
                shared.stream()
                        .map(it -> new Inheritance.ClientService(it.id().name(), selectorOf(it), cleaned(it)))
                        .toList());
    }

    void note(SurveyLog log) {
        String cluster = old.cluster();
        String namespace = old.set().id().namespace();
        log.note(
                "These Services go on reaching the members",
                shared.stream().map(it -> it.id().name()).toList());
        log.note("These Services each select a single old pod, and will reach nothing", perPod);
        log.note(
                ("Names of single pods, such as %s-0.%s, end with those pods. The new ones are %s-N.%s-peers.%s.svc, with numbers that are never used again, "
                                + "so move any client that names pods to a Service first.")
                        .formatted(old.name(), old.spec().get("serviceName").orEmpty(), cluster, cluster, namespace));
    }

    private Map<String, String> labelsOf(Member member) {
        Map<String, String> labels = new TreeMap<>(old.labels());
        labels.put("statefulset.kubernetes.io/pod-name", member.name());
        labels.put(
                "apps.kubernetes.io/pod-index",
                member.name().substring(old.name().length() + 1));
        return labels;
    }

    private Optional<Integer> number(String target) {
        return PortNumbers.parse(namedPorts.getOrDefault(target, target));
    }

    private static Stream<String> targets(Manifest service) {
        return service.read().get("spec", "ports").items().stream()
                .map(port -> port.get("targetPort").or(port.get("port")).orEmpty());
    }

    private static Map<String, String> selectorOf(Manifest service) {
        return service.read().get("spec", "selector").scalars();
    }

    private static String cleaned(Manifest service) {
        Map<String, Object> metadata = new TreeMap<>(
                Map.of("name", service.id().name(), "namespace", service.id().namespace()));
        for (String part : List.of("labels", "annotations")) {
            Map<String, String> entries = service.metadata(part).scalars();
            entries.keySet().removeIf(TRACKING.asMatchPredicate());
            metadata.put(part, entries);
        }
        return SurveyedNamespace.JSON.asJson(new TreeMap<>(Map.of(
                "apiVersion",
                "v1",
                "kind",
                "Service",
                "metadata",
                metadata,
                "spec",
                service.read().get("spec").plain().orElseThrow())));
    }
}

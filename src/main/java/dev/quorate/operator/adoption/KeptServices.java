package dev.quorate.operator.adoption;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.spec.Inheritance;
import dev.quorate.operator.api.KubernetesApi;
import dev.quorate.operator.api.Labels;
import dev.quorate.operator.api.PermanentFailure;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Keeps the Services that an adopted ensemble's clients use from going with its manifests. What they select is never changed. */
record KeptServices(KubernetesApi api, ClusterNames names, List<Inheritance.ClientService> services) {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int INVALID = 422;

    /** Against pruning by Argo CD, Flux and an upgrade by Helm. Helm's uninstall heeds only what its chart said. */
    private static final Map<String, String> KEEP = Map.of(
            "argocd.argoproj.io/sync-options", "Prune=false,Delete=false",
            "argocd.argoproj.io/compare-options", "IgnoreExtraneous",
            "kustomize.toolkit.fluxcd.io/prune", "disabled",
            "helm.sh/resource-policy", "keep");

    List<String> unkept() {
        return services.stream()
                .map(Inheritance.ClientService::name)
                .filter(name -> find(name)
                        .filter(it -> it.isMarkedForDeletion() || marked(it).equals(it))
                        .isEmpty())
                .toList();
    }

    void keep(String name) {
        Optional<Service> found = find(name);
        if (found.isPresent()) {
            api.update(marked(found.get()));
            return;
        }
        // Its address or a node port may have gone to another. Its name still leads clients to it.
        Service service = marked(recorded(name));
        Iterator<Service> choices = Stream.of(
                        service,
                        withoutAddress(service),
                        withoutNodePorts(service),
                        withoutAddress(withoutNodePorts(service)))
                .distinct()
                .iterator();
        while (true) {
            try {
                api.create(choices.next());
                return;
            } catch (KubernetesClientException e) {
                if (e.getCode() != INVALID || !choices.hasNext()) {
                    throw e;
                }
            }
        }
    }

    private static Service withoutAddress(Service service) {
        return "None".equals(service.getSpec().getClusterIP())
                ? service
                : service.edit()
                        .editSpec()
                        .withClusterIP(null)
                        .withClusterIPs()
                        .endSpec()
                        .build();
    }

    private static Service withoutNodePorts(Service service) {
        return service.edit()
                .editSpec()
                .withHealthCheckNodePort(null)
                .withPorts(service.getSpec().getPorts().stream()
                        .map(port -> port.edit().withNodePort(null).build())
                        .toList())
                .endSpec()
                .build();
    }

    /** An annotation that is there already is Git's, and would only be put back. */
    private Service marked(Service service) {
        Map<String, String> missing = new TreeMap<>(KEEP);
        missing.keySet().removeIf(key -> !Labels.annotation(service, key).isEmpty());
        return service.edit()
                .editMetadata()
                .withNamespace(names.namespace())
                .addToLabels(Labels.CLUSTER, names.name())
                .addToAnnotations(missing)
                .endMetadata()
                .build();
    }

    private Optional<Service> find(String name) {
        return api.get(Service.class, names.namespace(), name);
    }

    private Service recorded(String name) {
        try {
            return JSON.readValue(
                    services.stream()
                            .filter(it -> it.name().equals(name))
                            .findFirst()
                            .orElseThrow()
                            .manifest(),
                    Service.class);
        } catch (JsonProcessingException e) {
            throw new PermanentFailure("The record's copy of the Service %s cannot be read (%s). Make it by hand"
                    .formatted(name, e.getOriginalMessage()));
        }
    }
}

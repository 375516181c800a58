package dev.quorate.operator.resources;

import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.driver.EnginePods;
import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.kube.crd.QuorumCluster;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.operator.api.KubernetesApi;
import dev.quorate.operator.api.Labels;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServicePort;
import io.fabric8.kubernetes.api.model.ServicePortBuilder;
import io.fabric8.kubernetes.api.model.ServiceSpec;
import io.fabric8.kubernetes.api.model.ServiceSpecBuilder;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudgetSpec;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The two Services and the disruption budget. Only what matters is compared, so others' additions are left alone. */
public record ServicesAndBudget(
        KubernetesApi api,
        QuorumCluster owner,
        ClusterNames names,
        EnginePods enginePods,
        EngineProfile.Voting voting) {
    public void provide(ClusterRecord record) {
        provideService(names.peerService(), Map.of(Labels.CLUSTER, names.name()), true);
        provideService(names.name(), Labels.voters(names), false);
        provideBudget(record);
    }

    private void provideService(String name, Map<String, String> selector, boolean forPeers) {
        // Members must find each other before any is ready.
        Boolean unreadyToo = forPeers ? Boolean.TRUE : null;
        Optional<Service> found = api.getOwned(Service.class, names, name);
        ServiceSpec spec = found.map(Service::getSpec)
                .orElseGet(() -> new ServiceSpecBuilder()
                        .withClusterIP(forPeers ? "None" : null)
                        .build());
        boolean hasPort = spec.getPorts().stream().anyMatch(port -> port.getPort() == enginePods.clientPort(names));
        if (!isOwned(found)
                || !hasPort
                || !selector.equals(spec.getSelector())
                || !Objects.equals(unreadyToo, spec.getPublishNotReadyAddresses())) {
            api.save(
                    found,
                    found.orElseGet(Service::new)
                            .edit()
                            .withMetadata(metadata(found, name))
                            .withNewSpecLike(spec)
                            .withSelector(selector)
                            .withPorts(hasPort ? spec.getPorts() : List.of(clientPort()))
                            .withPublishNotReadyAddresses(unreadyToo)
                            .endSpec()
                            .build());
        }
    }

    private ServicePort clientPort() {
        return new ServicePortBuilder()
                .withName("client")
                .withPort(enginePods.clientPort(names))
                .withNewTargetPort(enginePods.clientPort(names))
                .build();
    }

    /** Tied to the larger of the size it has and the size it is meant to have. One or two voters would block every drain. */
    private void provideBudget(ClusterRecord record) {
        int voters = Math.max(record.accepted().replicas(), (int)
                record.members().stream().filter(record::serves).count());
        PodDisruptionBudgetSpec spec = new PodDisruptionBudgetSpec();
        spec.setMinAvailable(new IntOrString(Math.min(voting.needed(voters), voters - 1)));
        spec.setSelector(new LabelSelector(List.of(), Labels.voters(names)));
        Optional<PodDisruptionBudget> found = api.getOwned(PodDisruptionBudget.class, names, names.name());
        if (!isOwned(found)
                || !spec.getMinAvailable().equals(found.orElseThrow().getSpec().getMinAvailable())
                || !spec.getSelector().equals(found.orElseThrow().getSpec().getSelector())) {
            api.save(
                    found,
                    found.orElseGet(PodDisruptionBudget::new)
                            .edit()
                            .withMetadata(metadata(found, names.name()))
                            .withSpec(spec)
                            .build());
        }
    }

    private boolean isOwned(Optional<? extends HasMetadata> found) {
        return found.filter(it -> Labels.isOwnedBy(it, owner)).isPresent();
    }

    private ObjectMeta metadata(Optional<? extends HasMetadata> found, String name) {
        return found.map(it -> it.getMetadata().edit())
                .orElseGet(() -> Labels.unowned(names, name))
                .withOwnerReferences(Labels.owner(owner))
                .build();
    }
}

package dev.quorate.operator;

import dev.quorate.engine.PodDesign;
import dev.quorate.engine.Site;
import dev.quorate.kube.QuorumCluster;
import dev.quorate.plan.ClusterRecord;
import dev.quorate.plan.Traits;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import io.fabric8.kubernetes.api.model.ServiceSpec;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudgetBuilder;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The two Services and the disruption budget. Only what matters is compared, so others' additions are left alone. */
record Surroundings(Api api, QuorumCluster owner, Site site, PodDesign design, Traits.Tolerance tolerance) {
    void provide(ClusterRecord record) {
        // Members must find each other before any is ready.
        provide(service(site.peerService(), Map.of(Marks.CLUSTER, site.name()))
                .editSpec()
                .withClusterIP("None")
                .withPublishNotReadyAddresses(true)
                .endSpec()
                .build());
        provide(service(site.name(), Marks.voters(site)).build());
        provide(budget(record));
    }

    private ServiceBuilder service(String name, Map<String, String> selector) {
        return new ServiceBuilder()
                .withMetadata(metadata(name))
                .withNewSpec()
                .withSelector(selector)
                .addNewPort()
                .withName("client")
                .withPort(design.clientPort())
                .withNewTargetPort(design.clientPort())
                .endPort()
                .endSpec();
    }

    /** Tied to the larger of the size it has and the size it is meant to have. One or two voters would block every drain. */
    private PodDisruptionBudget budget(ClusterRecord record) {
        int voters = Math.max(record.accepted().replicas(), (int)
                record.members().stream().filter(record::serves).count());
        return new PodDisruptionBudgetBuilder()
                .withMetadata(metadata(site.name()))
                .withNewSpec()
                .withNewMinAvailable(Math.min(tolerance.needed(voters), voters - 1))
                .withNewSelector()
                .withMatchLabels(Marks.voters(site))
                .endSelector()
                .endSpec()
                .build();
    }

    private void provide(Service wanted) {
        existing(Service.class, wanted).ifPresent(found -> {
            ServiceSpec spec = wanted.getSpec();
            boolean hasPort =
                    found.getSpec().getPorts().stream().anyMatch(port -> port.getPort() == design.clientPort());
            if (!Marks.isOwnedBy(found, owner)
                    || !hasPort
                    || !spec.getSelector().equals(found.getSpec().getSelector())
                    || !Objects.equals(
                            spec.getPublishNotReadyAddresses(), found.getSpec().getPublishNotReadyAddresses())) {
                api.update(found.edit()
                        .editMetadata()
                        .withOwnerReferences(Marks.owner(owner))
                        .endMetadata()
                        .editSpec()
                        .withSelector(spec.getSelector())
                        .withPorts(hasPort ? found.getSpec().getPorts() : spec.getPorts())
                        .withPublishNotReadyAddresses(spec.getPublishNotReadyAddresses())
                        .endSpec()
                        .build());
            }
        });
    }

    private void provide(PodDisruptionBudget wanted) {
        existing(PodDisruptionBudget.class, wanted)
                .filter(found -> !Marks.isOwnedBy(found, owner)
                        || !wanted.getSpec()
                                .getMinAvailable()
                                .equals(found.getSpec().getMinAvailable())
                        || !wanted.getSpec()
                                .getSelector()
                                .equals(found.getSpec().getSelector()))
                .ifPresent(found -> api.update(found.edit()
                        .editMetadata()
                        .withOwnerReferences(Marks.owner(owner))
                        .endMetadata()
                        .withSpec(wanted.getSpec())
                        .build()));
    }

    /** Nothing if it had to be created. */
    private <T extends HasMetadata> Optional<T> existing(Class<T> type, T wanted) {
        String name = wanted.getMetadata().getName();
        Optional<T> found = api.get(type, site.namespace(), name);
        if (found.isEmpty()) {
            api.create(wanted);
        } else if (!Marks.clusterOf(found.get()).equals(site.name())) {
            throw Obstacle.nameTaken(wanted.getKind(), name);
        }
        return found;
    }

    private ObjectMeta metadata(String name) {
        return Marks.lasting(site, name).withOwnerReferences(Marks.owner(owner)).build();
    }
}

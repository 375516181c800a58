package dev.quorate.operator.adoption;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** The pods that Kubernetes makes of a StatefulSet. */
final class StatefulSetPods {
    private StatefulSetPods() {}

    /** The names that its pods have at its present size. */
    static List<String> names(StatefulSet set) {
        int first = Optional.ofNullable(set.getSpec().getOrdinals())
                .map(it -> it.getStart())
                .orElse(0);
        return IntStream.range(
                        first, first + Objects.requireNonNullElse(set.getSpec().getReplicas(), 1))
                .mapToObj(ordinal -> set.getMetadata().getName() + "-" + ordinal)
                .toList();
    }

    /** It has no owner, so the StatefulSet takes it by its labels. */
    static Pod of(StatefulSet set, String name) {
        PodTemplateSpec template = set.getSpec().getTemplate();
        PodBuilder pod = new PodBuilder()
                .withNewMetadata()
                .withNamespace(set.getMetadata().getNamespace())
                .withName(name)
                .withAnnotations(template.getMetadata().getAnnotations())
                .withLabels(template.getMetadata().getLabels())
                .addToLabels("statefulset.kubernetes.io/pod-name", name)
                .addToLabels("apps.kubernetes.io/pod-index", name.substring(name.lastIndexOf('-') + 1))
                .addToLabels("controller-revision-hash", set.getStatus().getUpdateRevision())
                .endMetadata()
                .withNewSpecLike(template.getSpec())
                .withHostname(name)
                .withSubdomain(set.getSpec().getServiceName())
                .endSpec();
        set.getSpec().getVolumeClaimTemplates().stream()
                .map(claim -> claim.getMetadata().getName())
                .forEach(volume -> pod.editSpec()
                        .removeMatchingFromVolumes(it -> it.getName().equals(volume))
                        .addNewVolume()
                        .withName(volume)
                        .withNewPersistentVolumeClaim(volume + "-" + name, false)
                        .endVolume()
                        .endSpec());
        return pod.build();
    }
}

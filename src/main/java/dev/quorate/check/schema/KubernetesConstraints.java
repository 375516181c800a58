package dev.quorate.check.schema;

import dev.quorate.check.reader.pod.ResolvedContainer;
import dev.quorate.manifest.Field;
import dev.quorate.model.value.LabelSelector;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** What the API server asks of values beyond their types, of a StatefulSet itself or of the pods that it would create. */
final class KubernetesConstraints {
    private static final int LONGEST_PORT_NAME = 15;
    private static final int LONGEST_LABEL = 63;
    private static final Pattern LABEL_VALUE = Pattern.compile("|\\p{Alnum}([-.\\w]{0,61}\\p{Alnum})?");
    private static final List<String> HANDLERS = List.of("exec", "httpGet", "tcpSocket", "grpc");

    private KubernetesConstraints() {}

    static void checkStatefulSet(Field root) {
        Field spec = root.get("spec");
        Field pod = spec.get("template", "spec");
        Field labels = spec.get("template", "metadata", "labels");
        Field selector = spec.get("selector");
        if (selector.present() && !new LabelSelector(selector).selects(labels.scalars())) {
            labels.malformed(
                    "The selector does not match the labels of the pod template, so the API server refuses the object.",
                    "Give the template every label that the selector asks for.");
        }
        root.get("metadata", "labels").entries().forEach(KubernetesConstraints::label);
        labels.entries().forEach(KubernetesConstraints::label);
        spec.get("podManagementPolicy").oneOf(Set.of("OrderedReady", "Parallel"));
        spec.get("persistentVolumeClaimRetentionPolicy").entries().forEach(it -> it.oneOf(Set.of("Retain", "Delete")));
        pod.get("restartPolicy").oneOf(Set.of("Always"));
        if (spec.get("updateStrategy", "type").is("OnDelete")) {
            refuse(spec.get("updateStrategy", "rollingUpdate"), "beside the type OnDelete");
        }
        Set<String> volumes = namesOf(pod.get("volumes").items());
        spec.get("volumeClaimTemplates")
                .items()
                .forEach(claim -> claim.get("metadata", "name").scalar().ifPresent(volumes::add));
        List<Field> containers = ResolvedContainer.allIn(pod);
        namesOf(containers);
        containers.forEach(container -> container(container, volumes));
    }

    static void checkBudget(Field root) {
        if (root.get("spec", "maxUnavailable").present()) {
            refuse(root.get("spec", "minAvailable"), "beside maxUnavailable");
        }
    }

    private static void container(Field container, Set<String> volumes) {
        container.get("imagePullPolicy").oneOf(Set.of("Always", "IfNotPresent", "Never"));
        for (Field variable : container.get("env").items()) {
            if (variable.get("value").text().isPresent()) {
                refuse(variable.get("valueFrom"), "beside a value");
            }
        }
        for (Field port : container.get("ports").items()) {
            if (port.get("name").is(name -> name.length() > LONGEST_PORT_NAME)) {
                port.get("name").expected("at most %d characters long".formatted(LONGEST_PORT_NAME));
            }
        }
        Set<String> paths = new HashSet<>();
        for (Field mount : container.get("volumeMounts").items()) {
            if (mount.get("name").is(name -> !volumes.contains(name))) {
                mount.get("name").expected("the name of a volume or a claim template");
            }
            if (mount.get("mountPath").is(path -> !paths.add(path))) {
                refuse(mount.get("mountPath"), "for a second mount");
            }
        }
        for (String name : List.of("livenessProbe", "readinessProbe", "startupProbe")) {
            Field probe = container.get(name);
            if (probe.present()
                    && HANDLERS.stream().filter(it -> probe.get(it).present()).count() != 1) {
                probe.malformed(
                        "%s needs exactly one of %s, or no pod can be created."
                                .formatted(name, String.join(", ", HANDLERS)),
                        "Keep one handler.");
            }
        }
    }

    /** No two may be the same. */
    private static Set<String> namesOf(List<Field> items) {
        Set<String> names = new HashSet<>();
        for (Field item : items) {
            if (item.get("name").is(name -> !names.add(name))) {
                refuse(item.get("name"), "a second time");
            }
        }
        return names;
    }

    private static void label(Field label) {
        if (!LABEL_VALUE.matcher(label.orEmpty()).matches()) {
            label.expected(
                    "at most %d letters, digits and inner dots, dashes and underscores".formatted(LONGEST_LABEL));
        }
    }

    private static void refuse(Field field, String where) {
        if (field.present()) {
            field.malformed(
                    "The API server refuses this %s %s.".formatted(field.key(), where), "Remove one of the two.");
        }
    }
}

package dev.quorate.check.reader.pod;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Mapping;
import dev.quorate.model.value.Regexes;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reports the values of a pod's spec that have the right type, and with which no pod can be created. */
public final class PodSpecValidator {
    private static final Pattern DNS_LABEL = Pattern.compile("[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?");

    private static final String POD_FIELDS =
            "metadata\\.(name|namespace|uid|(labels|annotations)\\['.+'])|spec\\.(nodeName|host|serviceAccountName)|status\\.(host|pod)IPs?";

    private PodSpecValidator() {}

    /**
     * Reads a whole spec.
     *
     * @param claims the names of the claim templates, each of which replaces a volume of that name
     */
    public static void read(Field pod, Set<String> claims) {
        pod.get("dnsPolicy").oneOf(Set.of("ClusterFirst", "ClusterFirstWithHostNet", "Default", "None"));
        pod.get("tolerations").items().forEach(PodSpecValidator::toleration);
        for (String kind : List.of("podAffinity", "podAntiAffinity")) {
            Field affinity = pod.get("affinity", kind);
            affinity.get("requiredDuringSchedulingIgnoredDuringExecution")
                    .items()
                    .forEach(term -> require(term, "topologyKey"));
            affinity.get("preferredDuringSchedulingIgnoredDuringExecution")
                    .items()
                    .forEach(term -> require(term.get("podAffinityTerm"), "topologyKey"));
        }
        for (Field constraint : pod.get("topologySpreadConstraints").items()) {
            require(constraint, "topologyKey");
            constraint.get("whenUnsatisfiable").oneOf(Set.of("DoNotSchedule", "ScheduleAnyway"));
        }
        for (Field container : ResolvedContainer.allIn(pod)) {
            name(container);
            require(container, "image");
            container.get("env").items().forEach(variable -> source(variable.get("valueFrom")));
            container.get("envFrom").items().forEach(PodSpecValidator::requireSource);
            Stream.of("startupProbe", "livenessProbe", "readinessProbe")
                    .map(container::get)
                    .forEach(PodSpecValidator::probe);
            container.get("ports").items().forEach(port -> port.get("protocol").oneOf(Set.of("TCP", "UDP", "SCTP")));
        }
        for (Field volume : pod.get("volumes").items()) {
            name(volume);
            if (volume.get("name").scalar().filter(claims::contains).isEmpty()) {
                volume.entries().stream()
                        .filter(entry -> entry.present() && !entry.key().equals("name"))
                        .skip(1)
                        .findFirst()
                        .ifPresent(second -> second.malformed(
                                "A volume has one source, and %s is a second, so no pod can be created."
                                        .formatted(second.key()),
                                "Keep one source."));
            }
        }
    }

    private static void source(Field from) {
        Field reference = from.get("fieldRef");
        Field path = reference.get("fieldPath");
        requireSource(from);
        if (reference.present() && isEmpty(path)) {
            require(reference, "fieldPath");
        } else if (path.is(it -> Regexes.matches(it, "[\\w.'/\\[\\]\"-]+") && !Regexes.matches(it, POD_FIELDS))) {
            path.expected("a field that a variable can hold, such as metadata.name or status.podIP");
        }
    }

    private static void requireSource(Field from) {
        if (from.node() instanceof Mapping && from.entries().isEmpty()) {
            from.malformed("A variable's source is empty, so no pod can be created.", "Name the source, or remove it.");
        }
    }

    private static void probe(Field probe) {
        Field exec = probe.get("exec");
        Field successes = probe.get("successThreshold");
        if (!isEmpty(probe.get("httpGet", "scheme"))) {
            probe.get("httpGet", "scheme").oneOf(Set.of("HTTP", "HTTPS"));
        }
        if (exec.present()
                && !exec.get("command").item(0).present()
                && exec.get("command").scalar().isEmpty()) {
            exec.malformed("The probe has no command, so no pod can be created.", "Set command.");
        }
        if (!probe.key().equals("readinessProbe") && successes.is(it -> Regexes.matches(it, "[2-9]|[1-9]\\d+"))) {
            successes.expected("1 in this probe");
        }
    }

    private static void toleration(Field toleration) {
        // Lt and Gt are behind a feature gate.
        toleration.get("operator").oneOf(Set.of("Equal", "Exists", "Lt", "Gt"));
        toleration.get("effect").oneOf(Set.of("NoSchedule", "PreferNoSchedule", "NoExecute"));
        if (toleration.get("operator").is("Exists") && !isEmpty(toleration.get("value"))) {
            toleration.get("value").expected("empty beside the operator Exists");
        }
    }

    private static void name(Field item) {
        Field name = item.get("name");
        if (name.scalar().filter(it -> !DNS_LABEL.matcher(it).matches()).isPresent()) {
            name.expected("at most 63 lower-case letters, digits and inner dashes");
        }
    }

    private static void require(Field item, String key) {
        if (isEmpty(item.get(key))) {
            item.get(key)
                    .malformed(
                            "%s has no %s, so no pod can be created.".formatted(item.key(), key),
                            "Set %s.".formatted(key));
        }
    }

    private static boolean isEmpty(Field field) {
        return !field.present() || field.is("");
    }
}

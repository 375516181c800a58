package dev.quorate.model;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Mapping;
import dev.quorate.manifest.Node;
import dev.quorate.manifest.Scalar;
import dev.quorate.manifest.Sequence;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Compares parts of a pod's specification as the API server would store them: key order, the spelling of a quantity,
 * empty values and spelt-out defaults make no difference. The order of a list does, since it makes a new revision.
 */
public final class Meaning {
    /** By key, or by parent and key where the key alone is ambiguous. */
    private static final Map<String, String> DEFAULTS = Map.ofEntries(
            Map.entry("dnsPolicy", "ClusterFirst"),
            Map.entry("spec.restartPolicy", "Always"),
            Map.entry("schedulerName", "default-scheduler"),
            Map.entry("spec.terminationGracePeriodSeconds", "30"),
            Map.entry("enableServiceLinks", "true"),
            Map.entry("terminationMessagePath", "/dev/termination-log"),
            Map.entry("terminationMessagePolicy", "File"),
            Map.entry("protocol", "TCP"),
            Map.entry("scheme", "HTTP"),
            Map.entry("httpGet.path", "/"),
            Map.entry("initialDelaySeconds", "0"),
            Map.entry("timeoutSeconds", "1"),
            Map.entry("periodSeconds", "10"),
            Map.entry("successThreshold", "1"),
            Map.entry("failureThreshold", "3"),
            Map.entry("fieldRef.apiVersion", "v1"),
            Map.entry("divisor", "0"),
            Map.entry("defaultMode", "420"),
            Map.entry("expirationSeconds", "3600"),
            Map.entry("volumeMode", "Filesystem"),
            Map.entry("readOnly", "false"),
            Map.entry("hostNetwork", "false"),
            Map.entry("hostPID", "false"),
            Map.entry("hostIPC", "false"),
            Map.entry("hostPort", "0"),
            Map.entry("stdin", "false"),
            Map.entry("tty", "false"),
            Map.entry("podAntiAffinity", "Preferred"),
            Map.entry("tenancy", "SharedNode"),
            Map.entry("tls", "false"),
            Map.entry("tlsEnabled", "false"),
            Map.entry("disableExporter", "false"),
            Map.entry("monitor", "false"),
            Map.entry("triggerRollingRestart", "false"));

    /** Setting one of these restarts the pods. A manifest without it leaves the live one alone. */
    private static final Set<String> RESTART_REQUESTS = Set.of(
            "kubectl.kubernetes.io/restartedAt",
            "kubeblocks.io/restart",
            "crdb.io/restarttype",
            "triggerRollingRestart");

    private static final Set<String> HOLD_QUANTITIES = Set.of("requests", "limits", "overhead");
    private static final Set<String> QUANTITIES = Set.of("sizeLimit", "divisor");
    /** Their keys are the user's own, and an empty value there is still a value. */
    private static final Set<String> FREE_FORM = Set.of("labels", "annotations", "nodeSelector", "matchLabels");

    private Meaning() {}

    /** The innermost field of {@code after} that differs. */
    public static Optional<Field> difference(Field before, Field after) {
        return difference(before, after, "", keyOf(after));
    }

    private static Optional<Field> difference(Field before, Field after, String parent, String key) {
        Node old = before.node();
        Node now = after.node();
        if ((now == null || after.is("false")) && RESTART_REQUESTS.contains(key)) {
            return Optional.empty();
        }
        if (old == now) {
            return Optional.empty();
        }
        if (isOrAbsent(old, Mapping.class) && isOrAbsent(now, Mapping.class)) {
            return inMappings(before, after, key);
        }
        if (isOrAbsent(old, Sequence.class) && isOrAbsent(now, Sequence.class)) {
            return inLists(before.items(), after, key);
        }
        boolean same = isOrAbsent(old, Scalar.class)
                && isOrAbsent(now, Scalar.class)
                && value(before, parent, key).equals(value(after, parent, key));
        return same ? Optional.empty() : Optional.of(after);
    }

    private static Optional<Field> inMappings(Field before, Field after, String key) {
        Set<String> keys = new LinkedHashSet<>();
        after.entries().forEach(entry -> keys.add(entry.key()));
        before.entries().forEach(entry -> keys.add(entry.key()));
        for (String child : keys) {
            Optional<String> old = FREE_FORM.contains(key) ? Optional.empty() : derived(before, child);
            Optional<String> now = FREE_FORM.contains(key) ? Optional.empty() : derived(after, child);
            Optional<Field> changed = old.isEmpty() || now.isEmpty()
                    ? difference(before.get(child), after.get(child), key, child)
                    : Optional.of(after.get(child)).filter(field -> !old.equals(now));
            if (changed.isPresent()) {
                return changed;
            }
        }
        return Optional.empty();
    }

    private static Optional<Field> inLists(List<Field> old, Field after, String key) {
        List<Field> now = after.items();
        for (int i = 0; i < Math.min(old.size(), now.size()); i++) {
            Optional<Field> changed = difference(old.get(i), now.get(i), key, key);
            if (changed.isPresent()) {
                return changed;
            }
        }
        return old.size() == now.size()
                ? Optional.empty()
                : Optional.of(now.size() > old.size() ? now.get(old.size()) : after);
    }

    /** The value of a key whose default depends on its neighbours. */
    private static Optional<String> derived(Field mapping, String key) {
        return switch (key) {
            case "imagePullPolicy" ->
                mapping.get(key)
                        .scalar()
                        .or(() -> mapping.get("image")
                                .scalar()
                                .map(image -> Image.parse(image).floats() ? "Always" : "IfNotPresent"));
            case "serviceAccount", "serviceAccountName" ->
                mapping.get("serviceAccountName")
                        .or(mapping.get("serviceAccount"))
                        .scalar();
            default -> Optional.empty();
        };
    }

    private static Optional<String> value(Field field, String parent, String key) {
        Optional<String> text = field.scalar();
        if (FREE_FORM.contains(parent)) {
            return text;
        }
        if (HOLD_QUANTITIES.contains(parent) || QUANTITIES.contains(key)) {
            text = text.map(it -> Quantity.parse(it).map(Quantity::toString).orElse(it));
        }
        String standard = DEFAULTS.getOrDefault(parent + "." + key, DEFAULTS.getOrDefault(key, ""));
        return text.filter(it -> !it.isEmpty() && !it.equals(standard));
    }

    private static String keyOf(Field field) {
        return field.key().split("\\[", 2)[0];
    }

    private static boolean isOrAbsent(@Nullable Node node, Class<? extends Node> type) {
        return node == null || type.isInstance(node);
    }
}

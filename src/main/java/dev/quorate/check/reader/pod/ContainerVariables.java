package dev.quorate.check.reader.pod;

import dev.quorate.check.reader.shell.ShellVariables;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.reading.RelatedKind;
import dev.quorate.model.value.GroupKind;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A container's variables, as the kubelet would set them. */
final class ContainerVariables {
    private static final Pattern METADATA = Pattern.compile("metadata\\.(labels|annotations)\\['(.+)']");

    private ContainerVariables() {}

    static ShellVariables of(Field container, ConfigMaps configMaps) {
        ShellVariables variables = new ShellVariables();
        for (Field source : container.get("envFrom").items()) {
            String prefix = source.get("prefix").text().orElse("");
            if (source.get("secretRef").present()) {
                addSecret(variables, prefix, source.get("secretRef", "name").orEmpty(), configMaps.secrets());
            } else {
                configMaps
                        .referredToBy(source.get("configMapRef"))
                        .ifPresentOrElse(
                                found -> found.entries()
                                        .forEach(entry -> variables.set(prefix + entry.key(), entry.orEmpty())),
                                variables::markIncomplete);
            }
        }
        for (Field variable : container.get("env").items()) {
            String name = variable.name();
            Field from = variable.get("valueFrom");
            Optional<String> downward = downward(container, from.get("fieldRef", "fieldPath"), configMaps.context());
            if (downward.isPresent()) {
                variables.set(name, downward.get());
            } else if (from.get("secretKeyRef").present()) {
                Secrets secrets = configMaps.secrets();
                secrets.find(from.get("secretKeyRef", "name").orEmpty())
                        .flatMap(secret -> secrets.value(
                                secret, from.get("secretKeyRef", "key").orEmpty()))
                        .ifPresentOrElse(value -> variables.set(name, value), () -> variables.setUnknown(name));
            } else if (from.present()) {
                Field reference = from.get("configMapKeyRef");
                Optional<Field> value = configMaps
                        .referredToBy(reference)
                        .flatMap(data -> reference.get("key").scalar().map(data::get));
                if (value.flatMap(Field::scalar).isPresent()) {
                    variables.set(name, value.flatMap(Field::scalar).orElseThrow());
                } else if (value.isEmpty() || !ConfigMaps.isOptional(reference)) {
                    variables.setUnknown(name);
                }

            } else {
                Field value = variable.get("value");
                variables.set(
                        name,
                        variables.expandReferences(
                                value.text().or(value::scalar).orElse("")));
            }
        }
        return variables;
    }

    private static void addSecret(ShellVariables variables, String prefix, String name, Secrets secrets) {
        secrets.find(name)
                .filter(secret -> !secret.keys().isEmpty())
                .ifPresentOrElse(
                        secret -> secret.keys()
                                .forEach(key -> secrets.value(secret, key)
                                        .ifPresentOrElse(
                                                value -> variables.set(prefix + key, value),
                                                () -> variables.setUnknown(prefix + key))),
                        variables::markIncomplete);
    }

    /** A field of the pod that the manifest itself decides: its namespace, or a label or annotation of its template.
     * One that the change takes away is empty. One that was never there may be injected.
     */
    private static Optional<String> downward(Field container, Field fieldPath, @Nullable ObjectLookup lookup) {
        Manifest manifest = container.manifest();
        if (!fieldPath.present() || !RelatedKind.WORKLOADS.contains(GroupKind.of(manifest.id()))) {
            return Optional.empty();
        }
        if (fieldPath.is("metadata.namespace")) {
            return Optional.of(manifest.id().namespace()).filter(it -> manifest.namespaceKnown() && !it.isEmpty());
        }
        return fieldPath
                .scalar()
                .map(METADATA::matcher)
                .filter(Matcher::matches)
                .flatMap(path -> inTemplate(manifest, path)
                        .or(() -> Optional.ofNullable(lookup)
                                .filter(it -> !ResolvedContainer.PER_POD_LABELS.contains(path.group(2)))
                                .flatMap(it -> it.earlier(manifest.id(), manifest))
                                .flatMap(old -> inTemplate(old, path))
                                .map(lost -> "")));
    }

    private static Optional<String> inTemplate(Manifest workload, Matcher path) {
        return workload.read()
                .get("spec", "template", "metadata", path.group(1), path.group(2))
                .scalar();
    }
}

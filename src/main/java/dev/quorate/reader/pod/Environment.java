package dev.quorate.reader.pod;

import dev.quorate.manifest.Field;
import dev.quorate.reader.shell.Variables;
import java.util.Optional;

/** A container's variables, as the kubelet would set them. */
final class Environment {
    private Environment() {}

    static Variables of(Field container, ConfigMaps configMaps) {
        Variables variables = new Variables();
        for (Field source : container.get("envFrom").items()) {
            String prefix = source.get("prefix").text().orElse("");
            Optional<Field> data = configMaps.referredToBy(source.get("configMapRef"));
            data.ifPresentOrElse(
                    found -> found.entries()
                            .forEach(entry -> variables.set(
                                    prefix + entry.key(), entry.scalar().orElse(""))),
                    variables::markIncomplete);
        }
        for (Field variable : container.get("env").items()) {
            String name = variable.get("name").scalar().orElse("");
            Field from = variable.get("valueFrom");
            if (from.present()) {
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
}

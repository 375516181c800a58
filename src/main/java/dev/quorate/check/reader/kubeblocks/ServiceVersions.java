package dev.quorate.check.reader.kubeblocks;

import dev.quorate.manifest.Field;
import dev.quorate.model.pod.EngineRelease;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.value.Declared;
import dev.quorate.model.value.ImageReference;
import dev.quorate.model.value.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads what selects the engine's release, in a component and in each of its instance templates. */
record ServiceVersions(Component component, ComponentDefinition definition, DefinitionResolver.Resolved resolved) {

    EngineRelease of(Optional<Field> instance) {
        List<EngineRelease.Selector> selectors = new ArrayList<>();
        Field version = overridden(instance, "serviceVersion", component.get("serviceVersion"));
        version.text()
                .ifPresent(text ->
                        selectors.add(exactly("version", text.substring(text.startsWith("v") ? 1 : 0), version)));
        Field legacyVersion = component.cluster().get("clusterVersionRef");
        legacyVersion.text().ifPresent(text -> selectors.add(exactly("clusterVersion", text, legacyVersion)));
        Field legacyName = component.get("componentDefRef");
        legacyName.text().ifPresent(text -> selectors.add(exactly("old definition", text, legacyName)));
        Field name = overridden(instance, "compDef", component.definitionName());
        name.text()
                .map(DefinitionNameMatcher::literalPrefix)
                .ifPresent(prefix -> selectors.add(new EngineRelease.Selector("definition", prefix, true, name)));
        // A running Cluster stays on the definition it resolved, so a newer one in view counts only if it is asked for.
        resolved.name().filter(name::is).ifPresent(it -> selectors.add(exactly("resolved", it, name)));
        Optional<Declared<Version>> named =
                instance.flatMap(it -> ofImage(it.get("image"))).or(() -> named(version, legacyVersion));
        named.ifPresent(it -> selectors.add(exactly("release", it.value(), it.field())));
        Optional<Declared<Version>> presumed = resolved.version()
                .filter(it -> name.scalar().equals(component.definitionName().scalar()));
        presumed.ifPresent(it -> selectors.add(exactly("definition's release", it.value(), it.field())));
        return new EngineRelease(selectors, named, Optional.empty(), definition.flags(), presumed);
    }

    private static EngineRelease.Selector exactly(String name, Object value, Field field) {
        return new EngineRelease.Selector(name, value.toString(), false, field);
    }

    private Optional<Declared<Version>> ofImage(Field image) {
        return image.text()
                .flatMap(text -> definition.engine().versions().of(ImageReference.parse(text)))
                .map(it -> new Declared<>(it, image));
    }

    /** A ClusterVersion is that of the whole Cluster, so it is the engine's only if it is named after the engine. */
    private Optional<Declared<Version>> named(Field service, Field legacy) {
        EngineProfile engine = definition.engine();
        if (service.text().isPresent()) {
            return service.text().flatMap(engine.versions()::parse).map(it -> new Declared<>(it, service));
        }
        String name = legacy.text().orElse("");
        if (name.isEmpty()) {
            return Optional.empty();
        }
        return engine.serviceKinds().stream()
                .filter(kind -> name.startsWith(kind + "-"))
                .flatMap(kind -> engine.versions().parse(name.substring(kind.length() + 1)).stream())
                .findFirst()
                .map(it -> new Declared<>(it, legacy));
    }

    private static Field overridden(Optional<Field> instance, String key, Field inherited) {
        return instance.map(it -> it.get(key)).filter(Field::present).orElse(inherited);
    }
}

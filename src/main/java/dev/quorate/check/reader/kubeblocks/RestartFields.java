package dev.quorate.check.reader.kubeblocks;

import com.google.common.collect.Sets;
import dev.quorate.check.reader.pod.ConfigMaps;
import dev.quorate.manifest.Field;
import dev.quorate.model.api.ApiFields;
import dev.quorate.model.pod.PodRevision;
import dev.quorate.model.profile.EngineProfile.AddOn;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.value.Lazy;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Gathers the fields that reach one template's pods. The files in {@code policies/apis} say which of them restart pods;
 * this class adds the conditions under which KubeBlocks applies one in place after all.
 */
final class RestartFields {
    /** Each is gathered piece by piece, except resources, which are compared by amount. */
    private static final Set<String> APART =
            Set.of("componentSpecs", "shardings", "shardingSpecs", "instances", "configs", "scripts", "resources");

    private static final String DEFINITION = "definition ";
    private static final String INSTANCE = "instance ";

    private final Component component;
    private final ComponentDefinition definition;
    private final ObjectLookup lookup;
    private final String ofDefinition;
    private final Map<String, Field> settings = new LinkedHashMap<>();
    private final Set<String> inPlace = new HashSet<>();

    /** Another definition is another release, so only one of the same name is compared. */
    RestartFields(Component component, ComponentDefinition definition, String definitionName, ObjectLookup lookup) {
        this.component = component;
        this.definition = definition;
        this.lookup = lookup;
        this.ofDefinition = DEFINITION + definitionName + " ";
        settings.put(KubeBlocksApi.RESTART, component.get("annotations").get(KubeBlocksApi.RESTART));
        settings.put(KubeBlocksApi.HOST_NETWORK, PeerSettings.hostNetworkAnnotation(component));
        settings.put(
                KubeBlocksApi.COMPACT_MODE,
                component.manifest().read().get("metadata", "annotations", KubeBlocksApi.COMPACT_MODE));
        definition.spec().ifPresent(spec -> addAll(ofDefinition, spec));
        addFiles();
        addConditions();
    }

    /** Without an instance template, that of the component's own pods. */
    PodRevision of(Optional<Field> template) {
        Field instance = template.orElseGet(() -> component.get("instances").end());
        Field restart = instance.get("annotations", KubeBlocksApi.RESTART);
        return new PodRevision(new Lazy<>(() -> gather(instance, restart)), inPlace);
    }

    private Map<String, Field> gather(Field instance, Field restart) {
        Map<String, Field> all = new LinkedHashMap<>();
        keysOf(component.cluster().get("componentSpecs")).forEach(key -> all.put(key, component.inherited(key)));
        keysOf(component.cluster()).forEach(key -> all.computeIfAbsent(key, component.cluster()::get));
        all.putAll(settings);
        for (String key : keysOf(component.cluster().get("componentSpecs").follow(List.of(0, "instances")))) {
            if (!key.equals("schedulingPolicy")) {
                all.put(INSTANCE + key, instance.get(key));
            } else if (instance.get(key).present()) {
                all.put(key, instance.get(key));
            }
        }
        all.put(INSTANCE + KubeBlocksApi.RESTART, restart);
        return all;
    }

    private void addConditions() {
        boolean recreates = component.get("podUpdatePolicy").is("ReCreate")
                || definition
                        .field("podUpdatePolicy")
                        .filter(it -> it.is("ReCreate"))
                        .isPresent();
        for (String owner : List.of("", INSTANCE, ofDefinition)) {
            restartOnlyIf(recreates, owner + "labels", owner + "annotations");
        }
        restartOnlyIf(component.get("tls").is("true"), "issuer", ofDefinition + "tls");
        restartOnlyIf(PeerSettings.asksForHostNetwork(component), ofDefinition + "hostNetwork");
        restartOnlyIf(definition.field("hostNetwork").map(Field::present).orElse(true), KubeBlocksApi.HOST_NETWORK);
        Optional<Field> exporter = definition.field("exporter").map(it -> it.get("containerName"));
        restartOnlyIf(definition.isLegacy() || exporter.map(Field::present).orElse(true), "disableExporter");
    }

    /** Where nothing says which files restart members, any may. */
    private void addFiles() {
        Field overrides = component.get("configs");
        Field spec = definition.spec().orElse(null);
        if (spec == null) {
            List<String> known =
                    definition.addOn().map(AddOn::restartingConfigs).orElse(List.of());
            known.forEach(name -> addOverride(name, true, Optional.empty()));
            settings.put("configs", overrides);
            restartOnlyIf(
                    definition.addOn().isEmpty()
                            || overrides.items().stream()
                                    .anyMatch(it -> it.get("restart").is("true") && !known.contains(it.name())),
                    "configs");
            return;
        }
        for (String list : List.of("configs", "scripts")) {
            for (Field file : spec.get(list).items()) {
                String name = file.name();
                Field override = overrides.namedOrEnd(name);
                boolean restarts = file.get("restartOnFileChange").is("true")
                        || override.get("restart").is("true");
                String owner = ofDefinition + list + " " + name + " ";
                addAll(owner, file);
                restartOnlyIf(
                        restarts && !override.get("configMap").present(), owner + "template", owner + "namespace");
                addOverride(name, restarts, Optional.of(file));
            }
        }
    }

    private void addOverride(String name, boolean restarts, Optional<Field> file) {
        Field override = component.get("configs").namedOrEnd(name);
        settings.put("config " + name, override);
        restartOnlyIf(restarts, "config " + name);
        if (restarts) {
            content(override, file).ifPresent(data -> settings.put("content of " + name, data));
        }
    }

    private Optional<Field> content(Field override, Optional<Field> file) {
        Field own = override.get("configMap", "name");
        if (own.present()) {
            return dataOf(own, component.manifest().id().namespace());
        }
        return file.filter(it -> !it.get("externalManaged").is("true"))
                .flatMap(it ->
                        dataOf(it.get("template"), it.get("namespace").scalar().orElse("default")));
    }

    private Optional<Field> dataOf(Field name, String namespace) {
        return new ConfigMaps(lookup, name.manifest(), namespace).data(name);
    }

    private void restartOnlyIf(boolean condition, String... names) {
        if (!condition) {
            Collections.addAll(inPlace, names);
        }
    }

    private void addAll(String owner, Field parent) {
        keysOf(parent).forEach(key -> settings.put(owner + key, parent.get(key)));
    }

    /** Also those that are left out, since taking a field away restarts pods too. */
    private static Set<String> keysOf(Field parent) {
        return Sets.difference(ApiFields.of(parent.manifest()).orElseThrow().keysAt(parent.steps()), APART);
    }
}

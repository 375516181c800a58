package dev.quorate.reader.kubeblocks;

import dev.quorate.manifest.Edit;
import dev.quorate.manifest.Field;
import dev.quorate.model.DataDirectory;
import dev.quorate.model.Declared;
import dev.quorate.model.EngineProfile;
import dev.quorate.model.PodTemplate;
import dev.quorate.model.Release;
import dev.quorate.model.Resources;
import dev.quorate.model.Revision;
import dev.quorate.model.Version;
import dev.quorate.reader.kubeblocks.Definition.DataVolume;
import dev.quorate.reader.pod.Volumes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Builds the pod templates of a component from its definition, its own fields and each instance template. */
final class Templates {
    /** Labels, annotations and tolerations are missing here because KubeBlocks changes those in place. */
    private static final List<String> POD_SETTINGS = List.of(
            "classDefRef",
            "disableExporter",
            "env",
            "issuer",
            "monitor",
            "network",
            "serviceAccountName",
            "serviceRefs",
            "tls",
            "userResourceRefs",
            "volumeMounts",
            "volumes",
            "image");

    private static final List<String> INHERITED_SETTINGS = List.of("affinity", "runtimeClassName", "schedulingPolicy");

    private final Component component;
    private final Definition definition;
    private final Optional<String> resolvedName;
    private final boolean editable;

    Templates(Component component, Definition definition, Optional<String> resolvedName, boolean editable) {
        this.component = component;
        this.definition = definition;
        this.resolvedName = resolvedName;
        this.editable = editable;
    }

    /** One for each instance template, and then the component's own. */
    List<PodTemplate> all() {
        return Stream.concat(
                        Instances.templatesOf(component).stream().map(Optional::of), Stream.of(Optional.<Field>empty()))
                .map(this::template)
                .toList();
    }

    private PodTemplate template(Optional<Field> instance) {
        Resources own = Resources.read(component.get("resources"));
        Resources resources = instance.map(it -> own.overriddenBy(Resources.read(it.get("resources"))))
                .orElse(own);
        return new PodTemplate(
                release(instance),
                new PodTemplate.Compute(resources, List.of(), definition.reservations()),
                storage(instance),
                revision(instance));
    }

    private Release release(Optional<Field> instance) {
        List<Release.Selector> selectors = new ArrayList<>();
        Field version = overridden(instance, "serviceVersion", component.get("serviceVersion"));
        version.text()
                .ifPresent(text -> selectors.add(new Release.Selector(
                        "version", text.startsWith("v") ? text.substring(1) : text, false, version)));
        Field legacyVersion = component.cluster().get("clusterVersionRef");
        legacyVersion
                .text()
                .ifPresent(text -> selectors.add(new Release.Selector("clusterVersion", text, false, legacyVersion)));
        Field name = overridden(instance, "compDef", component.definitionName());
        name.text()
                .ifPresent(text ->
                        selectors.add(new Release.Selector("definition", Names.literalPrefix(text), true, name)));
        // A running Cluster stays on the definition it resolved, so a newer one in view counts only if it is asked for.
        resolvedName
                .filter(resolved -> name.is(resolved))
                .ifPresent(resolved -> selectors.add(new Release.Selector("resolved", resolved, false, name)));
        return new Release(selectors, version(version, legacyVersion), Optional.empty(), definition.flags());
    }

    /** A ClusterVersion is that of the whole Cluster, so it is the engine's only if it is named after the engine. */
    private Optional<Declared<Version>> version(Field service, Field legacy) {
        EngineProfile engine = definition.engine();
        if (service.text().isPresent()) {
            return service.text().flatMap(engine.versions()::parse).map(it -> new Declared<>(it, service));
        }
        String name = legacy.text().orElse("");
        return engine.serviceKinds().stream()
                .filter(kind -> name.startsWith(kind + "-"))
                .flatMap(kind -> engine.versions().parse(name.substring(kind.length() + 1)).stream())
                .findFirst()
                .map(it -> new Declared<>(it, legacy));
    }

    private Revision revision(Optional<Field> instance) {
        Map<String, Field> settings = new LinkedHashMap<>();
        settings.put(Api.RESTART, component.get("annotations").get(Api.RESTART));
        for (String key : POD_SETTINGS) {
            settings.put(key, component.get(key));
            instance.ifPresent(it -> settings.put("instance " + key, it.get(key)));
        }
        INHERITED_SETTINGS.forEach(key -> settings.put(key, overridden(instance, key, component.inherited(key))));
        for (Field config : component.get("configs").items()) {
            settings.put("config " + config.get("name").scalar().orElse(""), config.get("variables"));
        }
        definition.pod().ifPresent(pod -> settings.put("runtime of " + resolvedName.orElse(""), pod));
        return new Revision(settings);
    }

    private static Field overridden(Optional<Field> instance, String key, Field inherited) {
        return instance.map(it -> it.get(key)).filter(Field::present).orElse(inherited);
    }

    private PodTemplate.Storage storage(Optional<Field> instance) {
        Map<String, Field> claims = byName(instance, "volumeClaimTemplates");
        Map<String, Field> volumes = byName(instance, "volumes");
        definition
                .pod()
                .ifPresent(pod -> pod.get("volumes").items().forEach(it -> volumes.putIfAbsent(nameOf(it), it)));
        List<DataDirectory> directories = definition.volumes().isEmpty()
                ? List.of(undefined(claims))
                : definition.volumes().stream()
                        .map(it -> directory(it, claims, volumes))
                        .toList();
        return new PodTemplate.Storage(
                directories,
                claims.entrySet().stream()
                        .map(claim -> Volumes.claim(claim.getKey(), claim.getValue()))
                        .toList(),
                editable ? persist(claims, volumes) : List.of());
    }

    private DataDirectory directory(DataVolume volume, Map<String, Field> claims, Map<String, Field> volumes) {
        for (String name : volume.names()) {
            Field claim = claims.get(name);
            if (claim != null) {
                return new DataDirectory(volume.role(), new DataDirectory.Persistent(name, Set.of()), claim);
            }
        }
        for (String name : volume.names()) {
            Field other = volumes.get(name);
            if (other != null) {
                return new DataDirectory(volume.role(), Volumes.backing(other, volume.what(), Set.of()), other);
            }
        }
        String reason = volume.names().isEmpty()
                ? volume.what() + " is on no volume"
                : "no claim is named %s, so %s is on an emptyDir"
                        .formatted(volume.names().get(0), volume.what());
        return new DataDirectory(
                volume.role(), new DataDirectory.Ephemeral(reason), component.get("volumeClaimTemplates"));
    }

    /** Without the definition, all that can be said is whether there is any claim at all. */
    private DataDirectory undefined(Map<String, Field> claims) {
        Field list = component.get("volumeClaimTemplates");
        if (claims.isEmpty() && !component.get("volumes").present()) {
            return new DataDirectory("data", new DataDirectory.Ephemeral("it has no volume claim"), list);
        }
        return new DataDirectory(
                "data",
                claims.containsKey("data")
                        ? new DataDirectory.Persistent("data", Set.of())
                        : new DataDirectory.Unknown("which volume holds it is not in view"),
                list);
    }

    /** A lone claim that nothing mounts was probably meant for the data, so it is renamed. */
    private List<Edit> persist(Map<String, Field> claims, Map<String, Field> volumes) {
        List<DataVolume> lacking = definition.volumes().stream()
                .filter(volume -> volume.names().stream().noneMatch(claims::containsKey))
                .toList();
        if (lacking.stream()
                .anyMatch(it ->
                        it.names().isEmpty() || volumes.containsKey(it.names().get(0)))) {
            return List.of();
        }
        List<Field> unused = claims.values().stream()
                .filter(claim ->
                        definition.volumes().stream().noneMatch(it -> it.names().contains(nameOf(claim))))
                .toList();
        if (lacking.size() == 1 && unused.size() == 1) {
            return List.of(new Edit.Set(
                    unused.get(0).get("name"), lacking.get(0).names().get(0)));
        }
        return lacking.stream()
                .<Edit>map(volume -> new Edit.Append(
                        component.get("volumeClaimTemplates"),
                        Volumes.inOrder("name", volume.names().get(0), "spec", Volumes.suggestedClaim())))
                .toList();
    }

    /** An instance template's entries replace the component's of the same name. */
    private Map<String, Field> byName(Optional<Field> instance, String key) {
        Map<String, Field> entries = new LinkedHashMap<>();
        component.get(key).items().forEach(entry -> entries.put(nameOf(entry), entry));
        instance.ifPresent(it -> it.get(key).items().forEach(entry -> entries.put(nameOf(entry), entry)));
        return entries;
    }

    private static String nameOf(Field entry) {
        return entry.get("name").scalar().orElse("");
    }
}

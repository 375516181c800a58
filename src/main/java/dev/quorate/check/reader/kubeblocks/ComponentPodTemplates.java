package dev.quorate.check.reader.kubeblocks;

import com.google.common.collect.Iterables;
import dev.quorate.check.reader.kubeblocks.ComponentDefinition.DataVolume;
import dev.quorate.check.reader.pod.Volumes;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.edit.Edit;
import dev.quorate.model.pod.ContainerResources;
import dev.quorate.model.pod.DataDirectory;
import dev.quorate.model.pod.PodTemplate;
import dev.quorate.model.pod.VolumeClaim;
import dev.quorate.model.reading.ObjectLookup;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Builds the pod templates of a component from its definition, its own fields and each instance template. */
final class ComponentPodTemplates {
    private static final String PREFIX_ANNOTATION = "apps.kubeblocks.io/pvc-name-prefix";

    private final Component component;
    private final ComponentDefinition definition;
    private final ServiceVersions releases;
    private final RestartFields restarts;
    private final boolean editable;

    ComponentPodTemplates(
            Component component, DefinitionResolver.Resolved resolved, ObjectLookup lookup, boolean editable) {
        this.component = component;
        this.definition = resolved.definition().orElseThrow();
        this.releases = new ServiceVersions(component, definition, resolved);
        this.restarts = new RestartFields(component, definition, resolved.name().orElse(""), lookup);
        this.editable = editable;
    }

    /** What the names of the component's claims start with, where that is not their template's name. */
    static Stream<String> claimPrefixes(Component component) {
        return Stream.concat(
                component.get("volumeClaimTemplates").items().stream().flatMap(it -> prefixOf(it, true).stream()),
                InstanceNames.templatesOf(component).stream()
                        .flatMap(instance -> instance.get("volumeClaimTemplates").items().stream())
                        .flatMap(it -> prefixOf(it, false).stream()));
    }

    /** KubeBlocks turns the field into the annotation, but not in an instance template. */
    private static Optional<String> prefixOf(Field claim, boolean ofComponent) {
        return claim.get("persistentVolumeClaimName")
                .text()
                .filter(it -> ofComponent)
                .or(() -> claim.get("annotations", PREFIX_ANNOTATION).text());
    }

    /** One for each instance template, and then the component's own. */
    List<PodTemplate> all() {
        List<PodTemplate> templates = new ArrayList<>();
        for (Field instance : InstanceNames.templatesOf(component)) {
            templates.add(template(Optional.of(instance)));
        }
        templates.add(template(Optional.empty()));
        return List.copyOf(templates);
    }

    private PodTemplate template(Optional<Field> instance) {
        ContainerResources own = ContainerResources.read(component.get("resources"));
        ContainerResources resources = instance.map(
                        it -> own.overriddenBy(ContainerResources.read(it.get("resources"))))
                .orElse(own);
        return new PodTemplate(
                releases.of(instance),
                new PodTemplate.Compute(resources, List.of(), definition.reservations()),
                storage(instance),
                restarts.of(instance));
    }

    private PodTemplate.Storage storage(Optional<Field> instance) {
        Map<String, Field> claims = byName(instance, "volumeClaimTemplates");
        Map<String, Field> volumes = byName(instance, "volumes");
        definition.pod().ifPresent(pod -> pod.get("volumes").items().forEach(it -> volumes.putIfAbsent(it.name(), it)));
        List<DataDirectory> directories = definition.volumes().isEmpty()
                ? List.of(undefined(claims, instance))
                : definition.volumes().stream()
                        .map(it -> directory(it, claims, volumes, instance))
                        .toList();
        return new PodTemplate.Storage(
                directories,
                claims.values().stream().map(it -> claim(it, instance)).toList(),
                editable && !Iterables.all(directories, it -> it.backing() instanceof DataDirectory.Persistent)
                        ? persist(claims, volumes)
                        : List.of());
    }

    /** A prefix that spells out the usual name renames nothing. */
    private VolumeClaim claim(Field template, Optional<Field> instance) {
        String name = template.name();
        VolumeClaim usual = Volumes.claim(name, template);
        boolean ofComponent = instance.flatMap(
                        it -> it.get("volumeClaimTemplates").named(name))
                .isEmpty();
        return prefixOf(template, ofComponent)
                .map(prefix -> prefix + "-")
                .filter(prefix -> !prefix.equals(name + "-" + component.podPrefix()))
                .map(prefix -> new VolumeClaim(
                        prefix + "*",
                        usual.size(),
                        usual.storageClass(),
                        Optional.of(new VolumeClaim.Renaming(component.podPrefix(), prefix))))
                .orElse(usual);
    }

    private DataDirectory.Backing on(Field claim, Optional<Field> instance, Set<String> places) {
        return new DataDirectory.Persistent(claim(claim, instance).name(), places);
    }

    private DataDirectory directory(
            DataVolume volume, Map<String, Field> claims, Map<String, Field> volumes, Optional<Field> instance) {
        for (String name : volume.names()) {
            Field claim = claims.get(name);
            if (claim != null) {
                return new DataDirectory(volume.role(), on(claim, instance, volume.places()), claim);
            }
        }
        for (String name : volume.names()) {
            Field other = volumes.get(name);
            if (other != null) {
                return new DataDirectory(volume.role(), Volumes.backing(other, volume.what(), volume.places()), other);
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
    private DataDirectory undefined(Map<String, Field> claims, Optional<Field> instance) {
        Field list = component.get("volumeClaimTemplates");
        if (claims.isEmpty() && !component.get("volumes").present()) {
            return new DataDirectory("data", new DataDirectory.Ephemeral("it has no volume claim"), list);
        }
        Field data = claims.get("data");
        DataDirectory.Backing backing = data != null
                ? on(data, instance, Set.of())
                : new DataDirectory.Unknown("which volume holds it is not known");
        return new DataDirectory("data", backing, list);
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
                        definition.volumes().stream().noneMatch(it -> it.names().contains(claim.name())))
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
        for (Field entry : component.get(key).items()) {
            entries.put(entry.name(), entry);
        }
        for (Field entry :
                instance.isEmpty() ? List.<Field>of() : instance.get().get(key).items()) {
            entries.put(entry.name(), entry);
        }
        return entries;
    }
}

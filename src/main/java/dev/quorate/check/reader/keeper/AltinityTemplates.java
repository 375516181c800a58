package dev.quorate.check.reader.keeper;

import dev.quorate.check.reader.custom.PodFields;
import dev.quorate.check.reader.pod.ContainerMounts;
import dev.quorate.check.reader.pod.EngineContainer;
import dev.quorate.check.reader.pod.EngineContainerFinder;
import dev.quorate.check.reader.pod.PodSpreading;
import dev.quorate.check.reader.pod.VolumeMount;
import dev.quorate.check.reader.pod.Volumes;
import dev.quorate.check.reader.probe.ProbeChecks;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.edit.Edit;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.model.ensemble.WorkloadWeakness;
import dev.quorate.model.pod.DataDirectory;
import dev.quorate.model.pod.EngineRelease;
import dev.quorate.model.pod.PodRevision;
import dev.quorate.model.pod.PodTemplate;
import dev.quorate.model.pod.VolumeClaim;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.value.EngineFlag;
import dev.quorate.model.value.ImageReference;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Follows the names by which a host chooses a pod template and a claim. */
final class AltinityTemplates {
    private static final String DATA = "/var/lib/clickhouse-keeper";
    private static final String CONTAINER = "clickhouse-keeper";
    private static final Pattern ELEMENT =
            Pattern.compile("<((?:log_|snapshot_|state_)?storage_(?:path|disk)|force_recovery)>\\s*+([^<\\s]++)");

    private final Field spec;
    private final EngineProfile engine;
    private final Map<List<String>, Integer> indexes = new HashMap<>();
    private final List<PodTemplate> templates = new ArrayList<>();
    private final Map<WorkloadWeakness, Field> weaknesses = new EnumMap<>(WorkloadWeakness.class);

    AltinityTemplates(Field spec, EngineProfile engine) {
        this.spec = spec;
        this.engine = engine;
    }

    List<PodTemplate> all() {
        return templates;
    }

    /** The first place that shows each, among all templates. */
    Map<WorkloadWeakness, Field> weaknesses() {
        return weaknesses;
    }

    private void note(WorkloadWeakness weakness, Supplier<Optional<Field>> where) {
        weaknesses.computeIfAbsent(weakness, key -> where.get().orElse(null));
    }

    /** Hosts that the layout does not list are alike within their cluster. */
    int indexFor(AltinityHost host) {
        return indexes.computeIfAbsent(
                Stream.of(host.cluster(), host.replica(), host.entry())
                        .filter(Field::present)
                        .map(Field::path)
                        .toList(),
                key -> {
                    templates.add(template(host));
                    return templates.size() - 1;
                });
    }

    private PodTemplate template(AltinityHost host) {
        Field podName = host.choice("podTemplate");
        Field template = host.podTemplate();
        if (podName.text().isPresent() && !template.present()) {
            podName.malformed(
                    "No pod template is called %s, so the operator would use its own.".formatted(podName.quotation()),
                    "Name one of templates.podTemplates.");
        }
        Field pod = template.get("spec");
        Field container = pod.get("containers")
                .named(CONTAINER)
                .orElseGet(() -> pod.get("containers").item(0));
        boolean placed =
                template.get("zone").or(template.get("podDistribution")).present();
        note(WorkloadWeakness.UNSPREAD, () -> PodSpreading.missingIn(pod).filter(it -> !placed));
        Field image = container.get("image");
        EngineContainer server = EngineContainerFinder.of(pod, container, engine);
        note(WorkloadWeakness.LIVENESS_NEEDS_QUORUM, () -> new ProbeChecks(server).needingQuorum("livenessProbe"));
        List<EngineFlag> flags = new ArrayList<>(server.flags());
        for (Field level : host.levels()) {
            for (Field file : level.get("files").entries()) {
                ELEMENT.matcher(file.orEmpty())
                        .results()
                        .forEach(it -> flags.add(new EngineFlag(it.group(1), it.group(2), file)));
            }
            flags.addAll(PodFields.flags(level.get("settings")));
        }
        PodTemplate.Storage storage =
                storage(pod, container, host.choice("dataVolumeClaimTemplate", "volumeClaimTemplate"), flags);
        // The policy of a claim that holds data may let the operator delete it.
        note(
                WorkloadWeakness.DELETION_ERASES_DATA,
                () -> storage.claims().stream()
                        .filter(claim -> storage.directories().stream().anyMatch(it -> it.isOn(claim)))
                        .map(claim -> management(claimTemplate(claim), "reclaimPolicy"))
                        .filter(policy -> !policy.is("Retain"))
                        .findFirst());
        return new PodTemplate(
                EngineRelease.of(ImageReference.parse(image.text().orElse(CONTAINER)), image, engine, flags),
                PodFields.compute(pod, container, List.of()),
                storage,
                revision(host, storage));
    }

    /** Only what this host is made from. A template that it does not use may change freely. */
    private PodRevision revision(AltinityHost host, PodTemplate.Storage storage) {
        Map<String, Field> parts = new LinkedHashMap<>();
        parts.put("pod", host.podTemplate());
        parts.put("log claim", host.choice("logVolumeClaimTemplate"));
        List.of("secure", "insecure")
                .forEach(key -> parts.put(key, host.cluster().get(key)));
        parts.putAll(new TreeMap<>(host.clientPorts()));
        List<Field> levels = host.levels();
        for (int depth = 0; depth < levels.size(); depth++) {
            parts.put("settings " + depth, levels.get(depth).get("settings"));
            parts.put("files " + depth, levels.get(depth).get("files"));
        }
        for (VolumeClaim claim : storage.claims()) {
            Field declared = claimTemplate(claim);
            Field provisioner = management(declared, "provisioner");
            parts.put("provisioner of " + claim.name(), provisioner);
            // A claim template cannot be edited, so the operator makes the StatefulSet again.
            if (!provisioner.is("Operator")) {
                parts.put("claim " + claim.name(), declared.get("spec"));
            }
        }
        return new PodRevision(parts);
    }

    private Field claimTemplate(VolumeClaim claim) {
        return spec.get("templates", "volumeClaimTemplates").namedOrEnd(claim.name());
    }

    private Field management(Field claim, String key) {
        return claim.get(key).text().isPresent() ? claim.get(key) : spec.get("defaults", "storageManagement", key);
    }

    private PodTemplate.Storage storage(Field pod, Field container, Field claimName, List<EngineFlag> settings) {
        Map<String, Field> claims = new LinkedHashMap<>();
        spec.get("templates", "volumeClaimTemplates").items().forEach(claim -> claims.put(claim.name(), claim));
        List<VolumeMount> mounts = new ArrayList<>(VolumeMount.readAll(container));
        // The operator adds its mount only where the template has none.
        claimName
                .text()
                .filter(name -> mounts.stream()
                        .noneMatch(it -> it.path().equals(DATA) || it.volume().equals(name)))
                .ifPresent(name -> mounts.add(new VolumeMount(name, DATA, "", claimName)));
        ContainerMounts mounted = new ContainerMounts(
                container.present() ? container : claimName,
                mounts,
                pod.get("volumes"),
                claims,
                engine.volumesOf(
                        ImageReference.parse(container.get("image").text().orElse(CONTAINER))));
        List<DataDirectory> directories = KeeperDirectories.of(
                settings,
                DATA,
                "/coordination/logs",
                (role, setting, defaultValue) -> mounted.follow(
                        role,
                        PosixPaths.normalise(setting.map(EngineFlag::value).orElse(defaultValue))));
        return new PodTemplate.Storage(
                directories,
                claims.entrySet().stream()
                        .filter(claim ->
                                mounts.stream().anyMatch(it -> it.volume().equals(claim.getKey())))
                        .map(claim -> Volumes.claim(claim.getKey(), claim.getValue()))
                        .toList(),
                claims.size() == 1
                                && mounts.isEmpty()
                                && settings.stream().noneMatch(it -> it.name().endsWith("storage_path"))
                        ? List.of(new Edit.Set(
                                claimName, claims.keySet().iterator().next()))
                        : List.of());
    }
}

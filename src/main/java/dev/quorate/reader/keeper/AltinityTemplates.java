package dev.quorate.reader.keeper;

import dev.quorate.manifest.Edit;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.SlashPaths;
import dev.quorate.model.DataDirectory;
import dev.quorate.model.EngineProfile;
import dev.quorate.model.Flag;
import dev.quorate.model.Image;
import dev.quorate.model.PodTemplate;
import dev.quorate.model.Release;
import dev.quorate.reader.custom.Fields;
import dev.quorate.reader.pod.Mount;
import dev.quorate.reader.pod.Mounted;
import dev.quorate.reader.pod.Server;
import dev.quorate.reader.pod.Servers;
import dev.quorate.reader.pod.Spreading;
import dev.quorate.reader.pod.Volumes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Follows the names by which a replica, its cluster or the defaults choose a pod template and a claim. */
final class AltinityTemplates {
    private static final String DATA = "/var/lib/clickhouse-keeper";
    private static final String CONTAINER = "clickhouse-keeper";
    private static final Pattern ELEMENT =
            Pattern.compile("<(log_storage_path|snapshot_storage_path|force_recovery)>\\s*+([^<\\s]++)");

    private final Field spec;
    private final EngineProfile engine;
    private final Map<List<String>, Integer> indexes = new HashMap<>();
    private final List<PodTemplate> templates = new ArrayList<>();
    private Optional<Field> unspread = Optional.empty();
    private Optional<Field> livenessNeedingQuorum = Optional.empty();

    AltinityTemplates(Field spec, EngineProfile engine) {
        this.spec = spec;
        this.engine = engine;
    }

    List<PodTemplate> all() {
        return templates;
    }

    Optional<Field> unspread() {
        return unspread;
    }

    Optional<Field> livenessNeedingQuorum() {
        return livenessNeedingQuorum;
    }

    int indexFor(Field cluster, Field replica) {
        List<Field> levels = List.of(spec.get("defaults"), cluster, replica);
        Field pod = choice(levels, "podTemplate");
        Field claim = choice(levels, "dataVolumeClaimTemplate", "volumeClaimTemplate");
        List<Field> settings =
                List.of(spec.get("configuration", "settings"), cluster.get("settings"), replica.get("settings"));
        return indexes.computeIfAbsent(
                List.of(
                        pod.path(),
                        claim.path(),
                        cluster.path(),
                        settings.get(2).present() ? replica.path() : ""),
                key -> {
                    templates.add(template(pod, claim, settings));
                    return templates.size() - 1;
                });
    }

    /** The innermost level wins, and there the first key. */
    private static Field choice(List<Field> levels, String... keys) {
        Field chosen = levels.get(0).get("templates", keys[0]);
        for (Field level : levels) {
            chosen = Stream.of(keys)
                    .map(key -> level.get("templates", key))
                    .filter(Field::present)
                    .findFirst()
                    .orElse(chosen);
        }
        return chosen;
    }

    private PodTemplate template(Field podName, Field claimName, List<Field> settings) {
        Field declared = spec.get("templates", "podTemplates");
        Optional<Field> found = podName.text().flatMap(declared::named);
        if (podName.text().isPresent() && found.isEmpty()) {
            podName.malformed(
                    "No pod template is called %s, so the operator would use its own.".formatted(podName.quotation()),
                    "Name one of templates.podTemplates.");
        }
        Field template = found.orElse(Fields.beyond(declared));
        Field pod = template.get("spec");
        Field container = pod.get("containers")
                .named(CONTAINER)
                .or(() -> pod.get("containers").items().stream().findFirst())
                .orElse(Fields.container(pod, CONTAINER));
        boolean placed =
                template.get("zone").or(template.get("podDistribution")).present();
        unspread = unspread.or(() -> Spreading.missingIn(pod).filter(it -> !placed));
        Field image = container.get("image");
        Server server = Servers.of(pod, container, engine);
        livenessNeedingQuorum = livenessNeedingQuorum.or(() -> server.needingQuorum("livenessProbe"));
        List<Flag> flags = new ArrayList<>(server.flags());
        for (Field file : spec.get("configuration", "files").entries()) {
            ELEMENT.matcher(file.scalar().orElse(""))
                    .results()
                    .forEach(it -> flags.add(new Flag(it.group(1), it.group(2), file)));
        }
        settings.forEach(level -> flags.addAll(Fields.flags(level)));
        return new PodTemplate(
                Release.of(Image.parse(image.text().orElse(CONTAINER)), image, engine, flags),
                Fields.compute(pod, container, List.of()),
                storage(pod, container, claimName, flags),
                Fields.revision(template, "metadata", "spec", "zone", "podDistribution"));
    }

    private PodTemplate.Storage storage(Field pod, Field container, Field claimName, List<Flag> settings) {
        Map<String, Field> claims = new LinkedHashMap<>();
        spec.get("templates", "volumeClaimTemplates")
                .items()
                .forEach(claim -> claims.put(claim.get("name").scalar().orElse(""), claim));
        List<Mount> mounts = new ArrayList<>(Mount.readAll(container));
        // The operator adds its mount only where the template has none.
        claimName
                .text()
                .filter(name -> mounts.stream()
                        .noneMatch(it -> it.path().equals(DATA) || it.volume().equals(name)))
                .ifPresent(name -> mounts.add(new Mount(name, DATA, "", claimName)));
        Mounted mounted = new Mounted(container.present() ? container : claimName, mounts, pod.get("volumes"), claims);
        List<DataDirectory> directories = List.of(
                mounted.follow("log", path(settings, "log_storage_path", "/coordination/logs")),
                mounted.follow("snapshots", path(settings, "snapshot_storage_path", "/coordination/snapshots")));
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

    private static String path(List<Flag> settings, String name, String standard) {
        return settings.stream()
                .filter(it -> it.name().equals(name))
                .map(it -> SlashPaths.normalise(it.value()))
                .reduce((outer, inner) -> inner)
                .orElse(DATA + standard);
    }
}

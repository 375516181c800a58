package dev.quorate.check.reader.statefulset;

import dev.quorate.check.reader.pod.ContainerMounts;
import dev.quorate.check.reader.pod.DataPath;
import dev.quorate.check.reader.pod.EngineContainer;
import dev.quorate.check.reader.pod.ResolvedContainer;
import dev.quorate.check.reader.pod.VolumeMount;
import dev.quorate.check.reader.pod.Volumes;
import dev.quorate.check.reader.shell.ShellVariables;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.edit.Edit;
import dev.quorate.model.pod.DataDirectory;
import dev.quorate.model.pod.DataDirectory.Ephemeral;
import dev.quorate.model.pod.DataDirectory.Persistent;
import dev.quorate.model.pod.DataDirectory.Unknown;
import dev.quorate.model.pod.Member;
import dev.quorate.model.pod.PodTemplate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Follows a server's directories through its mounts to the StatefulSet's volumes and claims. */
final class StatefulSetStorage {
    private static final Map<String, String> SAME_IN_EVERY_POD =
            Map.of("metadata.namespace", "namespace", "spec.serviceAccountName", "account");

    private final Field spec;
    private final EngineContainer server;
    private final List<VolumeMount> mounts;
    private final Field volumes;
    private final ContainerMounts mounted;
    private final Map<String, Field> claims = new LinkedHashMap<>();

    StatefulSetStorage(Field spec, EngineContainer server) {
        this.spec = spec;
        this.server = server;
        this.mounts = server.container().mounts();
        this.volumes = spec.get("template", "spec", "volumes");
        for (Field claim : spec.get("volumeClaimTemplates").items()) {
            claims.put(claim.get("metadata", "name").orEmpty(), claim);
        }
        ResolvedContainer container = server.container();
        this.mounted = new ContainerMounts(
                container.field(), mounts, volumes, claims, server.engine().volumesOf(container.image()));
    }

    /** The volume on which every pod uses the same directory: one that is no claim template, at a path that holds no pod's name. */
    Optional<Field> shared(PodTemplate.Storage storage) {
        return storage.directories().stream()
                .filter(it -> it.backing() instanceof Persistent persistent
                        && !claims.containsKey(persistent.volume())
                        && !persistent.places().isEmpty()
                        && persistent.places().stream()
                                .map(place -> server.container().withPodFields(place, SAME_IN_EVERY_POD))
                                .allMatch(place -> ShellVariables.isKnown(place) && !place.contains("<")))
                .map(DataDirectory::field)
                .findFirst();
    }

    /** The field that keeps the server from writing to one of its directories, wherever that may be. */
    Optional<Field> readOnly() {
        for (DataPath path : server.dataPaths()) {
            List<Optional<Field>> locks = path.candidates().stream()
                    .filter(it -> path.doubt().isEmpty() && mounted.hiding(it).isEmpty())
                    .flatMap(it -> VolumeMount.holding(it, mounts).stream())
                    .map(mount -> mount.readOnlyBy(volumes))
                    .toList();
            if (!locks.isEmpty() && locks.stream().allMatch(Optional::isPresent)) {
                return locks.get(0);
            }
        }
        return Optional.empty();
    }

    Optional<Field> erased() {
        return server.dataPaths().stream()
                .filter(path -> path.doubt().isEmpty())
                .flatMap(path -> path.candidates().stream().limit(1))
                .flatMap(path -> ErasingCommands.of(spec.get("template", "spec"), server.container(), path).stream())
                .findFirst();
    }

    Set<String> claimNames() {
        return claims.keySet();
    }

    PodTemplate.Storage storage() {
        List<DataDirectory> directories = new ArrayList<>();
        List<DataPath> ephemeral = new ArrayList<>();
        boolean keepsNone = server.engine().data().keepsNone()
                || server.engine()
                        .data()
                        .inMemoryWith()
                        .filter(server::hasSetting)
                        .isPresent()
                || server.role().equals(Optional.of(Member.Role.ARBITER));
        List<DataPath> paths = keepsNone ? List.of() : server.dataPaths();
        if (paths.isEmpty() && !keepsNone) {
            paths = List.of(new DataPath("data", List.of("$DATA"), false, Optional.empty()));
        }
        for (DataPath path : paths) {
            DataDirectory directory = follow(path);
            directories.add(directory);
            if (directory.backing() instanceof Ephemeral) {
                ephemeral.add(path);
            }
        }
        return new PodTemplate.Storage(
                directories,
                claims.entrySet().stream()
                        .map(claim -> Volumes.claim(claim.getKey(), claim.getValue()))
                        .toList(),
                ephemeral.isEmpty() ? List.of() : persist(ephemeral));
    }

    private DataDirectory follow(DataPath path) {
        Field container = server.container().field();

        if (path.candidates().isEmpty()) {
            return new DataDirectory(path.role(), new Ephemeral("the store is in memory"), container);
        }
        List<DataDirectory> candidates = path.candidates().stream()
                .map(candidate -> mounted.follow(path.role(), candidate))
                .toList();
        for (DataDirectory candidate : candidates) {
            if (candidate.backing() instanceof Persistent persistent) {
                Set<String> places = new HashSet<>();
                candidates.stream()
                        .filter(other -> path.doubt().isEmpty() && other.backing() instanceof Persistent)
                        .forEach(other -> places.addAll(((Persistent) other.backing()).places()));
                return new DataDirectory(path.role(), new Persistent(persistent.volume(), places), candidate.field());
            }
        }
        DataDirectory likeliest = candidates.stream()
                .filter(candidate -> candidate.field() != container)
                .findFirst()
                .orElse(candidates.get(0));
        Optional<String> doubt = path.candidates().stream()
                .filter(candidate -> !ShellVariables.isKnown(candidate))
                .map(candidate -> "its path is not known")
                .findFirst()
                .or(path::doubt);
        if (doubt.isEmpty()) {
            return likeliest;
        }
        // Wherever the directory is, it cannot be on a volume that the container does not have.
        return mounted.keepsNothing()
                ? new DataDirectory(
                        path.role(), new Ephemeral("the container mounts no persistent volume"), likeliest.field())
                : new DataDirectory(path.role(), new Unknown(doubt.get()), container);
    }

    /** Uses the claims that nothing mounts before it adds any. */
    private List<Edit> persist(List<DataPath> ephemeral) {
        List<Edit> edits = new ArrayList<>();
        Set<String> taken = new HashSet<>(claims.keySet());
        volumes.items().forEach(volume -> volume.get("name").scalar().ifPresent(taken::add));
        List<String> spare = new ArrayList<>(claims.keySet());
        spec.get("template", "spec", "containers").items().stream()
                .flatMap(container -> VolumeMount.readAll(container).stream())
                .forEach(mount -> spare.remove(mount.volume()));
        Set<String> done = new HashSet<>();
        for (DataPath data : ephemeral) {
            String path = data.candidates().isEmpty() ? "$" : data.candidates().get(0);
            if (!ShellVariables.isKnown(path)
                    || path.contains("<")
                    || data.doubt().isPresent()) {
                return List.of();
            }
            Optional<VolumeMount> mount = VolumeMount.holding(path, mounts);
            Optional<String> hidden = mounted.hiding(path);
            if (hidden.isPresent()) {
                VolumeMount above = mount.orElseThrow();
                if (!claims.containsKey(above.volume())) {
                    return List.of();
                }
                if (done.add(hidden.get())) {
                    Map<String, Object> below = Volumes.inOrder("name", above.volume(), "mountPath", hidden.get());
                    below.put("subPath", above.inVolume(hidden.get()).substring(1));
                    edits.add(new Edit.Append(server.container().field().get("volumeMounts"), below));
                }
                continue;
            }
            if (!done.add(mount.map(VolumeMount::volume).orElse(path))) {
                continue;
            }
            Optional<Field> volume = mount.flatMap(it -> volumes.named(it.volume()));
            if (volume.isPresent()) {
                edits.add(new Edit.Remove(volume.get()));
                edits.add(newClaim(mount.orElseThrow().volume()));
                continue;
            }
            String name = spare.isEmpty()
                    ? mount.map(VolumeMount::volume).orElseGet(() -> freeName(data, taken))
                    : spare.remove(0);
            if (!claims.containsKey(name)) {
                edits.add(newClaim(name));
            }
            edits.add(mount.<Edit>map(it -> new Edit.Set(it.field().get("name"), name))
                    .orElseGet(() -> new Edit.Append(
                            server.container().field().get("volumeMounts"),
                            Volumes.inOrder("name", name, "mountPath", path))));
        }
        return edits;
    }

    private Edit newClaim(String name) {
        return new Edit.Append(
                spec.get("volumeClaimTemplates"),
                Volumes.inOrder("metadata", Map.of("name", name), "spec", Volumes.suggestedClaim()));
    }

    private static String freeName(DataPath data, Set<String> taken) {
        String base = data.role().replace(' ', '-');
        String name = base;
        for (int number = 2; !taken.add(name); number++) {
            name = base + "-" + number;
        }
        return name;
    }
}

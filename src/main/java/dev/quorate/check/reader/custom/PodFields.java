package dev.quorate.check.reader.custom;

import dev.quorate.check.reader.pod.ResolvedContainer;
import dev.quorate.manifest.Field;
import dev.quorate.model.pod.ContainerResources;
import dev.quorate.model.pod.EngineMemorySetting;
import dev.quorate.model.pod.EngineRelease;
import dev.quorate.model.pod.PodRevision;
import dev.quorate.model.pod.PodTemplate;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.value.Declared;
import dev.quorate.model.value.EngineFlag;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads what a member's pod runs from the fields that most operators have. */
public final class PodFields {
    private PodFields() {}

    /** A release that is chosen by its number, not by an image. */
    public static EngineRelease release(Field version, EngineProfile engine, List<EngineFlag> flags) {
        Optional<String> number = version.text();
        return new EngineRelease(
                number.map(text -> new EngineRelease.Selector("version", text, false, version)).stream()
                        .toList(),
                number.flatMap(engine.versions()::parse).map(it -> new Declared<>(it, version)),
                Optional.empty(),
                flags,
                Optional.empty());
    }

    /** The resources of a pod's containers, one of which runs the engine. */
    public static PodTemplate.Compute compute(Field pod, Field engine, List<EngineMemorySetting> reservations) {
        List<ContainerResources> others = ResolvedContainer.allIn(pod).stream()
                .filter(other -> other.node() != engine.node())
                .map(other -> ContainerResources.read(other.get("resources")))
                .toList();
        return new PodTemplate.Compute(ContainerResources.read(engine.get("resources")), others, reservations);
    }

    public static PodTemplate.Compute compute(Field resources) {
        return new PodTemplate.Compute(ContainerResources.read(resources), List.of(), List.of());
    }

    /** Whatever the API's file classes as a restart in these parts of the object. */
    public static PodRevision restartsIn(Field... parts) {
        Map<String, Field> settings = new LinkedHashMap<>();
        Stream.of(parts).forEach(part -> settings.put(part.key(), part));
        return new PodRevision(settings);
    }

    /** The one that counts, if a flag is given twice. */
    public static Optional<EngineFlag> lastFlag(List<EngineFlag> flags, String name) {
        return flags.stream().filter(it -> it.name().equals(name)).reduce((earlier, later) -> later);
    }

    /** A mapping of settings, or a pod's variables, as flags. */
    public static List<EngineFlag> flags(Field settings) {
        return settings.entries().stream()
                .map(it -> new EngineFlag(it.key().replaceFirst("^--?", "").replaceFirst(".*/", ""), it.orEmpty(), it))
                .toList();
    }
}

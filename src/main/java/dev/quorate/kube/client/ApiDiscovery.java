package dev.quorate.kube.client;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.parse.DocumentSplitter;
import dev.quorate.model.value.GroupKind;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Which version of each kind the API server prefers. CRDs come and go, so "absent" is believed only briefly. */
public final class ApiDiscovery {
    private static final Duration ABSENT_FOR = Duration.ofSeconds(1);

    private record Group(Map<String, String> versions, long readAt) {}

    private final Function<String, Optional<String>> get;
    private final Map<String, Group> groups = new ConcurrentHashMap<>();

    /** Takes a function from a path to its body, or to nothing for a 404. */
    ApiDiscovery(Function<String, Optional<String>> get) {
        this.get = get;
    }

    public Optional<String> version(GroupKind kind) {
        if (kind.group().isEmpty()) {
            return Optional.of("v1");
        }
        Group group = groups.get(kind.group());
        if (group == null
                || (!group.versions.containsKey(kind.resource())
                        && System.nanoTime() - group.readAt > ABSENT_FOR.toNanos())) {
            group = read(kind.group());
        }
        return Optional.ofNullable(group.versions.get(kind.resource()));
    }

    public void refresh(String group) {
        read(group);
    }

    /** A group lists its versions best first, and not every kind is in each. */
    private Group read(String name) {
        Map<String, String> versions = new HashMap<>();
        for (Field listed : fields("/apis/" + name).get("versions").items()) {
            String version = listed.get("version").orEmpty();
            for (Field resource :
                    fields("/apis/" + name + "/" + version).get("resources").items()) {
                resource.get("name").scalar().ifPresent(plural -> versions.putIfAbsent(plural, version));
            }
        }
        Group group = new Group(versions, System.nanoTime());
        groups.put(name, group);
        return group;
    }

    private Field fields(String path) {
        return Manifest.ofPlain(DocumentSplitter.only(
                        SourceText.of(path, get.apply(path).orElse("{}"))))
                .read();
    }
}

package dev.quorate.check.reader;

import dev.quorate.check.reader.custom.DescribedApis;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.kind.ApiKind;
import dev.quorate.model.api.ApiFile;
import dev.quorate.model.value.GroupKind;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The built-in descriptions of APIs, and a policy's, which take the place of those for the same kinds. */
final class ApiCatalogue implements DescribedApis {
    private final Map<GroupKind, ApiKind> kinds = new LinkedHashMap<>();
    private final Map<GroupKind, ApiFile> own = new HashMap<>();

    ApiCatalogue(List<ApiFile> files) {
        for (ApiKind api : ApiKind.all()) {
            kinds.put(new GroupKind(api.group(), api.kind()), api);
        }
        for (ApiFile file : files) {
            kinds.put(file.groupKind(), file.kind());
            own.put(file.groupKind(), file);
            file.groupKind().rememberPlural(file.kind().plural());
        }
    }

    Map<GroupKind, ApiKind> kinds() {
        return kinds;
    }

    @Override
    public Optional<ApiFile> fileOf(GroupKind kind) {
        return Optional.ofNullable(own.get(kind)).or(() -> ApiFile.of(kind));
    }

    Manifest described(Manifest object) {
        ApiFile file = own.isEmpty() ? null : own.get(GroupKind.of(object.id()));
        return file == null ? object : object.describedBy(file);
    }

    @Override
    public Manifest prepared(Manifest object) {
        return new PlaceholderDefaults(described(object)).applied();
    }

    @Override
    public List<ApiKind> partsOf(GroupKind kind) {
        return kinds.values().stream()
                .filter(it -> it.group().equals(kind.group())
                        && it.partOf()
                                .filter(whole -> whole.kind().equals(kind.kind()))
                                .isPresent())
                .toList();
    }

    @Override
    public Optional<ObjectId> wholeOf(Manifest part) {
        ApiKind api = kinds.get(GroupKind.of(part.id()));
        return api == null
                ? Optional.empty()
                : api.partOf()
                        .flatMap(whole -> Optional.ofNullable(part.labels().get(whole.label()))
                                .map(name -> new GroupKind(api.group(), whole.kind())
                                        .named(part.id().namespace(), name)));
    }
}

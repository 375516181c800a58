package dev.quorate.model.api;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.kind.ApiDescription;
import dev.quorate.manifest.kind.ApiKind;
import dev.quorate.model.profile.PackagedFiles;
import dev.quorate.model.value.GroupKind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The description of one kind: a user's, or a file in {@code policies/apis}, which is parsed when the first object of that kind is met. */
public record ApiFile(ApiKind kind, Field root, Optional<ApiFields> fields) implements ApiDescription {
    /** The reader of an API whose description says it all. */
    public static final String PLAIN_READER = "CustomResourceReader";

    /** The reader of a kind that is part of another. */
    public static final String PART_READER = "PartReader";

    private static final Map<GroupKind, ApiFile> LOADED = new ConcurrentHashMap<>();

    public static Optional<ApiFile> of(GroupKind kind) {
        return kind.api()
                .map(api -> LOADED.computeIfAbsent(
                        kind,
                        key -> read(PackagedFiles.fields(
                                "policies/apis/" + key.definition().name() + ".yaml"))));
    }

    public static Optional<ApiFile> of(Manifest object) {
        return object.description().map(ApiFile.class::cast).or(() -> of(GroupKind.of(object.id())));
    }

    /** From a mapping that follows the schema. */
    public static ApiFile read(Field root) {
        String group = root.get("group").orEmpty();
        Optional<String> role = root.get("role").text();
        Field partOf = root.get("partOf");
        ApiKind kind = new ApiKind(
                group,
                root.get("kind").orEmpty(),
                root.get("plural").orEmpty(),
                root.get("scope").is("Cluster"),
                role,
                root.get("reader").text().or(() -> role.map(it -> partOf.present() ? PART_READER : PLAIN_READER)),
                root.get("versions").texts(),
                root.get("scale").text(),
                root.get("ownerGroups").present() || !root.get("role").is("declares")
                        ? root.get("ownerGroups").texts()
                        : List.of(group),
                partOf.asOptional()
                        .map(it -> new ApiKind.Whole(
                                it.get("kind").orEmpty(), it.get("label").orEmpty())));
        return new ApiFile(kind, root, root.get("fields").asOptional().map(ApiFields::new));
    }

    public GroupKind groupKind() {
        return new GroupKind(kind.group(), kind.kind());
    }

    /** How an object declares each of its ensembles. */
    public List<Field> ensembles() {
        return root.get("ensemble").present()
                ? List.of(root.get("ensemble"))
                : root.get("ensembles").items();
    }
}

package dev.quorate.generate;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.quorate.model.api.ApiFile;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** One file of {@code policies/apis}, which follows its schema. */
record ApiSource(JsonNode root) {
    static List<ApiSource> all() {
        Schema schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                .getSchema(Sources.tree(Path.of("policies/schemas/api.schema.json")));
        return Sources.files("policies/apis", ".yaml").stream()
                .map(file -> read(file, schema))
                .toList();
    }

    private static ApiSource read(Path file, Schema schema) {
        ApiSource api = new ApiSource(Sources.tree(file));
        String errors = schema.validate(api.root).stream().map(Object::toString).collect(joining("; "));
        if (!errors.isEmpty()) {
            throw new BadSourceException(file, errors);
        }
        String name = api.plural() + "." + api.group();
        if (!Sources.stem(file).equals(name)) {
            throw new BadSourceException(file, "by its plural and group, the file must be named " + name + ".yaml");
        }
        for (String engine : api.engines()) {
            if (!Engines.ids().contains(engine)) {
                throw new BadSourceException(file, "policies/engines has no engine " + engine);
            }
        }
        String size = api.root.at("/ensemble/size/field").asText();
        if (!size.isEmpty() && !api.classes(size)) {
            throw new BadSourceException(file, "the size is read from " + size + ", which is not listed under fields");
        }
        return api;
    }

    /** Whether the field has a class: its own, or that of a field above it. */
    private boolean classes(String path) {
        JsonNode level = root.path("fields");
        for (String key : path.split("\\.", -1)) {
            if (level.has("*") || level.isTextual() || level.isArray()) {
                return true;
            }
            level = level.path(key);
        }
        return !level.isMissingNode();
    }

    /** What {@link dev.quorate.manifest.kind.ApiKind} loads. */
    static String index(List<ApiSource> apis) {
        return "# Written by ci/generate from policies/apis. Do not edit.\n"
                + "# group\tkind\tplural\tscope\trole\treader\tversions\tscale\townerGroups\twhole\tlabel\n"
                + apis.stream().map(ApiSource::row).collect(joining());
    }

    private String row() {
        List<String> owners = root.has("ownerGroups") || !text("role").equals("declares")
                ? Sources.texts(root.path("ownerGroups"))
                : List.of(group());
        return Stream.of(
                        group(),
                        text("kind"),
                        plural(),
                        text("scope"),
                        text("role"),
                        root.path("reader")
                                .asText(
                                        root.has("partOf")
                                                ? ApiFile.PART_READER
                                                : root.has("role") ? ApiFile.PLAIN_READER : ""),
                        String.join(",", Sources.texts(root.path("versions"))),
                        text("scale"),
                        String.join(",", owners),
                        root.at("/partOf/kind").asText(),
                        root.at("/partOf/label").asText())
                .map(cell -> cell.isEmpty() ? "-" : cell)
                .collect(joining("\t", "", "\n"));
    }

    List<String> engines() {
        return Stream.concat(
                        Stream.of(root.path("ensemble")), root.path("ensembles").valueStream())
                .filter(it -> it.has("engine"))
                .map(it -> it.path("engine").asText())
                .distinct()
                .toList();
    }

    String group() {
        return text("group");
    }

    String plural() {
        return text("plural");
    }

    /** Empty if the file does not have the key. */
    String text(String key) {
        return root.path(key).asText();
    }

    boolean describes(JsonNode object) {
        return object.path("kind").asText().equals(text("kind"))
                && object.path("apiVersion").asText().startsWith(group() + "/");
    }
}

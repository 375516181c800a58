package dev.quorate.model.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.Checks;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.kind.ApiKind;
import dev.quorate.model.reading.Reader;
import dev.quorate.model.value.GroupKind;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

class ApiFieldsTest {
    @Test
    void everyFileLoads() {
        assertThat(ApiKind.all())
                .hasSameSizeAs(new File("policies/apis").list())
                .allSatisfy(api -> assertThat(ApiFile.of(new GroupKind(api.group(), api.kind()))
                                .orElseThrow()
                                .root()
                                .get("kind")
                                .text())
                        .contains(api.kind()));
    }

    @Test
    void everyCustomResourceThatDeclaresAnEnsembleHasAFile() {
        assertThat(Checks.CHECKER.readers().kinds(Reader.Role.DECLARES))
                .filteredOn(kind -> !kind.equals(GroupKind.STATEFUL_SET))
                .isNotEmpty()
                .allMatch(kind -> ApiFields.of(kind).isPresent(), "has a file in policies/apis");
    }

    @Test
    void theFilesAgreeWithTheChartsCrds() throws IOException {
        assertThat(unclassedIn(Path.of("charts/quorate/crds"))).isEmpty();
    }

    @Test
    @EnabledIfEnvironmentVariable(named = "QUORATE_CORPUS", matches = ".+")
    void theFilesAgreeWithTheCorpusCrds() throws IOException {
        assertThat(unclassedIn(Path.of(System.getenv("QUORATE_CORPUS")))).isEmpty();
        assertThat(unclassedIn(Path.of(System.getenv("QUORATE_CORPUS")).resolveSibling("more-corpus")))
                .isEmpty();
    }

    /** The fields that have no class. It also holds each kind's names to those of its CRD. */
    private static List<String> unclassedIn(Path folder) throws IOException {
        List<String> unclassed = new ArrayList<>();
        List<Manifest> crds;
        try (Stream<Path> files = Files.walk(folder)) {
            crds = files.filter(file -> file.toString().endsWith(".yaml"))
                    .map(Checks::read)
                    .filter(text -> text.contains("kind: CustomResourceDefinition"))
                    .flatMap(text -> Checks.file("/crd.yaml", text).manifests().stream())
                    .filter(manifest -> GroupKind.of(manifest.id()).equals(GroupKind.CRD))
                    .toList();
        }
        assertThat(crds).isNotEmpty();
        for (Manifest crd : crds) {
            Field spec = crd.read().get("spec");
            GroupKind kind = new GroupKind(
                    spec.get("group").scalar().orElseThrow(),
                    spec.get("names", "kind").scalar().orElseThrow());
            kind.api().ifPresent(api -> assertSameNames(api, spec));
            ApiFields.of(kind)
                    .ifPresent(api -> spec.get("versions")
                            .items()
                            .forEach(version -> walk(
                                    api,
                                    version.get("schema", "openAPIV3Schema"),
                                    List.of(),
                                    path -> unclassed.add(kind.kind() + " of " + kind.group() + ": " + path))));
        }
        return unclassed.stream().distinct().toList();
    }

    private static void assertSameNames(ApiKind api, Field crd) {
        assertThat(crd.get("names", "plural").scalar()).as("%s", api).contains(api.plural());
        assertThat(crd.get("scope").is("Cluster")).as("%s", api).isEqualTo(api.clusterScoped());
        if (api.role().equals(Optional.of("declares"))) {
            crd.get("versions")
                    .items()
                    .forEach(version -> assertThat(version.get("subresources", "scale", "specReplicasPath")
                                    .scalar())
                            .as("%s", api)
                            .isEqualTo(api.scale().map(path -> "." + path)));
        }
    }

    private static void walk(ApiFields api, Field schema, List<String> path, Consumer<String> unclassed) {
        if (api.at(path).isPresent()) {
            return;
        }
        List<Field> fields = (schema.get("items").present() ? schema.get("items") : schema)
                .get("properties")
                .entries();
        if (fields.isEmpty() || api.keysAt(path).isEmpty()) {
            unclassed.accept(String.join(".", path));
            return;
        }
        fields.forEach(field -> walk(
                api, field, Stream.concat(path.stream(), Stream.of(field.key())).toList(), unclassed));
    }
}

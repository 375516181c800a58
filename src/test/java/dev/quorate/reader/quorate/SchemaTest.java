package dev.quorate.reader.quorate;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.quorate.Checks;
import dev.quorate.manifest.Trees;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A field that the CRD gains and the reader lacks would be refused everywhere. */
class SchemaTest {
    private static JsonNode spec(String plural) {
        String text = Checks.read(Path.of("charts/quorate/crds", plural + ".yaml"));
        JsonNode crd = new YAMLMapper()
                .valueToTree(Trees.plain(
                        Checks.file("crd", text).manifests().get(0).read().node()));
        return crd.at("/spec/versions/0/schema/openAPIV3Schema/properties/spec");
    }

    @Test
    void theReaderKnowsTheFieldsOfTheCrds() {
        JsonNode cluster = spec("quorumclusters");

        Map.of(
                        cluster,
                        Schema.CLUSTER_KEYS,
                        cluster.at("/properties/storage"),
                        Schema.STORAGE_KEYS,
                        cluster.at("/properties/tls"),
                        Schema.TLS_KEYS,
                        cluster.at("/properties/resources"),
                        Schema.RESOURCE_KEYS,
                        cluster.at("/properties/placement"),
                        Schema.PLACEMENT_KEYS,
                        spec("quorumoperations"),
                        Schema.OPERATION_KEYS)
                .forEach((schema, keys) -> assertThat(schema.path("properties").fieldNames())
                        .toIterable()
                        .containsExactlyInAnyOrderElementsOf(keys));
    }
}

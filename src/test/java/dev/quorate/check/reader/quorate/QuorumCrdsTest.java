package dev.quorate.check.reader.quorate;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.cel.bundle.Cel;
import dev.cel.bundle.CelFactory;
import dev.cel.common.CelException;
import dev.cel.common.types.SimpleType;
import dev.cel.extensions.CelExtensions;
import dev.cel.parser.CelStandardMacro;
import dev.quorate.Checks;
import dev.quorate.check.finding.Severity;
import dev.quorate.cluster.driver.catalogue.EngineCatalogue;
import dev.quorate.cluster.spec.ClusterSpec;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.Nodes;
import dev.quorate.model.api.ApiFields;
import dev.quorate.model.api.FieldEffect;
import dev.quorate.model.change.OperationType;
import dev.quorate.model.value.GroupKind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The API server refuses by the CRDs, lint by its readers, and the operator by its own code. This holds the three together. */
class QuorumCrdsTest {
    private static final ObjectMapper YAML = new YAMLMapper().enable(DeserializationFeature.USE_LONG_FOR_INTS);
    private static final Cel CEL = CelFactory.standardCelBuilder()
            .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
            .addCompilerLibraries(CelExtensions.strings())
            .addRuntimeLibraries(CelExtensions.strings())
            .addVar("self", SimpleType.DYN)
            .build();
    private static final JsonNode CLUSTER = schema("quorumclusters");
    private static final JsonNode SPEC = CLUSTER.at("/properties/spec");
    private static final JsonNode OPERATION = schema("quorumoperations");
    private static final ApiFields FIELDS =
            ApiFields.of(GroupKind.QUORUM_CLUSTER).orElseThrow();

    @Test
    void theReadersKnowTheFieldsOfTheCrds() {
        assertThat(FIELDS.keysAt(List.of("spec"))).isEqualTo(keys(SPEC));
        SPEC.path("properties")
                .forEachEntry((key, schema) ->
                        assertThat(FIELDS.keysAt(List.of("spec", key))).as(key).isEqualTo(keys(schema)));
        for (String parent : List.of("backup", "restore")) {
            SPEC.at("/properties/" + parent + "/properties")
                    .forEachEntry((key, schema) -> assertThat(FIELDS.keysAt(List.of("spec", parent, key)))
                            .as(key)
                            .isEqualTo(keys(schema)));
        }
        assertThat(QuorumClusterValidator.OPERATION_KEYS).isEqualTo(keys(OPERATION.at("/properties/spec")));
    }

    @Test
    void theOperatorMakesPodsFromTheFieldsThatRestartThem() {
        Map<String, Object> everyField =
                keys(SPEC).stream().collect(Collectors.toMap(key -> key, key -> Map.of("a", "b")));
        assertThat(ClusterSpec.of(everyField).pods().values().keySet())
                .containsExactlyInAnyOrderElementsOf(keys(SPEC).stream()
                        .filter(key -> key.equals("version")
                                || FIELDS.at(List.of("spec", key))
                                        .filter(it -> it.classes().contains(FieldEffect.RESTART))
                                        .isPresent())
                        .toList());
    }

    @Test
    void theOperatorHasTheDefaultsOfTheCrd() {
        ClusterSpec bare = ClusterSpec.of(Map.of());
        ClusterSpec stored =
                ClusterSpec.of(YAML.convertValue(withDefaults(YAML.createObjectNode(), SPEC), Object.class));
        List<Function<ClusterSpec, Object>> values = List.of(
                ClusterSpec::replicas,
                ClusterSpec::storage,
                ClusterSpec::tls,
                ClusterSpec::termination,
                ClusterSpec::stopped,
                ClusterSpec::paused,
                ClusterSpec::progressDeadline);
        assertThat(stored.values()).hasSameSizeAs(values);
        values.forEach(value -> assertThat(value.apply(bare)).isEqualTo(value.apply(stored)));
    }

    @Test
    void eachValueOfAnEnumerationIsKnown() throws IOException {
        for (JsonNode policy : SPEC.at("/properties/terminationPolicy/enum")) {
            assertThat(lintRefuses(cluster("kv", "terminationPolicy: " + policy)))
                    .as("%s", policy)
                    .isFalse();
        }
        for (JsonNode type : OPERATION.at("/properties/spec/properties/type/enum")) {
            assertThat(lintRefuses(operation("member: kv-1, acceptDataLoss: true, type: " + type)))
                    .as("%s", type)
                    .isFalse();
            assertThat(OperationType.named(type.asText())).isPresent();
        }
        SPEC.at("/properties/engine/enum")
                .forEach(engine ->
                        assertThat(EngineCatalogue.named(engine.asText())).isPresent());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
      false | kv   | replicas: 1
      false | kv   | replicas: 15
      true  | kv   | replicas: 0
      true  | kv   | replicas: 16
      false | kv   | progressDeadlineSeconds: 10
      true  | kv   | progressDeadlineSeconds: 9
      true  | kv   | storage: {size: 0}
      true  | kv   | terminationPolicy: WipeOut
      true  | kv   | engine: consul
      true  | kv   | version: '3.5'
      true  | kv   | version: 3.5.32.1
      false | kv   | engine: clickhouse-keeper, version: 25.8.1.1
      false | kv   | engine: cockroachdb, version: 25.2.1, finalizeVersion: '25.2'
      true  | kv   | engine: cockroachdb, version: 25.2.1, finalizeVersion: 25.2.1
      true  | kv   | engine: cockroachdb, version: 25.2.1, replicas: 2
      true  | kv   | finalizeVersion: '3.5'
      false | kv   | config: {snapshot-count: 5000, log-level: warn}
      true  | kv   | config: {--log-level: warn}
      true  | kv   | config: {log-level: "a\\nb"}
      false | kv   | offlineMembers: [kv-1]
      true  | kv   | offlineMembers: [kv-01]
      true  | kv   | podLabels: {quorate.dev/cluster: other}
      true  | kv   | podAnnotations: {quorate.dev/revision: other}
      false | kv   | backup: {}
      false | kv   | backup: {schedule: '0 * * * *', keep: 1000, storage: {size: 1Gi, storageClassName: slow}}
      true  | kv   | backup: {keep: 0}
      true  | kv   | backup: {keep: 1001}
      true  | kv   | backup: {storage: {size: 0}}
      true  | kv   | backup: {storage: {storageClassName: A}}
      false | kv   | backup: {s3: {bucket: b-1, credentialsSecret: s, prefix: '', endpoint: 'http://[::1]:9000/', region: eu}}
      true  | kv   | backup: {s3: {bucket: b-1, credentialsSecret: s}, storage: {}}
      true  | kv   | backup: {s3: {bucket: b-1}}
      true  | kv   | backup: {s3: {bucket: b, credentialsSecret: s}}
      true  | kv   | backup: {s3: {bucket: b-1, credentialsSecret: s, endpoint: 'https://s3.test/b'}}
      true  | kv   | backup: {s3: {bucket: b-1, credentialsSecret: s, region: 'eu west'}}
      false | kv   | backup: {schedule: '', s3: {bucket: b-1, credentialsSecret: s, endpoint: '', region: ''}}
      true  | kv   | backup: {}, engine: cockroachdb, version: 25.2.1
      true  | kv   | restore: {backup: b}, engine: clickhouse-keeper, version: 25.8.1.1
      false | kv   | restore: {backup: b.1}
      true  | kv   | restore: {}
      true  | kv   | restore: {backup: ''}
      true  | kv   | restore: {backup: b, claim: {name: c, file: f}}
      false | kv   | restore: {s3: {bucket: b-1, credentialsSecret: s, key: a/b.tar}}
      true  | kv   | restore: {s3: {bucket: b-1, credentialsSecret: s}}
      false | kv   | restore: {claim: {name: c, file: B.tar}}
      true  | kv   | restore: {claim: {name: c, file: ../b.tar}}
      true  | kv   | restore: {claim: {name: c}}
      true  | 1kv  | replicas: 3
      true  | k.v  | replicas: 3
      false | a234567890123456789012345678901234567890  | replicas: 3
      true  | a2345678901234567890123456789012345678901 | replicas: 3
      """)
    void lintAndTheCrdRefuseTheSameClusters(boolean refused, String name, String fields) throws IOException {
        ObjectNode cluster = cluster(name, fields);
        assertThat(crdRefuses(cluster, CLUSTER)).as("the CRD").isEqualTo(refused);
        assertThat(lintRefuses(cluster)).as("lint").isEqualTo(refused);
        if (!refused) {
            ClusterSpec spec = ClusterSpec.of(YAML.convertValue(cluster.get("spec"), Object.class));
            assertThat(spec.objection(
                            Optional.empty(),
                            EngineCatalogue.named(spec.engine()).orElseThrow().traits()))
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
      false | type: Restart, deadlineSeconds: 1
      true  | type: Restart, deadlineSeconds: 0
      true  | type: Reboot
      true  | type: ReplaceMember
      """)
    void lintAndTheCrdRefuseTheSameOperations(boolean refused, String fields) throws IOException {
        assertThat(crdRefuses(operation(fields), OPERATION)).as("the CRD").isEqualTo(refused);
        assertThat(lintRefuses(operation(fields))).as("lint").isEqualTo(refused);
    }

    private static ObjectNode cluster(String name, String fields) throws IOException {
        ObjectNode cluster = object("QuorumCluster", name, "engine: etcd, version: 3.5.32");
        cluster.withObject("/spec").setAll((ObjectNode) YAML.readTree("{" + fields + "}"));
        return cluster;
    }

    private static ObjectNode operation(String fields) throws IOException {
        return object("QuorumOperation", "op", "cluster: kv, " + fields);
    }

    private static ObjectNode object(String kind, String name, String spec) throws IOException {
        return (ObjectNode)
                YAML.readTree("{apiVersion: quorate.dev/v1alpha1, kind: %s, metadata: {name: %s}, spec: {%s}}"
                        .formatted(kind, name, spec));
    }

    private static boolean lintRefuses(JsonNode object) {
        return Checks.check(null, object.toString()).findings().stream()
                .anyMatch(finding -> finding.severity() == Severity.ERROR);
    }

    private static boolean crdRefuses(ObjectNode object, JsonNode schema) {
        JsonNode stored = withDefaults(object.deepCopy(), schema);
        return !SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                        .getSchema(schema)
                        .validate(stored)
                        .isEmpty()
                || breaksARule(stored, schema);
    }

    /** A rule that compares with the old object does not apply to a new one. */
    private static boolean breaksARule(JsonNode value, JsonNode schema) {
        return schema.path("x-kubernetes-validations")
                        .valueStream()
                        .map(it -> it.path("rule").asText())
                        .filter(rule -> !rule.contains("oldSelf"))
                        .anyMatch(rule -> !holds(rule, value))
                || value.propertyStream()
                        .anyMatch(entry -> breaksARule(
                                entry.getValue(), schema.path("properties").path(entry.getKey())));
    }

    private static boolean holds(String rule, JsonNode self) {
        try {
            return (Boolean) CEL.createProgram(CEL.compile(rule).getAst())
                    .eval(Map.of("self", YAML.convertValue(self, Object.class)));
        } catch (CelException e) {
            throw new AssertionError(rule, e);
        }
    }

    private static JsonNode withDefaults(JsonNode value, JsonNode schema) {
        if (value instanceof ObjectNode object) {
            schema.path("properties").forEachEntry((key, property) -> {
                if (property.has("default")) {
                    object.putIfAbsent(key, property.get("default").deepCopy());
                }
                withDefaults(object.path(key), property);
            });
        }
        return value;
    }

    private static Set<String> keys(JsonNode schema) {
        return schema.path("properties").propertyStream().map(Map.Entry::getKey).collect(Collectors.toSet());
    }

    private static JsonNode schema(String plural) {
        Manifest crd = Checks.file("crd", Checks.read(Path.of("charts/quorate/crds", plural + ".yaml")))
                .manifests()
                .get(0);
        try {
            // Through text, so that a whole number is read as one.
            return YAML.readTree(new ObjectMapper()
                            .writeValueAsString(Nodes.plain(crd.read().node())))
                    .at("/spec/versions/0/schema/openAPIV3Schema");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

package dev.quorate.check;

import static dev.quorate.Checks.CHECKER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.Checks;
import dev.quorate.manifest.Baseline;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.parse.ManifestParser;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What pods need to start, and edits that cannot apply. */
class RelatedObjectsTest {
    private static final String SET = Checks.fixture("etcd");
    private static final String MAP =
            "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: tuning, namespace: db}, data: {level: high}}\n";
    private static final String SECRET =
            "---\n{apiVersion: v1, kind: Secret, metadata: {name: login, namespace: db}, stringData: {word: hunter2}}\n";
    private static final String BY_KEY =
            with("env: [{name: LEVEL, valueFrom: {configMapKeyRef: {name: tuning, key: level}}}]");
    private static final String WHOLE = with("envFrom: [{configMapRef: {name: tuning}}]");
    private static final String MISSING = "error missing-dependency";
    private static final String DOUBTED = "warning missing-dependency";
    private static final String INVALID = "error invalid-manifest";

    @Test
    void aKeyThatNoManifestEverHadMayBeFilledIn() {
        String empty = MAP.replace(", data: {level: high}", "");

        assertThat(labels(BY_KEY + empty, BY_KEY.replace("3.5.21", "3.5.22") + empty))
                .isEmpty();
        assertThat(labels(BY_KEY + MAP, BY_KEY + empty)).containsExactly(MISSING);
        assertThat(labels(SET + empty, BY_KEY + empty)).containsExactly(MISSING);
    }

    @Test
    void anApplyLeavesTheKeysThatOthersWrote() {
        String live = MAP.replace(
                "db}", "db, uid: a, annotations: {kubectl.kubernetes.io/last-applied-configuration: '%s'}}");
        String after = BY_KEY + MAP.replace("level", "other");

        assertThat(labels(BY_KEY + live.formatted("{\"data\": {}}"), after)).isEmpty();
        assertThat(labels(BY_KEY + live.formatted("{\"data\": {\"level\": \"high\"}}"), after))
                .containsExactly(MISSING);
    }

    @Test
    void spellingOutANamespaceDeletesNothing() {
        String set = WHOLE.replace(", namespace: db", "");
        String map = MAP.replace(", namespace: db", "");

        assertThat(labels(set + map, set + MAP)).isEmpty();
        assertThat(labels(set + map, WHOLE + map)).isEmpty();
        assertThat(labels(WHOLE + MAP, WHOLE + MAP.replace(": db", ": web"))).containsExactly(MISSING);
        assertThat(labels(WHOLE + MAP + map, WHOLE + map)).containsExactly(MISSING);
    }

    @Test
    void aReferenceThatNoLongerLeadsAnywhereWarns() {
        String renamed = WHOLE.replace("tuning", "knobs");

        assertThat(labels(WHOLE + MAP, renamed + MAP)).contains(DOUBTED);
        assertThat(labels(WHOLE + MAP, renamed + MAP.replace("tuning", "knobs")))
                .isEmpty();
        assertThat(labels(WHOLE, renamed)).doesNotContain(DOUBTED);
        assertThat(labels(WHOLE + MAP, WHOLE.replace("tuning}}", "tuning}}, {configMapRef: {name: site}}") + MAP))
                .doesNotContain(DOUBTED);
    }

    @Test
    void aDeletedSecretWarnsUnlessSomethingMakesIt() {
        String user = with("env: [{name: WORD, valueFrom: {secretKeyRef: {name: login, key: word}}}]");
        String external =
                "---\n{apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: {name: x, namespace: db}, spec: {target: {name: login}}}";
        String optional = user.replace("key: word", "key: word, optional: true");

        assertThat(labels(user + SECRET, user)).containsExactly(DOUBTED);
        assertThat(labels(user + external, user)).containsExactly(DOUBTED);
        assertThat(labels(user + SECRET, user + external)).isEmpty();
        assertThat(labels(optional + SECRET, optional)).isEmpty();
    }

    @Test
    void aSecretsDataIsNeitherKeptNorAskedOfACluster() {
        assertThat(files(SECRET).get(0).manifests()).singleElement().satisfies(secret -> {
            assertThat(secret.source().text()).doesNotContain("hunter2");
            assertThat(secret.read().get("stringData").present()).isFalse();
        });
        assertThat(CHECKER.deleted(files(SET), Baseline.of(files(SET + SECRET + MAP))))
                .extracting(id -> id.name())
                .containsExactly("tuning");
    }

    @Test
    void aKeyThatIsMountedByItselfMustStay() {
        String set = SET.replace(
                        "      containers:",
                        "      volumes: [{name: conf, configMap: {name: tuning}}]\n      containers:")
                .replace(
                        "volumeMounts:",
                        "volumeMounts:\n            - {name: conf, mountPath: /etc/extra, subPath: level}");
        String renamed = MAP.replace("level", "grade");

        assertThat(labels(set + MAP, set + renamed)).containsExactly(MISSING);
        assertThat(labels(set + MAP, set.replace("subPath: level", "subPath: grade") + renamed))
                .isEmpty();
        assertThat(labels(set + renamed, set.replace("3.5.21", "3.5.22") + renamed))
                .isEmpty();
    }

    @Test
    void anImmutableConfigMapCannotBeEdited() {
        String frozen = MAP.replace(" data:", " immutable: true, data:");
        String edited = frozen.replace("high", "low");

        assertThat(labels(WHOLE + frozen, WHOLE + edited)).containsExactly("warning invalid-manifest");
        assertThat(labels(WHOLE + frozen, WHOLE + MAP)).containsExactly("warning invalid-manifest");
        assertThat(labels(WHOLE + MAP, WHOLE + edited)).isEmpty();
        assertThat(labels(WHOLE + frozen, (WHOLE + edited).replace("tuning", "tuning-2")))
                .isEmpty();
    }

    @Test
    void whatReplacesTheWholeObjectIsNoPatch() {
        String partial = SET.replace("  selector: {matchLabels: {app: kv}}\n", "");

        assertThat(labels(SET, partial)).contains(INVALID);
        assertThat(labels(SET, SET + "---\n" + partial)).isEmpty();
    }

    @Test
    void aPatchMayBeComparedWithAFileOfAnotherName() {
        ManifestFile whole =
                ManifestParser.parse(SourceText.decode("whole.yaml", "/app.yaml", SET.getBytes(UTF_8)), null);
        String patch =
                "{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: kv, namespace: db}, spec: {replicas: 1}}";

        assertThat(Checks.labels(CHECKER.check(files(patch), Baseline.of(List.of(whole)))))
                .containsExactly("error scale-in-below-quorum");
    }

    @Test
    void managedFieldsInAFileDoNotSwitchTheSchemaOff() {
        String managed = SET.replace("namespace: db}", "namespace: db, managedFields: [{manager: kubectl}]}");

        assertThat(labels(managed, managed.replace("readinessProbe", "tty2: true\n          readinessProbe")))
                .containsExactly(INVALID);
        assertThat(labels(SET, managed)).isEmpty();
    }

    @Test
    void theSameMistakeInAnotherPlaceIsNew() {
        String once = with("colour: red");
        String moved = once.replace("      containers:", "      containers:\n        - {name: side, image: exporter}");

        assertThat(labels(once, once.replace("  serviceName", "  colour: red\n  serviceName")))
                .contains(INVALID);
        assertThat(labels(once, moved.replace("exporter", "exporter, colour: red")))
                .contains(INVALID);
        assertThat(labels(once, moved)).containsExactly("info invalid-manifest standing");
    }

    private static String with(String line) {
        return SET.replace("          args:", "          " + line + "\n          args:");
    }

    private static List<String> labels(String before, String after) {
        return Checks.labels(CHECKER.check(files(after), Baseline.of(files(before))));
    }

    private static List<ManifestFile> files(String text) {
        return List.of(Checks.file("/app.yaml", text).keeping(CHECKER::wants));
    }
}

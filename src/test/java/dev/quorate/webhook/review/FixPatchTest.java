package dev.quorate.webhook.review;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.Checks;
import dev.quorate.FakeCluster;
import dev.quorate.kube.live.LiveLookup;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.value.GroupKind;
import dev.quorate.webhook.protocol.AdmissionResponse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FixPatchTest extends Reviewer {

    @Test
    void aSafeFixIsAMinimalPatchUnlessGitDeclaresTheValue() {
        String resized = PARALLEL.replace("1Gi", "2Gi");
        String tracked = resized.replace("name: kv,", "name: kv, annotations: {argocd.argoproj.io/tracking-id: a},");
        AdmissionResponse answer = mutate(Reviews.of(PARALLEL, resized));

        assertThat(new String(answer.patch().orElseThrow(), UTF_8))
                .isEqualTo(
                        "[{\"op\":\"replace\",\"path\":\"/spec/updateStrategy/rollingUpdate/maxUnavailable\",\"value\":1}]");
        assertThat(answer.warnings()).singleElement().asString().contains("maxUnavailable from 3 to 1");
        assertThat(mutate(Reviews.of(PARALLEL, resized.replace("maxUnavailable: 3", "maxUnavailable: 1")))
                        .patch())
                .isEmpty();
        assertThat(mutate(Reviews.of(THREE, ONE)).patch()).isEmpty();
        assertThat(mutate(Reviews.of(PARALLEL, resized).by("system:serviceaccount:flux-system:kustomize-controller"))
                        .patch())
                .isEmpty();
        assertThat(mutate(Reviews.of(PARALLEL, tracked)).patch()).isEmpty();
        assertThat(message(Reviews.of(PARALLEL, tracked)))
                .contains("Fix: Replace one member at a time: set spec.updateStrategy");
    }

    @Test
    void whatCannotHaveASafeFixCostsNoRead() {
        List<GroupKind> read = new CopyOnWriteArrayList<>();
        cluster = new FakeCluster() {
            @Override
            public List<Manifest> read(GroupKind kind, String namespace, Map<String, String> labels) {
                read.add(kind);
                return super.read(kind, namespace, labels);
            }

            @Override
            public List<Manifest> cached(GroupKind kind, String namespace) {
                return List.of();
            }
        };
        Reviews resize = Reviews.of(THREE, THREE.replace("1Gi", "2Gi"));

        assertThat(mutate(resize).patch()).isEmpty();
        assertThat(read).isEmpty();
        validate(resize);
        assertThat(read).contains(LiveLookup.POD);
    }

    /** Its fixes would otherwise never reach /mutate. */
    @Test
    void aRuleWithASafeFixSaysWhenItMayHaveOne() throws IOException {
        List<String> fixing = new ArrayList<>();
        try (Stream<Path> files = Files.walk(Path.of("src/main/java/dev/quorate/check/rule"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String code = Files.readString(file);
                if (code.replaceAll("\\s+", "").contains(".withFix(true,")) {
                    fixing.add(code);
                }
            }
        }
        assertThat(fixing).isNotEmpty().allMatch(code -> code.contains("boolean mayFixSafely("));
    }

    @Test
    void aPatchEscapesItsPath() {
        String crdb = Checks.fixture("crdbcluster");
        String restarted = crdb.replace("name: sql,", "name: sql, annotations: {crdb.io/restarttype: FullCluster},");

        assertThat(new String(mutate(Reviews.of(crdb, restarted)).patch().orElseThrow(), UTF_8))
                .contains("/metadata/annotations/crdb.io~1restarttype");
    }
}

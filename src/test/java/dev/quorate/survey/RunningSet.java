package dev.quorate.survey;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.Checks;
import dev.quorate.tls.SecretData;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A namespace whose first StatefulSet has ready pods and grown claims. It is made of a fixture's text, which a test edits. */
public record RunningSet(String text) implements NamespaceView {
    public static RunningSet of(String engine) {
        return new RunningSet(Checks.read(Path.of("src/test/resources/survey", engine + ".yaml"))).running();
    }

    RunningSet running() {
        StatefulSet set = set();
        String name = set.getMetadata().getName();
        RunningSet running = this;
        for (int ordinal = 0; ordinal < Objects.requireNonNullElse(set.getSpec().getReplicas(), 1); ordinal++) {
            running = running.and(
                            "{apiVersion: v1, kind: Pod, metadata: {name: %s-%d, namespace: db, labels: {controller-revision-hash: r1}}, status: {conditions: [{type: Ready, status: 'True'}]}}"
                                    .formatted(name, ordinal))
                    .and(
                            "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data-%s-%d, namespace: db}, spec: {storageClassName: fast}, status: {capacity: {storage: %dGi}}}"
                                    .formatted(name, ordinal, 10 + ordinal));
        }
        return running;
    }

    public RunningSet with(String old, String replacement) {
        assertThat(text).contains(old);
        return new RunningSet(text.replace(old, replacement));
    }

    public RunningSet and(String object) {
        return new RunningSet(text + "\n---\n" + object + "\n");
    }

    public RunningSet flags(String... flags) {
        String last = "- --auto-compaction-retention=1h";
        return with(
                last, Stream.of(flags).map(it -> "- " + it + "\n            ").collect(Collectors.joining()) + last);
    }

    /** The variable's value, or its valueFrom, in YAML. */
    public RunningSet variable(String name, String rest) {
        return with("          env:\n", "          env:\n            - {name: %s, %s}\n".formatted(name, rest));
    }

    public RunningSet secret(String name, Map<String, String> values) {
        return and("{apiVersion: v1, kind: Secret, metadata: {name: %s, namespace: db}, data: {%s}}"
                .formatted(
                        name,
                        values.entrySet().stream()
                                .map(it -> it.getKey() + ": '" + SecretData.encode(it.getValue()) + "'")
                                .collect(Collectors.joining(", "))));
    }

    public List<HasMetadata> objects() {
        return Stream.of(StatefulSet.class, Service.class, Pod.class, PersistentVolumeClaim.class, Secret.class)
                .<HasMetadata>flatMap(type -> list(type).stream())
                .toList();
    }

    StatefulSet set() {
        return list(StatefulSet.class).get(0);
    }

    @Override
    public <T extends HasMetadata> Optional<T> get(Class<T> type, String name) {
        return list(type).stream()
                .filter(it -> it.getMetadata().getName().equals(name))
                .findFirst();
    }

    @Override
    public <T extends HasMetadata> List<T> list(Class<T> type) {
        return Stream.of(text.split("(?m)^---$"))
                .filter(Pattern.compile("(?m)(^|, )kind: " + type.getSimpleName() + "(,|$)")
                        .asPredicate())
                .map(it -> SurveyedNamespace.JSON.unmarshal("---\n" + it, type))
                .toList();
    }
}

package dev.quorate.survey;

import dev.quorate.cluster.spec.AdoptionSource.SecretKey;
import dev.quorate.kube.live.ClusterView;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.parse.ManifestParser;
import dev.quorate.model.value.GroupKind;
import dev.quorate.tls.SecretData;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvFromSource;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.EnvVarBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The StatefulSet's namespace, in the form that the checker's readers take. */
record SurveyedNamespace(NamespaceView view) implements ClusterView {
    static final KubernetesSerialization JSON = new KubernetesSerialization();

    static Manifest manifestOf(HasMetadata object) {
        return ManifestParser.parseReply(JSON.asJson(object)).manifests().get(0);
    }

    @Override
    public Optional<Manifest> read(ObjectId id) {
        return GroupKind.of(id).equals(GroupKind.CONFIG_MAP) ? get(ConfigMap.class, id.name()) : Optional.empty();
    }

    @Override
    public List<Manifest> read(GroupKind kind, String namespace, Map<String, String> labels) {
        return kind.equals(GroupKind.NETWORK_POLICY) ? list(NetworkPolicy.class) : List.of();
    }

    Optional<Manifest> get(Class<? extends HasMetadata> type, String name) {
        return name.isEmpty() ? Optional.empty() : view.get(type, name).map(SurveyedNamespace::manifestOf);
    }

    List<Manifest> list(Class<? extends HasMetadata> type) {
        return view.list(type).stream().map(SurveyedNamespace::manifestOf).toList();
    }

    /** Empty if there is no such Secret or key. No message may quote it. */
    String valueOf(SecretKey key) {
        return key.secret().isEmpty()
                ? ""
                : view.get(Secret.class, key.secret())
                        .map(it -> new SecretData(it.getData()).text(key.key()))
                        .orElse("");
    }

    /** With each variable that a whole Secret gives listed by itself, so that readers know its name, and never its value. */
    StatefulSet withSecretVariablesListed(StatefulSet given) {
        StatefulSet set = JSON.clone(given);
        for (Container container : set.getSpec().getTemplate().getSpec().getContainers()) {
            List<EnvVar> listed = new ArrayList<>();
            for (EnvFromSource source : List.copyOf(container.getEnvFrom())) {
                Optional.ofNullable(source.getSecretRef())
                        .flatMap(it -> view.get(Secret.class, it.getName()))
                        .ifPresent(secret -> {
                            container.getEnvFrom().remove(source);
                            secret.getData()
                                    .keySet()
                                    .forEach(key -> listed.add(new EnvVarBuilder()
                                            .withName(Objects.requireNonNullElse(source.getPrefix(), "") + key)
                                            .withNewValueFrom()
                                            .withNewSecretKeyRef(
                                                    key, secret.getMetadata().getName(), null)
                                            .endValueFrom()
                                            .build()));
                        });
            }
            container.getEnv().addAll(0, listed);
        }
        return set;
    }
}

package dev.quorate.render.argocd;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.value.LabelSelector;
import dev.quorate.render.discover.DeployerContext;
import dev.quorate.render.discover.StoredValues;
import dev.quorate.render.program.LenientYaml;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Parameters from the Secrets by which Argo CD knows its clusters, as far as those are among the files. */
final class ClusterGenerator {
    private static final String TYPE = "argocd.argoproj.io/secret-type";
    static final String OWN_NAME = "in-cluster";
    static final String OWN_SERVER = "https://kubernetes.default.svc";

    private final DeployerContext context;
    private final TemplateDialect dialect;
    private boolean foundNone;

    ClusterGenerator(DeployerContext context, TemplateDialect dialect) {
        this.context = context;
        this.dialect = dialect;
    }

    boolean foundNone() {
        return foundNone;
    }

    List<Map<String, Object>> generate(Field settings) {
        List<Manifest> secrets = context.secrets().stream()
                .filter(it -> "cluster".equals(it.labels().get(TYPE)))
                .toList();
        foundNone |= secrets.isEmpty();
        Field selector = settings.get("selector");
        boolean selects = !LenientYaml.flat(selector).isEmpty();
        Map<String, Map<String, Object>> byName = new TreeMap<>();
        for (Manifest secret : secrets) {
            Map<String, String> data = StoredValues.of(secret).plain();
            String name = data.getOrDefault("name", secret.id().name());
            if (!selects || new LabelSelector(selector).selects(secret.labels())) {
                Map<String, Object> metadata = LenientYaml.map(secret.read().get("metadata"));
                metadata.keySet().retainAll(Set.of("labels", "annotations"));
                byName.putIfAbsent(
                        name,
                        parameters(
                                name, data.getOrDefault("server", name), data.getOrDefault("project", ""), metadata));
            }
        }
        // The cluster that Argo CD runs in needs no Secret, and then has no labels to be selected by.
        if (!selects && byName.values().stream().noneMatch(it -> OWN_SERVER.equals(it.get("server")))) {
            byName.putIfAbsent(OWN_NAME, parameters(OWN_NAME, OWN_SERVER, "", Map.of()));
        }
        return List.copyOf(byName.values());
    }

    private Map<String, Object> parameters(String name, String server, String project, Map<String, Object> metadata) {
        return dialect.shaped(LenientYaml.field(new TreeMap<>(Map.of(
                "name",
                name,
                "nameNormalized",
                Generators.normalised(name),
                "server",
                server,
                "project",
                project,
                "metadata",
                metadata))));
    }
}

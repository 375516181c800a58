package dev.quorate.survey;

import dev.quorate.check.reader.pod.EngineContainer;
import dev.quorate.check.reader.pod.Projection;
import dev.quorate.check.reader.pod.ResolvedContainer;
import dev.quorate.check.reader.server.settings.GivenSettings;
import dev.quorate.check.reader.shell.ShellVariables;
import dev.quorate.cluster.spec.AdoptionSource.SecretKey;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.value.Regexes;
import java.util.Map;
import java.util.Optional;

/**
 * The ensemble that is to be adopted, as the checker reads it.
 *
 * @param cluster the name of the QuorumCluster that is to succeed it
 */
record SurveyedEnsemble(
        Manifest set, String cluster, Ensemble ensemble, EngineContainer server, SurveyedNamespace namespace) {

    String name() {
        return set.id().name();
    }

    Field spec() {
        return set.read().get("spec");
    }

    Field pod() {
        return spec().get("template", "spec");
    }

    Map<String, String> labels() {
        return spec().get("template", "metadata", "labels").scalars();
    }

    ResolvedContainer container() {
        return server.container();
    }

    String variable(String name) {
        return container().variables().get(name).orElse("");
    }

    boolean isBitnami() {
        return Regexes.matches(container().image().reference(), ".*(bitnami|-debian-\\d+-r\\d).*")
                || !variable("BITNAMI_DEBUG").isEmpty()
                || container().mounts().stream().anyMatch(it -> it.path().startsWith("/bitnami/"));
    }

    /** An edit, in the chart's values where it is Bitnami's. */
    String edit(String plain, String values) {
        return isBitnami() ? "In the chart's values, " + values : plain;
    }

    /** The Secret that sets a variable. */
    Optional<SecretKey> secretOfVariable(String name) {
        return container().field().get("env").items().stream()
                .filter(variable -> variable.name().equals(name))
                .reduce((earlier, later) -> later)
                .flatMap(variable -> variable.get("valueFrom", "secretKeyRef").asOptional())
                .map(reference ->
                        new SecretKey(reference.name(), reference.get("key").orEmpty()));
    }

    /** The Secret that gives a mounted file. */
    Optional<SecretKey> secretAt(String path) {
        Optional<Projection.File> file = container().fileAt(path);
        if (file.isPresent()) {
            return file.filter(it -> it.from().isSecret())
                    .map(it -> new SecretKey(it.from().name().orEmpty(), it.key()));
        }
        return container().projectionsOver(path).stream()
                .filter(Projection::isSecret)
                .map(source -> new SecretKey(source.name().orEmpty(), PosixPaths.name(path)))
                .filter(key -> !namespace.valueOf(key).isEmpty())
                .findFirst();
    }

    /** Whether a switch among its variables is on, or comes from a Secret and so may be. */
    boolean maySwitchOn(String name) {
        return GivenSettings.isYes(variable(name)) || !ShellVariables.isKnown(variable(name));
    }
}

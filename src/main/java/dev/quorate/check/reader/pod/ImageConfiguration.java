package dev.quorate.check.reader.pod;

import com.google.common.collect.Iterables;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.model.profile.EngineSetting;
import dev.quorate.model.profile.StartupProfile;
import java.util.Optional;
import java.util.stream.Stream;

/** The configuration file that a container's image makes from its variables, unless a mount puts one there. */
public record ImageConfiguration(StartupProfile.GeneratedFile recipe, String directory, ResolvedContainer container) {
    static Optional<ImageConfiguration> of(EngineContainer server) {
        return server.engine().startup().generated().stream()
                .filter(it -> server.meets(it.when()))
                .findFirst()
                .flatMap(recipe -> recipe.directory().stream()
                        .flatMap(setting -> setting.kind() == EngineSetting.Kind.ENV
                                ? server.container().variables().get(setting.name()).stream()
                                : Stream.of(setting.name()))
                        .findFirst()
                        .map(directory ->
                                new ImageConfiguration(recipe, PosixPaths.normalise(directory), server.container())));
    }

    /** Whether the variable does nothing, because a mounted file takes the place of the one that it would go into. */
    static boolean ignores(EngineContainer server, String variable) {
        return Iterables.any(server.engine().startup().generated(), it -> it.takes(variable))
                && server.imageConfiguration()
                        .filter(it -> it.recipe.takes(variable) && it.isMounted())
                        .isPresent();
    }

    public String path() {
        return directory + "/" + recipe.name();
    }

    public boolean isMounted() {
        return container.fileAt(path()).isPresent();
    }
}

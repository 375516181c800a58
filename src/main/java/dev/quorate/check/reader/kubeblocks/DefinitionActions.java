package dev.quorate.check.reader.kubeblocks;

import dev.quorate.check.reader.pod.ConfigMaps;
import dev.quorate.check.reader.pod.MountedFiles;
import dev.quorate.check.reader.pod.VolumeMount;
import dev.quorate.check.reader.shell.LaunchedCommands;
import dev.quorate.check.reader.shell.ShellVariables;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.ensemble.LifecycleActions;
import dev.quorate.model.ensemble.LifecycleActions.Support;
import dev.quorate.model.ensemble.Membership;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.profile.LifecycleAction;
import dev.quorate.model.reading.ObjectLookup;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads a ComponentDefinition's lifecycle actions. Their shape tells the release, which the API version does not. */
final class DefinitionActions {
    private final Field spec;
    private final Field actions;
    private final MountedFiles scripts = new MountedFiles();

    DefinitionActions(Field spec, ObjectLookup lookup) {
        this.spec = spec;
        this.actions = spec.get("lifecycleActions");
        for (Field script : spec.get("scripts").items()) {
            String namespace = script.get("namespace").scalar().orElse("default");
            Optional<Field> data = new ConfigMaps(lookup, spec.manifest(), namespace)
                    .data(script.get("template").or(script.get("templateRef")));
            spec.get("runtime", "containers").items().stream()
                    .flatMap(container -> VolumeMount.readAll(container).stream())
                    .filter(mount -> script.get("volumeName").is(mount.volume()))
                    .forEach(mount -> scripts.add(mount, data, List.of()));
        }
    }

    static String nameOf(LifecycleAction action) {
        return switch (action) {
            case JOIN -> "memberJoin";
            case LEAVE -> "memberLeave";
            case ROLE_PROBE -> "roleProbe";
            case HAND_OVER -> "switchover";
        };
    }

    LifecycleActions read(String definition, EngineProfile engine, List<ComponentDefinition.DataVolume> volumes) {
        Map<LifecycleAction, LifecycleActions.Handler> handlers = new EnumMap<>(LifecycleAction.class);
        for (LifecycleAction action : LifecycleAction.values()) {
            Field field = actions.get(nameOf(action));
            handlers.put(action, new LifecycleActions.Handler(nameOf(action), support(field), field));
        }
        return new LifecycleActions(definition, engine, handlers, blindness(volumes), sizes());
    }

    /** Some releases of 0.x check no size, and stop a Cluster by giving it none. */
    static Optional<LifecycleActions.Sizes> defaultSizes(Manifest object) {
        return KubeBlocksApi.isAlpha(object)
                ? Optional.empty()
                : Optional.of(new LifecycleActions.Sizes(1, Membership.MOST_MEMBERS));
    }

    private Optional<LifecycleActions.Sizes> sizes() {
        Field limit = spec.get("replicasLimit");
        return limit.present()
                ? Optional.of(new LifecycleActions.Sizes(
                        limit.get("minReplicas").countOr(0),
                        limit.get("maxReplicas").countOr(Membership.MOST_MEMBERS)))
                : defaultSizes(spec.manifest());
    }

    private Support support(Field action) {
        if (action.get("builtinHandler")
                .text()
                .filter(it -> !it.equals("custom"))
                .isPresent()) {
            return Support.PRESENT;
        }
        Support support = Support.MISSING;
        for (Field handler : List.of(
                action, action.get("customHandler"), action.get("withCandidate"), action.get("withoutCandidate"))) {
            if (handler.get("http").present() || handler.get("grpc").present()) {
                return Support.PRESENT;
            }
            if (handler.get("exec").present()) {
                List<String> commandLine =
                        new ArrayList<>(handler.get("exec", "command").texts());
                commandLine.addAll(handler.get("exec", "args").texts());
                if (!new LaunchedCommands(commandLine, new ShellVariables(), scripts::text).doesNothing()) {
                    return Support.PRESENT;
                }
                support = Support.STUB;
            }
        }
        return support;
    }

    /** From 1.0, actions run in a sidecar that has the mounts of whichever container any one of them names. */
    private Optional<Field> blindness(List<ComponentDefinition.DataVolume> volumes) {
        List<Field> commands = actions.entries().stream()
                .map(action -> action.get("exec"))
                .filter(Field::present)
                .toList();
        boolean membership = List.of(LifecycleAction.values()).stream()
                .anyMatch(action -> actions.get(nameOf(action), "exec").present());
        boolean sees = commands.stream()
                .flatMap(command -> command.get("container").text().stream())
                .flatMap(name -> spec.get("runtime", "containers").named(name).stream())
                .flatMap(container -> VolumeMount.readAll(container).stream())
                .anyMatch(mount ->
                        volumes.stream().anyMatch(volume -> volume.names().contains(mount.volume())));
        boolean hasVolume = volumes.stream().anyMatch(volume -> !volume.names().isEmpty());
        return Optional.of(actions).filter(field -> membership && hasVolume && !sees);
    }
}

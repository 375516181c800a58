package dev.quorate.check.reader.server;

import dev.quorate.check.reader.pod.EngineContainer;
import dev.quorate.check.reader.pod.ResolvedContainer;
import dev.quorate.check.reader.shell.ShellVariables;
import dev.quorate.model.ensemble.IdentityValue;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.profile.EngineSetting;
import dev.quorate.model.value.LazyPattern;
import dev.quorate.model.value.Regexes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a server is known and accepted by, apart from the list of members. */
public record ServerIdentity(EngineContainer server) {
    private static final String SUM = "\\$\\(\\(.{1,160}\\+.{1,160}\\)\\)";
    private static final String NUMBER = "\\d{1,9}";
    private static final String NAME = "[A-Za-z_]\\w*";

    /** Those that are in view. */
    public Map<String, IdentityValue> values() {
        ResolvedContainer container = server.container();
        Map<String, IdentityValue> values = new LinkedHashMap<>();
        EngineProfile.Hazards hazards = server.engine().hazards();
        // The scripts of a published image turn on only what its variables ask for.
        boolean scriptsKnown = server.startInView()
                || (container.variables().isComplete()
                        && server.engine().stockImage(container.image()).isPresent());
        if (!hazards.handshakes().isEmpty() && scriptsKnown && container.showsAllFiles()) {
            String text = server.settingsText();
            hazards.handshakes().forEach((name, pattern) -> {
                LazyPattern transition = hazards.transitions().get(name);
                boolean either = transition != null && transition.matcher(text).find();
                values.put(
                        name,
                        new IdentityValue(
                                pattern.matcher(text).find() ? "on" : "off",
                                container.field(),
                                either ? IdentityValue.Effect.TOLERATED : IdentityValue.Effect.BREAKS_PEERING));
            });
        }
        for (String name :
                server.engine().peers().map(EngineProfile.Peers::idVariables).orElse(List.of())) {
            List<String> written = container.variables().assignments(name);
            (written.isEmpty() ? container.variables().declared(name).stream() : written.stream())
                    .flatMap(it -> firstId(it).stream())
                    .findFirst()
                    .ifPresent(id -> values.putIfAbsent(
                            "first server id",
                            new IdentityValue(id, container.field(), IdentityValue.Effect.BREAKS_PEERING)));
        }
        server.engine()
                .clustering()
                .identities()
                .forEach((name, settings) -> identity(settings)
                        .ifPresent(value -> values.put(
                                name,
                                new IdentityValue(value, container.field(), IdentityValue.Effect.BREAKS_PEERING))));
        return values;
    }

    /** As the first pod has it. A default counts only where nothing out of view could replace it. */
    private Optional<String> identity(List<EngineSetting> settings) {
        ResolvedContainer container = server.container();
        return server.first(settings).stream()
                .findFirst()
                .or(() -> settings.stream()
                        .filter(it -> it.kind() == EngineSetting.Kind.DEFAULT && server.isInFullView())
                        .map(EngineSetting::name)
                        .findFirst())
                .map(it -> container.withPodFields(
                        it,
                        Map.of(
                                "metadata.name",
                                container.field().manifest().id().name() + "-0",
                                "metadata.namespace",
                                container.field().manifest().id().namespace())))
                .filter(ShellVariables::isKnown);
    }

    /** The settings with which a member may run, and yet be turned away by its peers. */
    Set<String> rejoinSettings() {
        Set<String> settings = new HashSet<>();
        server.engine()
                .hazards()
                .rejoinSettings()
                .map(it -> it.matcher(server.settingsText()))
                .ifPresent(setting -> {
                    while (setting.find()) {
                        settings.add(setting.group());
                    }
                });
        return settings;
    }

    /** A number, or the sum of the pod's ordinal and of numbers, which variables may hold. */
    private Optional<String> firstId(String written) {
        if (!Regexes.matches(written, SUM)) {
            return Optional.of(written).filter(it -> Regexes.matches(it, NUMBER));
        }
        ShellVariables variables = server.container().variables();
        long offset = 0;
        List<String> unknown = new ArrayList<>();
        for (String term : written.substring(3, written.length() - 2).split("\\+", -1)) {
            String reference = Regexes.matches(term.strip(), NAME) ? "$" + term.strip() : term.strip();
            String value = variables.expand(reference).strip();
            if (Regexes.matches(value, NUMBER)) {
                offset += Long.parseLong(value);
            } else {
                unknown.add(reference.replaceAll("[${}]", ""));
            }
        }
        // A shell takes a variable that nothing sets for 0.
        if (variables.isComplete()
                && unknown.stream().anyMatch(it -> variables.get(it).isPresent() || !Regexes.matches(it, NAME))) {
            unknown.removeIf(
                    it -> Regexes.matches(it, NAME) && variables.get(it).isEmpty());
        }
        return unknown.size() <= 1 || Regexes.matches(written, ".*\\+\\d+\\)\\)")
                ? Optional.of(Long.toString(offset))
                : Optional.empty();
    }
}

package dev.quorate.check.reader.statefulset;

import com.google.re2j.Matcher;
import dev.quorate.check.reader.pod.EngineContainer;
import dev.quorate.check.reader.pod.EngineContainerFinder;
import dev.quorate.check.reader.pod.ResolvedContainer;
import dev.quorate.check.reader.shell.ShellVariables;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.ensemble.Membership;
import dev.quorate.model.pod.Member;
import dev.quorate.model.profile.DataProfile;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.profile.EngineSetting;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.reading.StoredData;
import dev.quorate.model.value.Declared;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;

/** What a StatefulSet's servers are told of the data as a whole, whether or not they vote. */
record StatefulSetData(Manifest set, EngineContainer server, ObjectLookup lookup) {
    static Optional<StoredData> of(
            Manifest set, EngineContainerFinder servers, List<EngineProfile> candidates, ObjectLookup lookup) {
        List<EngineProfile> concerned = candidates.stream()
                .filter(it ->
                        !it.data().backends().isEmpty() || it.data().copies().isPresent())
                .toList();
        return servers.inAnyMode(concerned)
                .map(server -> new StatefulSetData(set, server, lookup))
                .map(it -> new StoredData(
                        it.backend(), it.server.engine().data().copies().flatMap(it::replication)));
    }

    private Optional<StoredData.Backend> backend() {
        String text = server.settingsText();
        for (DataProfile.BackendSign sign : server.engine().data().backends()) {
            Matcher found = sign.pattern().matcher(text);
            if (found.find()) {
                return sign.name()
                        .map(name -> new StoredData.Backend(
                                server.engine().title(),
                                found.groupCount() == 0 ? name : name.replace("$1", String.valueOf(found.group(1))),
                                server.container().field()));
            }
        }
        return Optional.empty();
    }

    /** A lone pod is often one of several workloads that nothing ties together, unless it is the only voter too. */
    private Optional<StoredData.Replication> replication(DataProfile.Copies copies) {
        Field replicas = set.read().get("spec", "replicas");
        OptionalInt own = Membership.sizeIn(replicas);
        if (own.isEmpty() || !holds(server, copies)) {
            return Optional.empty();
        }
        int holders = own.getAsInt()
                + SiblingSets.of(set, server, lookup).all().stream()
                        .filter(it -> holds(it.server(), copies))
                        .mapToInt(SiblingSets.Sibling::replicas)
                        .sum();
        boolean whole = !server.roles().isEmpty()
                && server.role().equals(Optional.of(Member.Role.VOTER))
                && new StatefulSetMembers(set, server)
                        .outsideVoters(own.getAsInt())
                        .isEmpty();
        // Brokers whose release has no other StatefulSet, or whose others are in view, are all there are.
        boolean certain = whole
                || (holders > 1
                        && set.labels().keySet().stream()
                                .anyMatch(
                                        server.engine().clustering().siblings().labels()::contains));
        return StoredData.Replication.of(
                        server.engine(),
                        new Declared<>(holders, replicas),
                        certain,
                        name -> setting(name, copies),
                        server.isInFullView()
                                && !copies.otherDefaults()
                                        .matches(server.container().image().reference()))
                .filter(it -> holders > 0 && (whole || holders > 1 || wasSeveral(set, lookup)));
    }

    static boolean wasSeveral(Manifest set, ObjectLookup lookup) {
        return lookup.earlier(set.id(), set)
                .filter(old ->
                        Membership.sizeIn(old.read().get("spec", "replicas")).orElse(0) > 1)
                .isPresent();
    }

    private static boolean holds(EngineContainer server, DataProfile.Copies copies) {
        List<String> roles = server.roles();
        return roles.isEmpty()
                || roles.stream().anyMatch(it -> it.contains(copies.holder()) || !ShellVariables.isKnown(it));
    }

    private Optional<Declared<String>> setting(String name, DataProfile.Copies copies) {
        ResolvedContainer container = server.container();
        return copies.variablePrefixes().stream()
                .map(prefix -> prefix + name.toUpperCase(Locale.ROOT).replace('.', '_'))
                .flatMap(variable -> container
                        .variables()
                        .get(variable)
                        .map(value -> new Declared<>(value, container.fieldOfVariable(variable)))
                        .stream())
                .findFirst()
                .or(() -> server.values(new EngineSetting(EngineSetting.Kind.CONFIG, name, "", "", false)).stream()
                        .reduce((earlier, later) -> later)
                        .map(value -> new Declared<>(value, container.field())));
    }
}

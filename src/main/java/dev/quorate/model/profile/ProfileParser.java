package dev.quorate.model.profile;

import dev.quorate.manifest.Field;
import dev.quorate.model.value.Declared;
import dev.quorate.model.value.NamePattern;
import dev.quorate.model.value.Quantity;
import dev.quorate.model.value.Version;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Reads an engine's profile that follows its schema. */
final class ProfileParser {
    private ProfileParser() {}

    static EngineProfile profile(String id, Field root) {
        Field voting = root.get("voting");
        Field recognition = root.get("recognition");
        return new EngineProfile(
                id,
                root.get("title").text().orElseThrow(),
                new EngineProfile.Voting(
                        voting.get("perRange").isTrue(),
                        count(voting.get("fewestVoters"), 1),
                        count(voting.get("mostFailures"), Integer.MAX_VALUE)),
                Quantity.read(root.get("memory", "floor")).map(Declared::value).orElse(Quantity.ZERO),
                byKey(root.get("memory", "reservations"), EngineSetting::readAll),
                actions(root.get("actions")),
                new EngineProfile.Recognition(
                        recognition.get("cues").texts(),
                        ProfilePatterns.names(recognition.get("images")),
                        ProfilePatterns.names(recognition.get("aliases")),
                        commands(recognition.get("servers")),
                        commands(recognition.get("standalone")),
                        commands(recognition.get("lookAlikes")),
                        ProfilePatterns.names(recognition.get("embedded", "images")),
                        recognition.get("embedded", "config").text().orElse(""),
                        new EngineProfile.Setup(
                                recognition.get("requires").mapItems(ProfilePatterns::read),
                                recognition.get("unless").mapItems(ProfilePatterns::read),
                                recognition.get("clustered").mapItems(ProfilePatterns::read),
                                recognition.get("presumed").isTrue()),
                        recognition
                                .get("signs")
                                .mapItems(it -> new EngineProfile.Sign(
                                        EngineSetting.readAll(it.get("settings")),
                                        it.get("ports").texts())),
                        EngineSetting.readAll(recognition.get("counterSigns"))),
                root.get("configVariables").texts(),
                root.get("layouts").mapItems(ProfileParser::layout),
                root.get("stockImages")
                        .mapItems(it -> new EngineProfile.StockImage(
                                ProfilePatterns.names(it.get("images")),
                                it.get("volumes").texts(),
                                it.get("scripts").texts(),
                                it.get("reservations").scalars(),
                                it.get("ignores").texts(),
                                it.get("keepsDefaults").isTrue())),
                root.get("peers").asOptional().map(ProfileParser::peers),
                Clustering.read(root.get("clustering")),
                DataProfile.read(root.get("data")),
                new EngineProfile.Restarts(
                        root.get("restarts", "byHand").isTrue(),
                        root.get("restarts", "unsealedBy").asOptional().map(ProfilePatterns::read),
                        ProfilePatterns.names(root.get("restarts", "checksThatAwaitPeers"))),
                new EngineProfile.PeerTls(
                        EngineSetting.readAll(root.get("peerTls", "authority")),
                        EngineSetting.readAll(root.get("peerTls", "certificate")),
                        EngineSetting.readAll(root.get("peerTls", "clientCertificate")),
                        EngineSetting.readAll(root.get("peerTls", "allowedNames")),
                        EngineSetting.readAll(root.get("peerTls", "allowedHosts"))),
                new EngineProfile.Scripts(
                        ProfilePatterns.names(root.get("joinCommands")),
                        ProfilePatterns.names(root.get("leaveCommands")),
                        ProfilePatterns.names(root.get("joiningImages")),
                        ProfilePatterns.names(root.get("removingCharts"))),
                new EngineProfile.Hazards(
                        EngineSetting.readAll(root.get("recovery")),
                        ProfilePatterns.names(root.get("quorumChecks")),
                        ProfilePatterns.names(root.get("localChecks")),
                        ProfilePatterns.names(root.get("processChecks")),
                        root.get("rejoinSettings").asOptional().map(ProfilePatterns::read),
                        byKey(root.get("handshakes"), ProfilePatterns::read),
                        byKey(root.get("transitions"), ProfilePatterns::read)),
                StartupProfile.read(root.get("startup")),
                new EngineProfile.Ports(
                        root.get("ports", "peer").mapItems(ProfileParser::ports), ports(root.get("ports", "other"))),
                new EngineProfile.Growth(
                        EngineSetting.readAll(root.get("growth", "quota")),
                        EngineSetting.readAll(root.get("growth", "purge")),
                        EngineSetting.readAll(root.get("growth", "compaction"))),
                root.get("kubeblocks", "serviceKinds").texts(),
                root.get("kubeblocks", "addOns").mapItems(ProfileParser::addOn),
                UpgradePaths.read(root.get("versions")),
                root.get("managed").asOptional().map(ProfileParser::managed));
    }

    private static List<Integer> ports(Field list) {
        return list.mapItems(port -> count(port, 0));
    }

    private static OperatorProfile managed(Field field) {
        return new OperatorProfile(
                field.get("image").text().orElseThrow(),
                ProfilePatterns.names(field.get("owned")),
                field.get("escapes").isTrue(),
                field.get("elements").isTrue(),
                field.get("buildNumbers").isTrue(),
                field.get("movesLeader").isTrue(),
                field.get("finalizesUpgrades").isTrue(),
                field.get("needsBash").isTrue(),
                field.get("defragments").isTrue(),
                field.get("adopts").isTrue(),
                field.get("backsUp").isTrue(),
                field.get("backupPorts").mapItems(it -> it.countOr(0)),
                field.get("restoresSince")
                        .mapItems(it -> it.text().flatMap(Version::parse).orElseThrow()),
                field.get("oldest").text().flatMap(Version::parse).orElseThrow());
    }

    static EngineProfile.Condition condition(Field when) {
        return new EngineProfile.Condition(
                ProfilePatterns.names(when.get("images")),
                when.get("programs").texts(),
                when.get("mounts").texts(),
                EngineSetting.readAll(when.get("settings")));
    }

    private static EngineProfile.Layout layout(Field field) {
        return new EngineProfile.Layout(
                condition(field.get("when")),
                field.get("workingDirectory").text().orElse("/"),
                byKey(field.get("directories"), EngineSetting::readAll));
    }

    private static EngineProfile.Peers peers(Field field) {
        return new EngineProfile.Peers(
                EngineSetting.readAll(field.get("from")),
                ProfilePatterns.capturing(field.get("entry")),
                field.get("nonVoter").asOptional().map(ProfilePatterns::read),
                field.get("binding").isTrue(),
                byKey(field.get("marks"), ProfilePatterns::capturing),
                EngineSetting.readAll(field.get("count")),
                field.get("idVariables").texts(),
                EngineSetting.readAll(field.get("advertised")),
                field.get("traces").asOptional().map(ProfilePatterns::read),
                field.get("hostLists").scalars(),
                EngineSetting.readAll(field.get("discovery")));
    }

    private static EngineProfile.AddOn addOn(Field field) {
        return new EngineProfile.AddOn(
                new NamePattern(List.of(ProfilePatterns.read(field.get("definitions")))),
                field.get("components").texts(),
                field.get("legacyDefinitions").texts(),
                byKey(field.get("volumes"), Field::texts),
                byKey(field.get("legacyVolumes").or(field.get("volumes")), Field::texts),
                field.get("updateStrategy").text().orElse("Serial"),
                count(field.get("votingOrdinals"), Integer.MAX_VALUE),
                actions(field.get("lacks")),
                actions(field.get("uncertainBeforeV1")),
                field.get("restartingConfigs").texts(),
                field.get("peerTls").isTrue(),
                field.get("peerTlsVariable").text().orElse(""),
                field.get("peerService").text().orElse(""));
    }

    private static Set<LifecycleAction> actions(Field list) {
        return list.texts().stream()
                .map(name ->
                        LifecycleAction.valueOf(name.toUpperCase(Locale.ROOT).replace('-', '_')))
                .collect(Collectors.toUnmodifiableSet());
    }

    private static List<List<String>> commands(Field list) {
        return list.texts().stream().map(line -> Arrays.asList(line.split(" "))).toList();
    }

    private static int count(Field field, int defaultValue) {
        return field.count(Integer.MAX_VALUE).orElse(defaultValue);
    }

    static <T> Map<String, T> byKey(Field mapping, Function<Field, T> read) {
        Map<String, T> values = new LinkedHashMap<>();
        mapping.entries().forEach(entry -> values.put(entry.key(), read.apply(entry)));
        return values;
    }
}

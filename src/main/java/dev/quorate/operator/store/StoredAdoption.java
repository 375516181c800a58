package dev.quorate.operator.store;

import dev.quorate.cluster.spec.Inheritance;
import dev.quorate.cluster.spec.Transport;
import dev.quorate.cluster.spec.Transport.Security;
import dev.quorate.cluster.state.Adoption;
import java.util.List;
import java.util.Map;

/** The part of {@link StoredRecord} that an adopted cluster has. */
record StoredAdoption(
        String stage,
        String statefulSet,
        String peerService,
        Connections connections,
        List<String> hostNames,
        Map<String, Integer> ports,
        List<KeptService> services,
        List<Old> members) {

    record Connections(
            String clients, String peers, int securePort, boolean plainToo, boolean login, String signedTokens) {}

    record KeptService(String name, Map<String, String> selector, String manifest) {}

    record Old(String name, String address, long id, boolean listed, boolean retired) {}

    static StoredAdoption of(Adoption adoption) {
        Inheritance inheritance = adoption.inheritance();
        Transport transport = inheritance.transport();
        return new StoredAdoption(
                spell(adoption.stage()),
                inheritance.statefulSet(),
                inheritance.peerService(),
                new Connections(
                        spell(transport.clients()),
                        spell(transport.peers()),
                        transport.securePort(),
                        transport.plainToo(),
                        transport.login(),
                        transport.signedTokens()),
                inheritance.hostNames(),
                inheritance.ports(),
                inheritance.services().stream()
                        .map(it -> new KeptService(it.name(), it.selector(), it.manifest()))
                        .toList(),
                adoption.members().stream()
                        .map(it -> new Old(it.name(), it.address(), it.id(), it.listed(), it.retired()))
                        .toList());
    }

    Adoption toState() {
        Transport transport = new Transport(
                StoredRecord.parse(connections.clients(), Security.values(), StoredAdoption::spell),
                StoredRecord.parse(connections.peers(), Security.values(), StoredAdoption::spell),
                connections.securePort(),
                connections.plainToo(),
                connections.login(),
                connections.signedTokens());
        return new Adoption(
                StoredRecord.parse(stage, Adoption.Stage.values(), StoredAdoption::spell),
                new Inheritance(
                        statefulSet,
                        peerService,
                        transport,
                        hostNames,
                        ports,
                        services.stream()
                                .map(it -> new Inheritance.ClientService(it.name(), it.selector(), it.manifest()))
                                .toList()),
                members.stream()
                        .map(it -> new Adoption.OldMember(it.name(), it.address(), it.id(), it.listed(), it.retired()))
                        .toList());
    }

    private static String spell(Adoption.Stage stage) {
        return switch (stage) {
            case JOINING -> "JOINING";
            case WITHDRAWING -> "WITHDRAWING";
            case RETIRING -> "RETIRING";
            case COMPLETE -> "COMPLETE";
            case CLOSED -> "CLOSED";
        };
    }

    private static String spell(Security security) {
        return switch (security) {
            case PLAIN -> "PLAIN";
            case SELF_SIGNED -> "SELF_SIGNED";
            case TLS -> "TLS";
            case MUTUAL_TLS -> "MUTUAL_TLS";
        };
    }
}

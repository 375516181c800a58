package dev.quorate.cluster.driver;

import dev.quorate.cluster.spec.Inheritance;
import dev.quorate.cluster.spec.Transport;
import dev.quorate.cluster.state.Adoption;
import dev.quorate.cluster.state.Adoption.OldMember;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The cluster demo, as it adopts the StatefulSet old. */
public final class Adoptions {
    private Adoptions() {}

    public static ClusterNames of(Transport transport, Map<String, Integer> ports, List<OldMember> members) {
        Inheritance.ClientService service =
                new Inheritance.ClientService("old", Map.of("app", "old"), "{\"kind\": \"Service\"}");
        Inheritance inheritance =
                new Inheritance("old", "old-headless", transport, List.of("old.db.svc"), ports, List.of(service));
        return new ClusterNames(
                "db",
                "demo",
                transport.needsCertificates(),
                new Adoption(Adoption.Stage.JOINING, inheritance, members),
                false);
    }

    public static ClusterNames of(Transport transport, String... unvetted) {
        return of(transport, Map.of(), Stream.of(unvetted).map(OldMember::named).toList());
    }
}

package dev.quorate.check.reader.kubeblocks;

import dev.quorate.manifest.Field;
import dev.quorate.model.ensemble.Workload;
import dev.quorate.model.profile.EngineProfile.AddOn;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** How a component's members reach and trust each other. */
record PeerSettings(Component component, ComponentDefinition definition) {
    private static final List<Object> HOST_NETWORK = List.of("metadata", "annotations", KubeBlocksApi.HOST_NETWORK);

    /** The Cluster's annotation lists components, so this is a stand-in for it: whether it lists this one. */
    static Field hostNetworkAnnotation(Component component) {
        Field annotation = component.manifest().read().follow(HOST_NETWORK);
        return annotation.standingFor(
                List.of(annotation.orEmpty().split(",", -1)).contains(component.name()));
    }

    static boolean asksForHostNetwork(Component component) {
        return hostNetworkSwitch(component).is("true");
    }

    private static Field hostNetworkSwitch(Component component) {
        Field own = component.get("network").get("hostNetwork");
        Field annotation = hostNetworkAnnotation(component);
        return !own.is("true") && annotation.is("true") ? annotation : own;
    }

    void addTo(Workload.Builder workload) {
        addTls(workload);
        known(AddOn::peerService).ifPresent(name -> addService(workload, name));
        // With this in its definition, KubeBlocks gives a pod on the host's network other ports.
        definition.field("hostNetwork").ifPresent(ports -> {
            boolean onHost = ports.present() && asksForHostNetwork(component);
            workload.identifiedBy(
                    "network of the members", onHost ? "the host's" : "the pods'", hostNetworkSwitch(component));
        });
        definition
                .field("disableDefaultHeadlessService")
                .ifPresent(
                        off -> workload.identifiedBy("headless Service", off.is("true") ? "absent" : "present", off));
        Field transform = component.get("rsmTransformPolicy");
        workload.identifiedBy("kind of workload", transform.scalar().orElse("ToSts"), transform);
    }

    /** In most add-ons of other engines, TLS is for clients. */
    private void addTls(Workload.Builder workload) {
        if (definition.engine().isGeneric()
                || !definition.addOn().map(AddOn::peerTls).orElse(true)) {
            return;
        }
        Field tls = component.get("tls");
        Optional<Field> optOut =
                known(AddOn::peerTlsVariable).flatMap(this::variable).filter(it -> it.is("false"));
        boolean secure = tls.isTrue() && optOut.isEmpty();
        workload.identifiedBy(
                "protocol between peers",
                secure ? "TLS" : "plain text",
                optOut.filter(it -> tls.isTrue()).orElse(tls));
        if (secure) {
            Field issuer = component.get("issuer").get("name");
            workload.identifiedBy(
                    "issuer of the peers' certificates", issuer.scalar().orElse("KubeBlocks"), issuer);
        }
    }

    /** Listing the Service is what makes KubeBlocks create it, and only a load balancer has an address of its own. */
    private void addService(Workload.Builder workload, String name) {
        Field service = component.get("services").namedOrEnd(name);
        String address = !service.get("podService").is("true")
                ? "its pod's name"
                : service.get("serviceType").is("LoadBalancer") ? "a load balancer" : "a Service's name";
        workload.identifiedBy("address of each peer", address, service.present() ? service : component.get("services"));
    }

    /** A definition of one's own is usually a copy of the stock one. */
    private Optional<String> known(Function<AddOn, String> fact) {
        for (AddOn addOn :
                definition.addOn().map(List::of).orElse(definition.engine().addOns())) {
            String value = fact.apply(addOn);
            if (!value.isEmpty()) {
                return Optional.of(value);
            }
        }
        return Optional.empty();
    }

    private Optional<Field> variable(String name) {
        Optional<Field> own = component.get("env").named(name);
        return own.or(() -> definition.field("vars").flatMap(vars -> vars.named(name)))
                .map(it -> it.get("value"));
    }
}

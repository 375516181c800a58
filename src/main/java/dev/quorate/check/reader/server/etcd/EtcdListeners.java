package dev.quorate.check.reader.server.etcd;

import dev.quorate.check.reader.server.settings.ListenUrl;
import dev.quorate.model.server.Listener;
import dev.quorate.model.server.Listeners;
import dev.quorate.model.value.Version;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Where etcd listens, by its options. */
final class EtcdListeners {
    private static final Set<String> LATER_PATHS = Set.of("/livez", "/readyz");
    private static final List<Version> LATER_PATHS_SINCE = List.of(new Version(3, 4, 29), new Version(3, 5, 11));

    private static final String METRICS_PATHS = "/(health|metrics|(livez|readyz)(/.+)?)";
    private static final String CLIENT_PATHS = METRICS_PATHS + "|/(version|(v2|v3|v3beta|debug|config)/.*)";

    private final EtcdOptions options;

    private EtcdListeners(EtcdOptions options) {
        this.options = options;
    }

    /**
     * Reads them.
     *
     * @param alone whether the pod has no other container that may listen
     */
    static Listeners of(EtcdOptions options, boolean alone) {
        Set<String> unserved = LATER_PATHS_SINCE.stream()
                        .anyMatch(since -> since.sameSeries(options.release())
                                && options.release().isBefore(since))
                ? LATER_PATHS
                : Set.of();
        if (!options.apply()) {
            return new Listeners(List.of(), false, unserved, Set.of());
        }
        EtcdListeners reader = new EtcdListeners(options);
        boolean httpApart = options.isGiven("listen-client-http-urls");
        List<Optional<List<Listener>>> all = List.of(
                reader.at(
                        "listen-peer-urls",
                        "http://localhost:2380",
                        Listener.Role.PEER,
                        "/(version|members|raft|leases|downgrade).*"),
                reader.at(
                        "listen-client-urls",
                        "http://localhost:2379",
                        Listener.Role.CLIENT,
                        httpApart ? "" : CLIENT_PATHS),
                reader.at("listen-client-http-urls", "", Listener.Role.CLIENT, CLIENT_PATHS),
                reader.at("listen-metrics-urls", "", Listener.Role.MONITORING, METRICS_PATHS));
        return new Listeners(
                all.stream().flatMap(Optional::stream).flatMap(List::stream).toList(),
                alone && all.stream().allMatch(Optional::isPresent),
                unserved,
                Set.of());
    }

    /** Nothing if they are not known. */
    private Optional<List<Listener>> at(String name, String fallback, Listener.Role role, String paths) {
        return options.valueOr(name, fallback)
                .flatMap(list -> list.isEmpty() ? Optional.of(List.<ListenUrl>of()) : ListenUrl.allIn(list))
                .map(urls -> urls.stream()
                        .map(url -> new Listener(
                                role,
                                url.port(),
                                Listener.Reach.of(url.host()),
                                url.tls() ? securityFor(role) : Listener.Security.PLAIN,
                                paths,
                                !options.isGiven(name),
                                options.fieldOf(name)))
                        .toList());
    }

    /** A trusted CA alone makes etcd ask for certificates. With one that it makes for itself, it asks for none. */
    private Listener.Security securityFor(Listener.Role role) {
        String prefix = role == Listener.Role.PEER ? "peer-" : "";
        if (options.isOn(prefix + "auto-tls") && !options.isGiven(prefix + "cert-file")) {
            return Listener.Security.TLS;
        }
        return options.isOn(prefix + "client-cert-auth")
                        || options.value(prefix + "trusted-ca-file")
                                .filter(it -> !it.isEmpty())
                                .isPresent()
                ? Listener.Security.MUTUAL_TLS
                : Listener.Security.TLS;
    }
}

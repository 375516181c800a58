package dev.quorate.cluster.spec;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What an adopted cluster's members keep of the StatefulSet's, so that the same clients reach them.
 *
 * @param peerService the StatefulSet's serviceName
 * @param hostNames the DNS names and IP addresses that the members' certificate must also cover
 * @param ports by the names that the Services target, each with its number on the old pods
 * @param services those through which clients reach any member
 */
public record Inheritance(
        String statefulSet,
        String peerService,
        Transport transport,
        List<String> hostNames,
        Map<String, Integer> ports,
        List<ClientService> services) {
    /** Services select by it, and network policies seldom do. */
    private static final String COMPONENT = "app.kubernetes.io/component";

    /** Its manifest is JSON, to make it again from if it goes with the StatefulSet's chart. */
    public record ClientService(String name, Map<String, String> selector, String manifest) {
        public ClientService {
            selector = Collections.unmodifiableMap(new TreeMap<>(selector));
        }
    }

    public Inheritance {
        ports = Collections.unmodifiableMap(new TreeMap<>(ports));
    }

    public Inheritance withLogin(boolean known) {
        return new Inheritance(statefulSet, peerService, transport.withLogin(known), hostNames, ports, services);
    }

    /**
     * These labels with those of the Services' selectors. Git decides what a Service selects, so it is the pods that follow. One that is
     * not to have clients lacks a single label of each, and so still passes most network policies.
     */
    public Map<String, String> label(Map<String, String> own, boolean serves) {
        Map<String, String> labels = new TreeMap<>(own);
        services.forEach(service -> labels.putAll(service.selector()));
        if (!serves) {
            services.stream()
                    .map(service -> service.selector().keySet())
                    .forEach(keys -> labels.remove(keys.contains(COMPONENT) ? COMPONENT : Collections.max(keys)));
        }
        return labels;
    }
}

package dev.quorate.check.reader.statefulset;

import dev.quorate.check.reader.pod.EngineContainer;
import dev.quorate.check.reader.shell.ShellVariables;
import dev.quorate.manifest.Field;
import dev.quorate.model.ensemble.IdentityValue;
import dev.quorate.model.profile.EngineProfile;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The ids and addresses by which a StatefulSet's members know each other. */
final class ListedIdentities {
    private static final Pattern URL = Pattern.compile("([^:]+)://([^:,]+):([^,/\\s]+)");

    private final Optional<EngineProfile.Peers> format;
    private final Field container;
    private final Field service;
    private final Optional<String> namespace;
    private final Predicate<String> isOwnPod;

    /** Those that come from no entry of the list. */
    private final Map<String, IdentityValue> others = new LinkedHashMap<>();

    ListedIdentities(EngineContainer server, Field service, Optional<String> namespace, Predicate<String> isOwnPod) {
        this.format = server.engine().peers();
        this.container = server.container().field();
        this.service = service;
        this.namespace = namespace;
        this.isOwnPod = isOwnPod;
    }

    /** Notes that there is a list, or surely none. */
    void addPresence(boolean given) {
        others.put(
                "list of members",
                new IdentityValue(given ? "given" : IdentityValue.NONE, container, IdentityValue.Effect.GATHERS));
    }

    /** What the list says of each member beside its name, such as "server id of zk-0". */
    Map<String, IdentityValue> values(List<ListEntry> entries, Set<String> hosts) {
        Map<String, IdentityValue> values = new LinkedHashMap<>();
        format.ifPresent(peers -> {
            List<String> identities = ListEntry.identities(entries, peers);
            for (int at = 0; at < entries.size(); at++) {
                identify(values, entries.get(at), identities.get(at), peers);
            }
            if (ListEntry.haveNamesakes(entries, peers)) {
                values.replaceAll((what, value) -> value.that(IdentityValue.Fit.UNKNOWN));
            }
        });
        values.putAll(others);
        if (!hosts.isEmpty()) {
            values.put(
                    "list of peers",
                    new IdentityValue(String.join(", ", hosts), container, IdentityValue.Effect.OVERLAPS));
        }
        return values;
    }

    private void identify(Map<String, IdentityValue> values, ListEntry entry, String known, EngineProfile.Peers peers) {
        IdentityValue.Fit fit = fitOf(entry.host());
        peers.identityValues()
                .forEach((what, pattern) -> entry.part(pattern)
                        .ifPresent(value -> identify(
                                values,
                                what + " of " + entry.name(),
                                value,
                                what.equals("peer service") ? fit : IdentityValue.Fit.UNKNOWN)));
        if (entry.lacksDomain()) {
            identify(values, "peer service of " + entry.name(), IdentityValue.NONE, IdentityValue.Fit.STRAY);
        }
        identify(values, "address of " + known, entry.address().host(), IdentityValue.Fit.UNKNOWN);
        entry.address().namespace().ifPresent(it -> identify(values, "namespace in the address of " + known, it, fit));
    }

    /** The URL that the first pod gives as its own. */
    void addAdvertised(String written, String firstPod, EngineContainer server) {
        Matcher url = URL.matcher(server.container()
                .withPodFields(
                        written,
                        Map.of(
                                "metadata.name", firstPod,
                                "status.podIP", "<pod IP>",
                                "status.hostIP", "<node IP>",
                                "spec.nodeName", "<node name>")));
        if (!url.lookingAt()) {
            return;
        }
        String host = url.group(2);
        PeerAddress address = PeerAddress.of(host, namespace, isOwnPod);
        String[] labels = host.split("\\.", -1);
        boolean throughService =
                isOwnPod.test(address.host()) && labels.length > 1 && !(labels.length > 2 && labels[2].equals("svc"));
        identify(others, "advertised peer scheme", url.group(1), IdentityValue.Fit.UNKNOWN);
        identify(
                others,
                "advertised peer host",
                throughService ? labels[0] + "." + labels[1] : address.host(),
                fitOf(host));
        address.namespace().ifPresent(it -> identify(others, "namespace in the advertised peer host", it, fitOf(host)));
        identify(others, "advertised peer port", url.group(3), IdentityValue.Fit.UNKNOWN);
    }

    IdentityValue.Fit fitOf(String host) {
        return isOwnPod.test(host.split("\\.", 2)[0])
                ? PeerAddress.fit(host, service.orEmpty(), namespace)
                : IdentityValue.Fit.UNKNOWN;
    }

    private void identify(Map<String, IdentityValue> values, String what, String value, IdentityValue.Fit fit) {
        if (ShellVariables.isKnown(value)) {
            values.put(what, new IdentityValue(value, container, IdentityValue.Effect.BREAKS_PEERING, fit));
        }
    }
}

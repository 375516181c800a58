package dev.quorate.check.reader.statefulset;

import com.google.re2j.Matcher;
import dev.quorate.check.reader.shell.ShellVariables;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.value.LazyPattern;
import dev.quorate.model.value.PortNumbers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * One member, as the engine's list has it.
 *
 * @param name its pod's if that is one of the set's, and otherwise the first that the entry gives
 * @param alias the name that the entry gives it beside its host
 * @param position its place in its list, counted from one
 */
record ListEntry(String text, String name, Optional<String> alias, String host, PeerAddress address, int position) {
    /** What a profile's pattern finds in it. */
    Optional<String> part(LazyPattern pattern) {
        Matcher matcher = pattern.matcher(text);
        return matcher.find() ? LazyPattern.firstGroup(matcher) : Optional.empty();
    }

    /** Those on which its peers call it. */
    List<Integer> ports(EngineProfile.Peers peers) {
        List<Integer> ports = new ArrayList<>();
        peers.identityValues().forEach((what, pattern) -> {
            if (what.contains("peer port")) {
                for (String port : part(pattern).orElse("").split(":", -1)) {
                    PortNumbers.parse(port).ifPresent(ports::add);
                }
            }
        });
        return ports;
    }

    Optional<Boolean> tls() {
        return Optional.of(text.contains("https://")).filter(it -> text.contains("://"));
    }

    /** Whether its host is the name of this Service, in any of its forms. */
    boolean goesThrough(String service, Optional<String> namespace) {
        String[] labels = host.split("\\.", -1);
        return labels[0].equals(service)
                && (labels.length == 1
                        || (namespace.equals(Optional.of(labels[1]))
                                && (labels.length == 2 || labels[2].equals("svc"))));
    }

    /** Whether the label after the first is empty, as a variable that has lost its value leaves it. */
    boolean lacksDomain() {
        String[] labels = host.split("\\.", -1);
        return labels.length > 1 && labels[1].isEmpty();
    }

    /** What the other members know each by. A list with neither names nor ids numbers its servers by their places. */
    static List<String> identities(List<ListEntry> entries, EngineProfile.Peers peers) {
        Map<String, String> ids = new HashMap<>();
        List<String> identities = new ArrayList<>();
        for (ListEntry entry : entries) {
            Optional.ofNullable(peers.identityValues().get("server id"))
                    .flatMap(entry::part)
                    .filter(ShellVariables::isKnown)
                    .ifPresent(id -> ids.put(entry.name, id));
            identities.add(entry.alias.orElseGet(
                    () -> "server " + ids.getOrDefault(entry.name, String.valueOf(entry.position))));
        }
        return identities;
    }

    /** Whether two members have one short address, as pods of one name in several namespaces do. */
    static boolean haveNamesakes(List<ListEntry> entries, EngineProfile.Peers peers) {
        Set<String> hosts = new HashSet<>();
        if (entries.stream().allMatch(it -> hosts.add(it.address.host()))) {
            return false;
        }
        List<String> identities = identities(entries, peers);
        return IntStream.range(0, entries.size())
                        .mapToObj(at -> List.of(entries.get(at).address.host(), identities.get(at)))
                        .distinct()
                        .count()
                > entries.stream().map(it -> it.address.host()).distinct().count();
    }
}

package dev.quorate.reader.statefulset;

import com.google.re2j.Matcher;
import dev.quorate.manifest.Edit;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.EngineProfile;
import dev.quorate.model.Member;
import dev.quorate.model.Membership;
import dev.quorate.model.Resizer;
import dev.quorate.reader.pod.Server;
import dev.quorate.reader.shell.Variables;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** A StatefulSet's pods, set against the engine's own list of members where that can be read. */
final class Members {
    private final String prefix;
    /** Whether each listed member votes, by pod name for this set's pods and by host for any others. */
    private final Map<String, Boolean> listed = new LinkedHashMap<>();

    private final Map<String, String> marks = new LinkedHashMap<>();

    private final Set<String> hosts = new TreeSet<>();
    private final Optional<String> namespace;

    Members(Manifest set, Server server) {
        this.prefix = set.id().name() + "-";
        this.namespace = Optional.of(set.id().namespace()).filter(it -> set.namespaceKnown());
        server.engine().peers().ifPresent(peers -> {
            readList(peers, server);
            if (listed.isEmpty()) {
                readCount(peers, server);
            }
        });
    }

    /** Where members join by themselves, the number is only that of the founders. */
    private void readCount(EngineProfile.Peers peers, Server server) {
        for (String count : server.first(peers.count())) {
            if (count.matches("\\d{1,3}") && !server.joinsByItself()) {
                pods(0, Integer.parseInt(count)).forEach(pod -> listed.put(pod, true));
            }
        }
    }

    /** Whether the list names no pod of this set that will not run. */
    boolean listsOnly(int replicas) {
        return listed.keySet().stream().filter(this::isOwnPod).count() <= replicas;
    }

    /** Nothing if the pods share no quorum. */
    Optional<Membership> membership(Field spec, Server server) {
        Field replicas = spec.get("replicas");
        Field firstOrdinal = spec.get("ordinals", "start");
        OptionalInt count = Membership.sizeIn(replicas);
        if (count.isEmpty()) {
            return Optional.of(Membership.unknown(replicas));
        }
        if (server.mode() == Server.Mode.STANDALONE && count.getAsInt() > 1) {
            return Optional.empty();
        }
        int first =
                firstOrdinal.count(Integer.MAX_VALUE - Membership.MOST_MEMBERS).orElse(0);

        boolean unlistedVotes = server.mode() != Server.Mode.EMBEDDED || !namesOwnPods();
        boolean binding = namesOwnPods()
                && server.engine().peers().filter(EngineProfile.Peers::binding).isPresent();
        List<Member> members = pods(first, count.getAsInt()).stream()
                .map(pod -> new Member(
                        pod, listed.getOrDefault(pod, unlistedVotes), 0, binding && !listed.containsKey(pod)))
                .toList();
        // More replicas are no fix if the list of members was cut too.
        Resizer resizer = size -> listed.isEmpty() || listed.keySet().containsAll(pods(first, size))
                ? Optional.of(new Edit.Set(replicas, size))
                : Optional.empty();
        return Optional.of(new Membership(
                Membership.State.RUNNING,
                members,
                outsideVoters(members.size()),
                awaited(members),
                replicas,
                List.of(firstOrdinal),
                resizer));
    }

    private Set<String> awaited(List<Member> members) {
        Set<String> awaited = new HashSet<>(listed.keySet());
        members.forEach(member -> awaited.remove(member.name()));
        return awaited;
    }

    private List<String> pods(int first, int count) {
        return IntStream.range(first, first + count)
                .mapToObj(ordinal -> prefix + ordinal)
                .toList();
    }

    /** A list that names none of the pods says nothing about them, unless the set is a single member of many. */
    private List<String> outsideVoters(int pods) {
        List<String> outside = listed.entrySet().stream()
                .filter(entry -> entry.getValue() && !isOwnPod(entry.getKey()))
                .map(Map.Entry::getKey)
                .toList();
        if (namesOwnPods()) {
            return outside;
        }
        return pods == 1 && !outside.isEmpty() ? outside.subList(1, outside.size()) : List.of();
    }

    /** What the list says of each member beside its name, such as "server id of zk-0". */
    Map<String, String> marks() {
        return marks;
    }

    /** The addresses in the list, in their shortest form. */
    Set<String> hosts() {
        return hosts;
    }

    boolean namesOwnPods() {
        return listed.keySet().stream().anyMatch(this::isOwnPod);
    }

    private boolean isOwnPod(String name) {
        return name.length() > prefix.length()
                && name.startsWith(prefix)
                && name.chars().skip(prefix.length()).allMatch(Character::isDigit);
    }

    private void readList(EngineProfile.Peers peers, Server server) {
        for (String text : server.peerLists(peers)) {
            Matcher entry = peers.entry().matcher(text);
            for (int position = 1; entry.find(); position++) {
                List<String> names = new ArrayList<>();
                for (int group = 1; group <= entry.groupCount(); group++) {
                    names.add(Objects.requireNonNullElse(entry.group(group), ""));
                }
                names.removeIf(String::isEmpty);
                if (names.isEmpty()) {
                    continue;
                }
                List<String> labels =
                        names.stream().map(name -> name.split("\\.", 2)[0]).toList();
                if (!Variables.isKnown(labels.get(0))) {
                    // A script makes this list, and what is in view is only its pattern.
                    listed.clear();
                    marks.clear();
                    hosts.clear();
                    return;
                }
                String whole = entry.group();
                boolean votes =
                        peers.nonVoter().filter(it -> it.matcher(whole).find()).isEmpty();
                String name = labels.stream().filter(this::isOwnPod).findFirst().orElse(names.get(0));
                if (!name.equals("0.0.0.0")) {
                    listed.put(name, votes);
                    peers.marks()
                            .forEach((what, pattern) -> firstGroup(pattern.matcher(whole))
                                    .filter(Variables::isKnown)
                                    .ifPresent(value -> marks.put(what + " of " + name, value)));
                    // A list with neither names nor ids numbers its servers by their places.
                    String known = names.size() > 1
                            ? names.get(0)
                            : "server " + marks.getOrDefault("server id of " + name, String.valueOf(position));
                    readAddress(known, PeerAddress.of(names.get(names.size() - 1), namespace, this::isOwnPod));
                }
            }
        }
    }

    private void readAddress(String server, PeerAddress address) {
        if (Variables.isKnown(address.host())) {
            hosts.add(address.host());
            marks.put("address of " + server, address.host());
        }
        address.namespace()
                .filter(Variables::isKnown)
                .ifPresent(it -> marks.put("namespace in the address of " + server, it));
    }

    private static Optional<String> firstGroup(Matcher matcher) {
        return matcher.find()
                ? IntStream.rangeClosed(1, matcher.groupCount())
                        .mapToObj(matcher::group)
                        .filter(Objects::nonNull)
                        .findFirst()
                : Optional.empty();
    }
}

package dev.quorate.check.reader.statefulset;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import com.google.re2j.Matcher;
import dev.quorate.check.reader.pod.EngineContainer;
import dev.quorate.check.reader.shell.ShellVariables;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.edit.Edit;
import dev.quorate.model.ensemble.IdentityValue;
import dev.quorate.model.ensemble.Membership;
import dev.quorate.model.ensemble.Resizer;
import dev.quorate.model.network.ListedPeer;
import dev.quorate.model.pod.Member;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.server.ServerSetup;
import dev.quorate.model.value.GroupKind;
import dev.quorate.model.value.Regexes;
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
final class StatefulSetMembers {
    private static final CharMatcher NO_DIGIT = CharMatcher.inRange('0', '9').negate();

    private final String prefix;
    /** Whether each listed member votes, by pod name for this set's pods and by host for any others. */
    private final Map<String, Boolean> listed = new LinkedHashMap<>();

    private final List<ListEntry> entries = new ArrayList<>();

    private final ListedIdentities identities;
    private final Optional<EngineProfile.Peers> format;

    private final Set<String> hosts = new TreeSet<>();
    private final Map<String, ListedPeer> ownPeers = new LinkedHashMap<>();
    private final Optional<String> namespace;
    private final Field declared;

    /** A Deployment's pods have no names that a list could hold. */
    private final boolean ordinals;

    /** Whether the list has the member's own entry as the address to listen on, which is not among the listed. */
    private boolean listsWildcard;

    private boolean surelyAbsent;

    /** Whether no setting gives a list, for an engine that has no other place for one. */
    private boolean unset;

    StatefulSetMembers(Manifest set, EngineContainer server) {
        this.prefix = set.id().name() + "-";
        this.ordinals = !GroupKind.DEPLOYMENT.isKindOf(set);
        this.namespace = Optional.of(set.id().namespace()).filter(it -> set.namespaceKnown());
        this.declared = set.read().get("spec");
        this.identities = new ListedIdentities(server, declared.get("serviceName"), namespace, this::isOwnPod);
        this.format = server.engine().peers();
        server.engine().peers().ifPresent(peers -> {
            readList(peers, server);
            if (listed.isEmpty()) {
                readCount(peers, server);
            }
            boolean lacking = listed.isEmpty() && server.lacksPeers(peers, declared.get("template", "spec"));
            surelyAbsent = lacking;
            unset = server.first(peers.from()).isEmpty()
                    && server.first(peers.discovery()).isEmpty()
                    && peers.traces().isEmpty();
            if (!listed.isEmpty() || lacking) {
                identities.addPresence(!listed.isEmpty());
            }
            // Nobody calls a member that has no peers.
            if (listed.size() > 1
                    || (ordinals && Membership.sizeIn(declared.get("replicas")).orElse(0) > 1)) {
                server.first(peers.advertised()).stream()
                        .findFirst()
                        .ifPresent(url -> identities.addAdvertised(url, prefix + 0, server));
            }
        });
    }

    /** Where members join by themselves, the number is only that of the founders. */
    private void readCount(EngineProfile.Peers peers, EngineContainer server) {
        for (String count : server.first(peers.count())) {
            if (Regexes.matches(count, "\\d{1,3}") && !server.joinsByItself()) {
                pods(0, Integer.parseInt(count)).forEach(pod -> listed.put(pod, true));
            }
        }
    }

    boolean isSurelyAbsent(ServerSetup setup) {
        return surelyAbsent || (unset && setup.defaultsKnown());
    }

    /** Whether the list names no pod of this set that will not run. */
    boolean listsOnly(int replicas) {
        return listed.keySet().stream().filter(this::isOwnPod).count() <= replicas;
    }

    /** Nothing if the pods share no quorum. */
    Optional<Membership> membership(Field spec, EngineContainer server) {
        Field replicas = spec.get("replicas");
        Field firstOrdinal = spec.get("ordinals", "start");
        OptionalInt count = Membership.sizeIn(replicas);
        if (count.isEmpty()) {
            return Optional.of(Membership.unknown(replicas));
        }
        if (server.mode() == EngineContainer.Mode.STANDALONE && count.getAsInt() > 1) {
            return Optional.empty();
        }
        int first =
                firstOrdinal.count(Integer.MAX_VALUE - Membership.MOST_MEMBERS).orElse(0);

        Optional<Member.Role> role = server.role();
        boolean unlistedVotes = (server.mode() != EngineContainer.Mode.EMBEDDED && role.isPresent()) || !namesOwnPods();
        boolean binding = namesOwnPods()
                && server.engine().peers().filter(EngineProfile.Peers::binding).isPresent();
        List<Member> members = pods(first, count.getAsInt()).stream()
                .map(pod -> new Member(
                        pod,
                        listed.getOrDefault(pod, unlistedVotes) ? role.orElse(Member.Role.VOTER) : Member.Role.LEARNER,
                        0,
                        binding && !listed.containsKey(pod)))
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
    List<String> outsideVoters(int pods) {
        List<String> outside = listed.entrySet().stream()
                .filter(entry -> entry.getValue() && !isOwnPod(entry.getKey()))
                .map(Map.Entry::getKey)
                .toList();
        if (namesOwnPods()) {
            return outside;
        }
        return pods == 1 && !outside.isEmpty() ? outside.subList(listsWildcard ? 0 : 1, outside.size()) : List.of();
    }

    /** What the list says of each member beside its name, such as "server id of zk-0". */
    Map<String, IdentityValue> identityValues() {
        return identities.values(entries, hosts);
    }

    /** The Services that each stand for one of this set's pods in the list, with the ports on which its peers call it. */
    Map<String, List<Integer>> memberServices() {
        Map<String, List<Integer>> services = new LinkedHashMap<>();
        String set = prefix.substring(0, prefix.length() - 1);
        boolean single = Membership.sizeIn(declared.get("replicas")).orElse(0) == 1;
        format.ifPresent(peers -> {
            for (ListEntry entry : entries) {
                if (ownPeers.containsKey(entry.name())
                        && entry.goesThrough(entry.name(), namespace)
                        && routeOf(entry.host()) == ListedPeer.Route.OTHER) {
                    services.put(entry.name(), entry.ports(peers));
                } else if (single && entry.goesThrough(set, namespace)) {
                    services.put(set, entry.ports(peers));
                }
            }
            // A member that lists itself as 0.0.0.0 is zk1 to those whom it calls zk2 and zk3.
            if (single
                    && listsWildcard
                    && entries.stream()
                            .allMatch(it -> it.host().replaceAll("\\d", "").equals(set.replaceAll("\\d", "")))
                    && entries.stream().map(it -> it.ports(peers)).distinct().count() == 1) {
                services.put(set, entries.get(0).ports(peers));
            }
        });
        return services;
    }

    /** The addresses in the list, in their shortest form. */
    Set<String> hosts() {
        return hosts;
    }

    /** The entries of the list that are this set's pods. */
    List<ListedPeer> ownPeers() {
        return List.copyOf(ownPeers.values());
    }

    boolean namesOwnPods() {
        return Iterables.any(listed.keySet(), this::isOwnPod);
    }

    private boolean isOwnPod(String name) {
        return ordinals
                && name.length() > prefix.length()
                && name.startsWith(prefix)
                && NO_DIGIT.indexIn(name, prefix.length()) < 0;
    }

    private void readList(EngineProfile.Peers peers, EngineContainer server) {
        boolean scripted = false;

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
                List<String> labels = new ArrayList<>(names);
                labels.replaceAll(name -> name.split("\\.", 2)[0]);
                if (!ShellVariables.isKnown(labels.get(0)) || labels.get(0).contains(")")) {
                    scripted = true;
                    continue;
                }
                String whole = entry.group();
                boolean votes =
                        peers.nonVoter().filter(it -> it.matcher(whole).find()).isEmpty();
                String name = Iterables.tryFind(labels, this::isOwnPod).or(names.get(0));
                listsWildcard |= name.equals("0.0.0.0");
                if (!name.equals("0.0.0.0")) {
                    listed.put(name, votes);
                    String host = names.get(names.size() - 1);
                    ListEntry member = new ListEntry(
                            whole,
                            name,
                            Optional.of(names.get(0)).filter(it -> names.size() > 1),
                            host,
                            PeerAddress.of(host, namespace, this::isOwnPod),
                            position);
                    entries.add(member);
                    if (isOwnPod(name)) {
                        ownPeers.put(
                                name,
                                new ListedPeer(name, host, routeOf(host), member.ports(peers), member.tls(), votes));
                    }
                    if (ShellVariables.isKnown(member.address().host())) {
                        hosts.add(member.address().host());
                    }
                }
            }
        }
        // Of a list that a script makes, only the pattern is in view. One written beside it counts if it spans several
        // sets.
        if (scripted && !spansSets()) {
            listed.clear();
            entries.clear();
            ownPeers.clear();
            hosts.clear();
        }
        // Pods of one name in several namespaces are different members, so no such address is a slip.
        if (ListEntry.haveNamesakes(entries, peers)) {
            ownPeers.clear();
        }
    }

    private boolean spansSets() {
        int replicas = Membership.sizeIn(declared.get("replicas")).orElse(0);
        long own = listed.keySet().stream().filter(this::isOwnPod).count();
        return own > 0 && own >= replicas && own < listed.size();
    }

    private ListedPeer.Route routeOf(String host) {
        return switch (identities.fitOf(host)) {
            case FITS -> ListedPeer.Route.THROUGH_SERVICE;
            case STRAY -> ListedPeer.Route.STRAY;
            case UNKNOWN, IMPLIED -> ListedPeer.Route.OTHER;
        };
    }
}

package dev.quorate.check.reader.network;

import dev.quorate.check.reader.shell.ShellVariables;
import dev.quorate.manifest.Field;
import dev.quorate.model.value.LabelSelector;
import dev.quorate.model.value.PortNumbers;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One entry of a NetworkPolicy's {@code ingress} or {@code egress}. Whatever is in doubt counts as allowed. */
record PolicyRule(List<Field> peers, List<Field> ports) {
    static final int DNS = 53;

    static Stream<PolicyRule> allIn(Field spec, boolean ingress) {
        return spec.get(ingress ? "ingress" : "egress").items().stream()
                .map(rule -> new PolicyRule(
                        rule.get(ingress ? "from" : "to").items(),
                        rule.get("ports").items()));
    }

    boolean mayCover(MemberPods pods) {
        return peers.isEmpty()
                || peers.stream()
                        .anyMatch(peer -> new LabelSelector(peer.get("podSelector"), true)
                                        .maySelect(pods.labels(), pods::isInDoubt)
                                && pods.mayBeIn(new LabelSelector(peer.get("namespaceSelector"), true)));
    }

    boolean mayOpen(int port, MemberPods pods) {
        return ports.isEmpty()
                || ports.stream()
                        .filter(it -> !it.get("protocol").present()
                                || it.get("protocol").is("TCP"))
                        .anyMatch(it -> mayInclude(it, port, pods));
    }

    /** Whether it opens a port that is none of these. */
    boolean opensOtherThan(Set<Integer> known) {
        return ports.stream().flatMap(it -> number(it.get("port")).stream()).anyMatch(port -> !known.contains(port));
    }

    /** The servers are in another namespace, or on the node. Some listen on 5353 behind their Service. Resolvers ask over UDP. */
    boolean mayReachDns(MemberPods pods) {
        boolean leaves = peers.isEmpty()
                || pods.owner().id().namespace().equals("kube-system")
                || peers.stream()
                        .anyMatch(peer -> peer.get("ipBlock").present()
                                || (peer.get("namespaceSelector").present()
                                        && !isOnly(peer.get("namespaceSelector"), pods)));
        return leaves
                && (ports.isEmpty()
                        || ports.stream()
                                .filter(it -> it.get("protocol").is("UDP"))
                                .anyMatch(it -> number(it.get("port")).isEmpty()
                                        || mayInclude(it, DNS, pods)
                                        || mayInclude(it, 5353, pods)));
    }

    private static boolean isOnly(Field namespaces, MemberPods pods) {
        return namespaces
                .get("matchLabels", MemberPods.NAMESPACE_NAME)
                .is(pods.owner().id().namespace());
    }

    private static boolean mayInclude(Field entry, int port, MemberPods pods) {
        Field first = entry.get("port");
        Optional<Integer> number = number(first);
        if (number.isPresent()) {
            return number.get() <= port && port <= number(entry.get("endPort")).orElse(number.get());
        }
        String declared = pods.namedPorts().getOrDefault(first.orEmpty(), "");
        return !first.is(ShellVariables::isKnown)
                || !pods.complete()
                || !ShellVariables.isKnown(declared)
                || declared.equals(Integer.toString(port));
    }

    private static Optional<Integer> number(Field port) {
        return PortNumbers.parse(port.orEmpty());
    }
}

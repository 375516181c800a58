package dev.quorate.cluster.driver;

import dev.quorate.cluster.spec.Inheritance;
import dev.quorate.cluster.spec.Transport;
import dev.quorate.cluster.state.Adoption;
import dev.quorate.cluster.state.MemberRecord;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One cluster's place, and the names of all that belongs to it.
 *
 * @param tls whether the operator issues certificates for it
 * @param givenPassword whether its admin Secret holds a password that the operator did not make, and is to log in with
 */
public record ClusterNames(
        String namespace,
        String name,
        boolean tls,
        @Nullable Adoption adoption,
        boolean givenPassword) {
    /** The one container of each member's pod. */
    public static final String CONTAINER = "engine";

    public ClusterNames(String namespace, String name, boolean tls) {
        this(namespace, name, tls, null, false);
    }

    public ClusterNames withGivenPassword() {
        return new ClusterNames(namespace, name, tls, adoption, true);
    }

    public ClusterNames with(@Nullable Adoption newer) {
        return new ClusterNames(namespace, name, tls, newer, givenPassword);
    }

    public Optional<Inheritance> inheritance() {
        return Optional.ofNullable(adoption).map(Adoption::inheritance);
    }

    public Transport transport() {
        return inheritance()
                .map(Inheritance::transport)
                .orElseGet(() -> Transport.standard(tls))
                .withLogin(givenPassword);
    }

    /** Whether it is the name of a pod of the adopted StatefulSet. */
    public boolean isOld(String member) {
        return adoption != null && adoption.isOld(member);
    }

    /** The old members that the membership was last seen to hold, once it is known how it spells them. */
    public List<Adoption.OldMember> listedOldMembers() {
        return Stream.ofNullable(adoption)
                .flatMap(it -> it.members().stream())
                .filter(it -> it.listed() && !it.address().isEmpty())
                .toList();
    }

    public String peerService() {
        return name + "-peers";
    }

    /** The domain that holds each member's name. */
    public String peerDomain() {
        return peerService() + "." + namespace + ".svc";
    }

    public String host(String member) {
        return isOld(member)
                ? member + "." + inheritance().orElseThrow().peerService() + "." + namespace + ".svc"
                : member + "." + peerDomain();
    }

    /** The member that has this host name, or else the host name itself. */
    public String memberAt(String host) {
        String label = host.substring(0, Math.max(0, host.indexOf('.')));
        if (isOld(label)) {
            // People write these with or without the namespace and the cluster's domain.
            String full = host(label) + ".";
            return full.startsWith(host + ".") || (host + ".").startsWith(full) ? label : host;
        }
        return host(label).equals(host) && MemberRecord.numberOf(name, label).isPresent() ? label : host;
    }

    public String record() {
        return recordOf(name);
    }

    public static String recordOf(String cluster) {
        return cluster + "-record";
    }

    public String authoritySecret() {
        return name + "-ca";
    }

    public String membersSecret() {
        return name + "-members";
    }

    public String clientSecret() {
        return name + "-client";
    }

    public String adminSecret() {
        return name + "-admin";
    }

    public static String claim(String member) {
        return "data-" + member;
    }
}

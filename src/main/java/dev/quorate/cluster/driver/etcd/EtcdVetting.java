package dev.quorate.cluster.driver.etcd;

import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.driver.Driver.Vetting;
import dev.quorate.cluster.driver.OldMemberChecks;
import dev.quorate.cluster.driver.etcd.JsonGateway.NoReply;
import dev.quorate.cluster.driver.etcd.JsonGateway.Rejection;
import dev.quorate.cluster.driver.etcd.JsonGateway.Reply;
import dev.quorate.cluster.spec.Transport;
import dev.quorate.cluster.state.EngineView.MemberEntry;
import dev.quorate.model.value.Version;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Whether the etcd that was last observed can be adopted.
 *
 * @param versions by member, of those that serve
 * @param login tries root's password on a voter
 */
record EtcdVetting(
        ClusterNames names, MemberList listed, Map<String, String> versions, EtcdAlarms alarms, Supplier<Reply> login) {
    private static final Version HAS_LEARNERS = Version.ofSeries(3, 4);

    Vetting result(Version release) {
        List<MemberEntry> entries = listed.entries();
        Optional<String> obstacle = OldMemberChecks.membership(names, entries)
                .or(() -> entries.stream()
                        .flatMap(it -> member(it.member(), release).stream())
                        .findFirst())
                .or(this::alarm)
                .or(this::authentication);
        if (obstacle.isPresent()) {
            return new Vetting.Unfit(obstacle.get());
        }
        return new Vetting.Fit(
                OldMemberChecks.inOrder(names, entries, it -> it.at(String.join(",", urlsOf(it.name())), 0)), 0);
    }

    private Optional<String> member(String member, Version release) {
        String version = versions.get(member);
        if (version == null) {
            return Optional.of(member + " does not serve");
        }
        if (Version.parse(version).filter(it -> it.isBefore(HAS_LEARNERS)).isPresent()) {
            return Optional.of("%s runs %s, which has no learners. Upgrade it to %s first"
                    .formatted(member, version, HAS_LEARNERS));
        }
        String scheme = names.transport().peers() == Transport.Security.PLAIN ? "http" : "https";
        return OldMemberChecks.release(member, version, release)
                .or(() -> urlsOf(member).stream()
                        .filter(url -> !url.startsWith(scheme + "://"))
                        .findFirst()
                        .map(url ->
                                "the membership has %s at %s, but the StatefulSet's settings are for %s. Correct it with etcdctl member update"
                                        .formatted(member, url, scheme)));
    }

    private List<String> urlsOf(String member) {
        return listed.peerUrls().getOrDefault(member, List.of());
    }

    private Optional<String> alarm() {
        return alarms.full().isEmpty() && alarms.corrupt().isEmpty()
                ? alarms.unread()
                : Optional.of("etcd has raised the alarm %s. Deal with its cause, and run etcdctl alarm disarm"
                        .formatted(alarms.corrupt().isEmpty() ? "NOSPACE" : "CORRUPT"));
    }

    private Optional<String> authentication() {
        Transport transport = names.transport();
        Reply reply = login.get();
        if (reply instanceof Rejection rejection && rejection.saysAuthenticationIsOff()) {
            return Optional.of("authentication is off in etcd, but spec.adopt names a password. Leave that out")
                    .filter(it -> transport.login());
        }
        if (!transport.login() && !(reply instanceof NoReply)) {
            return Optional.of("authentication is on in etcd. Name the Secret with root's password in spec.adopt");
        }
        String token = RootLogin.tokenIn(reply);
        if (token.isEmpty()) {
            return Optional.of("root cannot log in: " + EtcdDriver.trouble(reply));
        }
        // A member takes only its own kind, so clients could not take theirs from an old member to a new one.
        boolean signed = token.chars().filter(it -> it == '.').count() == 2;
        return signed == transport.signedTokens().isEmpty()
                ? Optional.of(
                        "etcd's tokens are %s, unlike what the StatefulSet's settings say. Set auth-token there, and let the pods restart"
                                .formatted(signed ? "signed" : "not signed"))
                : Optional.empty();
    }
}

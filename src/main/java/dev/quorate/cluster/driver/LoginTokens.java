package dev.quorate.cluster.driver;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What a cluster's members gave for logging in. The caller keeps it between passes, since a login is dear to the engine. */
public final class LoginTokens {
    private final Map<String, String> byMember = new ConcurrentHashMap<>();

    /** Empty if there is none. */
    public String of(String member) {
        return byMember.getOrDefault(member, "");
    }

    public void put(String member, String token) {
        byMember.put(member, token);
    }

    public void keepOnly(Set<String> members) {
        byMember.keySet().retainAll(members);
    }
}

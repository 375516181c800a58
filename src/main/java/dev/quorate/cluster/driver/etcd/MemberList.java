package dev.quorate.cluster.driver.etcd;

import com.fasterxml.jackson.databind.JsonNode;
import dev.quorate.cluster.state.EngineView.MemberEntry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** etcd's membership, with each entry under its pod's name if it has one. Ids and URLs are by that name. */
record MemberList(List<MemberEntry> entries, Map<String, String> ids, Map<String, List<String>> peerUrls) {
    static final MemberList NONE = new MemberList(List.of(), Map.of(), Map.of());

    private static final Pattern PEER_HOST = Pattern.compile("https?://([^/]+):\\d+");

    /** An old member may have several URLs, of which one that names its pod is enough. */
    static MemberList in(JsonNode reply, UnaryOperator<String> memberAt, Predicate<String> isOld) {
        UnaryOperator<String> nameAt = url -> {
            Matcher host = PEER_HOST.matcher(url);
            return host.matches() ? memberAt.apply(host.group(1)) : url;
        };
        MemberList list = new MemberList(new ArrayList<>(), new HashMap<>(), new HashMap<>());
        for (JsonNode entry : reply.path("members")) {
            List<String> urls =
                    entry.path("peerURLs").valueStream().map(JsonNode::asText).toList();
            String url = urls.isEmpty() ? "" : urls.get(0);
            String name = urls.stream().map(nameAt).filter(isOld).findFirst().orElseGet(() -> nameAt.apply(url));
            // A second entry for one host is not ours to take for the first.
            String unique = list.ids.containsKey(name) ? url : name;
            list.ids.put(unique, entry.path("ID").asText());
            list.peerUrls.put(unique, urls);
            list.entries.add(new MemberEntry(unique, !entry.path("isLearner").asBoolean()));
        }
        return list;
    }
}

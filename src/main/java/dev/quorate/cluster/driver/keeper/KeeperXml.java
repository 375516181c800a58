package dev.quorate.cluster.driver.keeper;

import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.driver.ContainerParts;
import dev.quorate.cluster.driver.EnginePods;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A member's configuration, around the place where its list of servers goes. */
record KeeperXml(String beforeServers, String afterServers) {
    static final String DATA = "/var/lib/clickhouse";
    static final int HEALTH_PORT = 9182;

    /** No value can hold it, since control characters are refused. */
    private static final String SERVERS = "\0";

    /** Raft would bind an IPv6 socket, and on a node without IPv6 older releases then fail to start. */
    private static final Map<String, String> DEFAULTS = Map.of(
            "logger.level",
            "information",
            "logger.console",
            "true",
            "max_connections",
            "4096",
            "keeper_server.enable_ipv6",
            "false");

    /** A key is a path of elements below the root, with dots between them. */
    static KeeperXml of(ClusterNames names, String member, Map<String, String> config, boolean health) {
        Map<String, String> settings = new TreeMap<>(DEFAULTS);
        settings.putAll(config);
        settings.replaceAll((key, value) -> value.replace(SERVERS, "")
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;"));
        settings.put("listen_host", "0.0.0.0");
        settings.put("path", DATA + "/");
        settings.put(
                "keeper_server.server_id",
                String.valueOf(KeeperServer.of(names, member).id()));
        settings.put(
                "keeper_server." + (names.tls() ? "tcp_port_secure" : "tcp_port"),
                String.valueOf(KeeperServer.CLIENT_PORT));
        settings.put("keeper_server.log_storage_path", DATA + "/coordination/log");
        settings.put("keeper_server.snapshot_storage_path", DATA + "/coordination/snapshots");
        settings.put("keeper_server.enable_reconfiguration", "true");
        settings.put(
                "keeper_server.four_letter_word_allow_list",
                "ruok,mntr,srvr,stat,conf,isro,lgif,rqld,csnp,apiv,ftfl,dirs");
        settings.put("keeper_server.raft_configuration", "<secure>" + names.tls() + "</secure>" + SERVERS);
        if (health) {
            settings.put("keeper_server.http_control.port", String.valueOf(HEALTH_PORT));
        }
        for (String side : names.tls() ? List.of("openSSL.server.", "openSSL.client.") : List.<String>of()) {
            settings.putAll(Map.of(
                    side + "certificateFile", ContainerParts.TLS_FOLDER + "/" + EnginePods.CERTIFICATE_FILE,
                    side + "privateKeyFile", ContainerParts.TLS_FOLDER + "/" + EnginePods.KEY_FILE,
                    side + "caConfig", ContainerParts.TLS_FOLDER + "/" + EnginePods.AUTHORITY_FILE,
                    side + "loadDefaultCAFile", "false",
                    side + "verificationMode", "strict"));
        }
        String xml = element("clickhouse", settings, "");
        return new KeeperXml(xml.substring(0, xml.indexOf(SERVERS)), xml.substring(xml.indexOf(SERVERS) + 1));
    }

    /**
     * One entry of the list.
     *
     * @param waits whether it must not call an election, as a joiner with an empty disk might
     */
    static String server(KeeperServer server, boolean waits) {
        String option = waits ? "<start_as_follower>true</start_as_follower>" : "";
        return "<server><id>%d</id><hostname>%s</hostname><port>%d</port>%s</server>"
                .formatted(server.id(), server.host(), server.raftPort(), option);
    }

    /** Where a key is both a value and a parent, the parent wins, so no setting can displace the operator's. */
    private static String element(String name, Map<String, String> settings, String indent) {
        Map<String, Map<String, String>> children = new TreeMap<>();
        settings.forEach((path, value) -> {
            String[] parts = path.split("\\.", 2);
            children.computeIfAbsent(parts[0], key -> new TreeMap<>()).put(parts.length == 1 ? "" : parts[1], value);
        });
        children.remove("");
        String content = children.isEmpty()
                ? settings.getOrDefault("", "")
                : children.entrySet().stream()
                        .map(it -> element(it.getKey(), it.getValue(), indent + "  "))
                        .collect(Collectors.joining("", "\n", indent));
        return "%s<%s>%s</%2$s>\n".formatted(indent, name, content);
    }
}

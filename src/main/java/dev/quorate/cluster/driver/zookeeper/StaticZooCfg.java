package dev.quorate.cluster.driver.zookeeper;

import static java.util.stream.Collectors.joining;

import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.driver.ContainerParts;
import dev.quorate.cluster.driver.EnginePods;
import dev.quorate.cluster.spec.Transport;
import java.util.Map;
import java.util.TreeMap;

/** The part of zoo.cfg that is known before the pod starts. */
final class StaticZooCfg {
    private static final Map<String, String> DEFAULTS = Map.of(
            "tickTime", "2000",
            "initLimit", "10",
            "syncLimit", "3",
            "autopurge.purgeInterval", "1",
            "autopurge.snapRetainCount", "3",
            // A peer's name leads nowhere until its new pod is in the DNS. Left alone, the pauses grow to a minute.
            "fastleader.maxNotificationInterval", "1000",
            "cnxTimeout", "2000");

    private static final Map<String, String> FIXED = Map.of(
            "reconfigEnabled", "true",
            "standaloneEnabled", "false",
            // So that a member can listen before its own name resolves.
            "quorumListenOnAllIPs", "true",
            "admin.enableServer", "false",
            "4lw.commands.whitelist", "srvr,ruok,mntr,conf,hash");

    private StaticZooCfg() {}

    static String text(ClusterNames names, Map<String, String> config) {
        Map<String, String> settings = new TreeMap<>(DEFAULTS);
        settings.putAll(config);
        settings.putAll(FIXED);
        settings.putAll(tls(names.transport(), ContainerParts.TLS_FOLDER));
        return settings.entrySet().stream()
                .map(setting -> escaped(setting.getKey(), " =:#!") + "=" + escaped(setting.getValue(), ""))
                .collect(joining("\n"));
    }

    static Map<String, String> tls(Transport transport, String folder) {
        Map<String, String> settings = new TreeMap<>();
        if (transport.clients().isCertified()) {
            settings.put("serverCnxnFactory", "org.apache.zookeeper.server.NettyServerCnxnFactory");
            int port = ZooKeeperServer.clientPort(transport);
            if (port == ZooKeeperServer.plainPort(transport)) {
                settings.put("client.portUnification", "true");
            } else {
                settings.put("secureClientPort", Integer.toString(port));
            }
            secure(settings, "ssl.", transport.clients(), folder);
        }
        if (transport.peers().isCertified()) {
            settings.put("sslQuorum", "true");
            // It would look a peer up by its address, which has a name for each Service. The authority is this
            // cluster's own.
            settings.put("ssl.quorum.hostnameVerification", "false");
            secure(settings, "ssl.quorum.", transport.peers(), folder);
        }
        return settings;
    }

    private static void secure(
            Map<String, String> settings, String prefix, Transport.Security security, String folder) {
        settings.put(prefix + "clientAuth", security == Transport.Security.MUTUAL_TLS ? "need" : "none");
        settings.put(prefix + "keyStore.type", "PEM");
        settings.put(prefix + "keyStore.location", folder + "/" + EnginePods.COMBINED_FILE);
        settings.put(prefix + "trustStore.type", "PEM");
        settings.put(prefix + "trustStore.location", folder + "/" + EnginePods.AUTHORITY_FILE);
    }

    /** ZooKeeper reads the file as Java properties, in Latin-1. */
    private static String escaped(String text, String special) {
        StringBuilder escaped = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            boolean plain = c >= ' ' && c <= '~' && c != '\\' && special.indexOf(c) < 0;
            escaped.append(plain ? String.valueOf(c) : "\\u%04x".formatted((int) c));
        }
        return escaped.toString();
    }
}

package dev.quorate.engine.cockroach;

import dev.quorate.engine.Site;

/** Where a member is. Its node id is the cluster's to choose. */
record Server(String host, int sqlPort, int httpPort) {
    static final int SQL_PORT = 26_257;
    static final int HTTP_PORT = 8080;

    static Server of(Site site, String member) {
        return new Server(site.host(member), SQL_PORT, HTTP_PORT);
    }

    /** As it advertises it. */
    String address() {
        return host + ":" + sqlPort;
    }
}

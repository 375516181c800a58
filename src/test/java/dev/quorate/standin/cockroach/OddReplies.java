package dev.quorate.standin.cockroach;

import dev.quorate.standin.Http;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Maps for a test to edit, of what a node answers instead of the truth.
 *
 * @param http by path and query
 * @param sql by a piece of the statement
 */
public record OddReplies(Map<String, Http.Response> http, Map<String, SqlReply> sql) {
    OddReplies() {
        this(new ConcurrentHashMap<>(), new ConcurrentHashMap<>());
    }
}

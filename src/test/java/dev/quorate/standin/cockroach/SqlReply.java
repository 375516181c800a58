package dev.quorate.standin.cockroach;

import java.util.List;

/** What a statement comes to. */
public sealed interface SqlReply {
    record Done(String tag) implements SqlReply {}

    /** A column's type is that of its values: Boolean, Integer or String. A value may be null. */
    record Rows(List<String> columns, List<List<?>> rows) implements SqlReply {}

    record Failure(String state, String message) implements SqlReply {}
}

package dev.quorate.model.change;

import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a QuorumOperation can ask for. */
public enum OperationType {
    RESTART("Restart"),
    SWITCHOVER("Switchover"),
    REPLACE_MEMBER("ReplaceMember"),
    RECOVER("Recover"),
    DEFRAGMENT("Defragment");

    private final String spelling;

    OperationType(String spelling) {
        this.spelling = spelling;
    }

    /** As in {@code spec.type}. */
    public String spelling() {
        return spelling;
    }

    public static Optional<OperationType> named(@Nullable String spelling) {
        return Stream.of(values()).filter(it -> it.spelling.equals(spelling)).findFirst();
    }
}

package dev.quorate.operator.store;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Brings a record of any earlier format up to the current one. That happens in memory: the ConfigMap changes only when
 * the planner next has something to record.
 *
 * @param steps the first turns format 1 into format 2, and so on
 */
record RecordMigrations(List<Consumer<ObjectNode>> steps) {

    /** Adding a step makes a new format. A step that has been released is never changed. */
    static final RecordMigrations ALL = new RecordMigrations(List.of(RecordMigrations::addRecoveryAndAdoption));

    int currentFormat() {
        return steps.size() + 1;
    }

    /** Nothing if the format is not known. */
    Optional<Consumer<ObjectNode>> from(@Nullable String format) {
        return IntStream.rangeClosed(1, currentFormat())
                .filter(known -> String.valueOf(known).equals(format))
                .<Consumer<ObjectNode>>mapToObj(
                        known -> json -> steps.stream().skip(known - 1L).forEach(step -> step.accept(json)))
                .findFirst();
    }

    private static void addRecoveryAndAdoption(ObjectNode record) {
        record.put("id", record.path("owner").asText())
                .put("restoredFrom", "")
                .put("fencedBelow", 0)
                .putNull("seeding")
                .putNull("adoption");
        if (record.get("inFlight") instanceof ObjectNode step) {
            step.put("confirmed", false);
        }
        if (record.get("task") instanceof ObjectNode task) {
            task.putArray("done");
        }
    }
}

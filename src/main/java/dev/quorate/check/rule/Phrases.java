package dev.quorate.check.rule;

import dev.quorate.manifest.Field;
import java.time.Duration;

/** Pieces of messages. */
public final class Phrases {
    private Phrases() {}

    /** Such as {@code 1 voter} or {@code 3 voters}. */
    public static String count(int number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    /** In whole days, hours or minutes. */
    public static String span(Duration time) {
        return time.toDays() > 1
                ? count((int) time.toDays(), "day")
                : time.toHours() > 1
                        ? count((int) time.toHours(), "hour")
                        : count((int) Math.max(0, time.toMinutes()), "minute");
    }

    public static String capitalised(String text) {
        return text.isEmpty() ? text : Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }

    /** The subject of a sentence about what an edit does. */
    public static String changeAt(Field field) {
        return "The change at " + field.path();
    }
}

package dev.quorate.manifest;

import java.util.List;
import java.util.function.Function;

/**
 * One rendering of a chart or an overlay, such as that for production.
 *
 * @param key the same on both sides of a change, and unlike any other's; it starts as the path of a file
 * @param title what reports call it
 * @param sources for each of its objects, the files and folders by which a policy's paths choose it
 */
public record Environment(String key, String title, Function<ObjectId, List<String>> sources) {
    /** Its objects count as a folder of their own, so that none is taken for a repeat of another environment's. */
    public static String pathOf(String key) {
        return key + "/rendered";
    }
}

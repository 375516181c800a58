package dev.quorate.manifest;

/**
 * One rendering of a chart or an overlay, such as that for production.
 *
 * @param key the same on both sides of a change: the path of the file that the rendering starts from
 * @param title what reports call it
 */
public record Environment(String key, String title) {
    /** Its objects count as a folder of their own, so that none is taken for a repeat of another environment's. */
    public String path() {
        return key + "/rendered";
    }
}

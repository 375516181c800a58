package dev.quorate.standin.cockroach;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A cluster version such as {@code 25.4}, or a step on the way from it to another. */
record Version(int year, int release, String upgrade) {
    static final String INCOMPATIBLE = "binary is incompatible with the cluster attempted to join";

    private static final Pattern FORM = Pattern.compile("v?(\\d+)\\.(\\d+)(?:(-upgrading.*)|\\..*)?");

    /** Also reads a build tag, whose patch number it drops. */
    static Version parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException("not a version: " + text);
        }
        return new Version(
                Integer.parseInt(parts.group(1)),
                Integer.parseInt(parts.group(2)),
                parts.group(3) == null ? "" : parts.group(3));
    }

    Version towards(Version next) {
        return new Version(year, release, "-upgrading-to-" + next + "-step-004");
    }

    boolean isBefore(Version other) {
        return rank() < other.rank();
    }

    /** The last regular release before this one: the oldest cluster version that this binary can run at. */
    Version oldestSupported() {
        int wanted = year * 10 + release;
        int previous = 232;
        for (int regular : new int[] {241, 243, 252, 254, 262, 264}) {
            previous = regular < wanted ? regular : previous;
        }
        return new Version(previous / 10, previous % 10, "");
    }

    private int rank() {
        return (year * 10 + release) * 2 + (upgrade.isEmpty() ? 0 : 1);
    }

    @Override
    public String toString() {
        return year + "." + release + upgrade;
    }
}

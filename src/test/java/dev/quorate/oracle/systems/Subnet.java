package dev.quorate.oracle.systems;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The loopback addresses of one trial, one for each pod. */
record Subnet(int number) {
    private static final Pattern POD = Pattern.compile("\\b([a-z]+)-(\\d)\\.\\1\\b");

    String address(int ordinal) {
        return "127.77.%d.%d".formatted(number, ordinal + 1);
    }

    /** The first pods, with a port. */
    List<String> endpoints(int members, int port) {
        return IntStream.range(0, members)
                .mapToObj(it -> address(it) + ":" + port)
                .toList();
    }

    /** With each pod's address in the place of its name in the headless Service. */
    String resolved(String text) {
        return POD.matcher(text).replaceAll(it -> address(Integer.parseInt(it.group(2))));
    }
}

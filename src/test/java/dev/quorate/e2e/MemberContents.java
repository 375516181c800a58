package dev.quorate.e2e;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Prints the keys of {@link WritingClient} if every host holds the same ones with the same history, and fails otherwise.
 *
 * <p>Arguments: {@code ENGINE SECRET_FOLDER|- HOST...}
 */
final class MemberContents {
    private static final Duration TIMEOUT = Duration.ofSeconds(20);

    private MemberContents() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        WritingClient.Connector connector = WritingClient.connector(args[0], args[1]);
        List<Map<String, String>> contents = new ArrayList<>();
        for (String host : List.of(args).subList(2, args.length)) {
            try (Connection connection = connector.open(host, TIMEOUT)) {
                contents.add(connection.contents());
            }
        }
        if (contents.stream().distinct().count() != 1) {
            throw new IOException("the members differ, with these numbers of keys: "
                    + contents.stream().map(Map::size).toList());
        }
        contents.get(0).keySet().forEach(System.out::println);
        System.exit(0);
    }
}

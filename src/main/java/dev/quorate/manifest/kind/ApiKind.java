package dev.quorate.manifest.kind;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * What must be known of a kind before any object of it is met. {@code ci/generate} copies this from the files in
 * {@code policies/apis} into one index, so that a run parses only the files of the kinds that it meets.
 *
 * @param role what its objects are to an ensemble; absent, like the reader, if they are only looked up
 * @param reader the simple name of the class that reads it
 * @param versions those of the API that Quorate knows; empty if any will do
 * @param scale the path of the field that {@code /scale} sets
 * @param ownerGroups the API groups that its operator names as the owners of its StatefulSets
 * @param partOf set if its objects only declare some of the members of another's ensemble
 */
public record ApiKind(
        String group,
        String kind,
        String plural,
        boolean clusterScoped,
        Optional<String> role,
        Optional<String> reader,
        List<String> versions,
        Optional<String> scale,
        List<String> ownerGroups,
        Optional<Whole> partOf) {
    /**
     * The object that a part belongs to.
     *
     * @param kind in the part's own group
     * @param label the part's label that holds its name
     */
    public record Whole(String kind, String label) {}

    private static final String INDEX = "policies/index/apis.tsv";
    private static final Map<String, ApiKind> BY_NAME = load();

    public static Collection<ApiKind> all() {
        return BY_NAME.values();
    }

    public static Optional<ApiKind> find(String group, String kind) {
        return Optional.ofNullable(BY_NAME.get(group + "/" + kind));
    }

    private static Map<String, ApiKind> load() {
        Map<String, ApiKind> kinds = new LinkedHashMap<>();
        try (InputStream in = Objects.requireNonNull(ApiKind.class.getModule().getResourceAsStream(INDEX), INDEX)) {
            for (String line : new String(in.readAllBytes(), UTF_8).split("\n", -1)) {
                if (!line.isEmpty() && !line.startsWith("#")) {
                    String[] cells = line.split("\t", -1);
                    kinds.put(
                            cells[0] + "/" + cells[1],
                            new ApiKind(
                                    cells[0],
                                    cells[1],
                                    cells[2],
                                    cells[3].equals("Cluster"),
                                    optional(cells[4]),
                                    optional(cells[5]),
                                    list(cells[6]),
                                    optional(cells[7]),
                                    list(cells[8]),
                                    optional(cells[9]).map(kind -> new Whole(kind, cells[10]))));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Collections.unmodifiableMap(kinds);
    }

    private static Optional<String> optional(String cell) {
        return cell.equals("-") ? Optional.empty() : Optional.of(cell);
    }

    private static List<String> list(String cell) {
        return cell.equals("-") ? List.of() : List.of(cell.split(",", -1));
    }
}

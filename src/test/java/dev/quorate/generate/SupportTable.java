package dev.quorate.generate;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Marks a rule for an API only if one scenario shows it caught there, and another a neighbour that passes. */
final class SupportTable {
    private static final String RESOURCES = "src/test/resources/";
    private static final String TABLE = "(?m)^(\\| Rule \\| StatefulSet \\|.*\n(?:\\|.*\n)+)";

    /** In a fixture whose kind two operators share. */
    private static final Pattern OWN_COLUMN = Pattern.compile("(?m)^# Column in the table of rules by API: (.+)$");

    private final Map<String, String> columnByFixture = new HashMap<>();
    private final List<JsonNode> ofApis = Sources.files(RESOURCES + "api-scenarios", ".yaml").stream()
            .flatMap(file -> Sources.tree(file).valueStream())
            .toList();
    private final List<String> rules;

    SupportTable(List<ApiSource> apis, List<String> rules) {
        this.rules = rules;
        for (Path fixture : Sources.files(RESOURCES + "fixtures", ".yaml")) {
            JsonNode object = Sources.tree(fixture);
            OWN_COLUMN
                    .matcher(Sources.text(fixture))
                    .results()
                    .map(it -> it.group(1))
                    .findFirst()
                    .or(() -> apis.stream()
                            .filter(api -> api.describes(object))
                            .map(api -> api.text("title"))
                            .findFirst())
                    .filter(title -> !title.isEmpty())
                    .ifPresent(title -> columnByFixture.put(Sources.stem(fixture), title));
        }
    }

    String page(String old) {
        List<String> columns = Sources.inOrderOf(
                Sources.part(old, TABLE), Set.copyOf(columnByFixture.values()), title -> title + " |");
        StringBuilder table = new StringBuilder(row("Rule", columns.stream()))
                .append(row("---", columns.stream().map(column -> ":-:")));
        for (String rule : rules) {
            List<JsonNode> scenarios = scenariosOf(rule);
            table.append(row(
                    "`" + rule + "`", columns.stream().map(column -> isShown(rule, column, scenarios) ? "✓" : "")));
        }
        return Sources.withPart(old, TABLE, table.toString());
    }

    private List<JsonNode> scenariosOf(String rule) {
        Path own = Path.of(RESOURCES + "scenarios", rule + ".yaml");
        if (!Files.exists(own)) {
            throw new BadSourceException(
                    own, "a rule needs this file, with a scenario that it catches and one that it passes");
        }
        return Stream.concat(
                        Sources.tree(own).valueStream(),
                        ofApis.stream().filter(it -> it.path("rule").asText().equals(rule)))
                .toList();
    }

    /** An expected finding that names no rule is of the scenario's own. */
    private boolean isShown(String rule, String column, List<JsonNode> scenarios) {
        return scenarios.stream()
                        .filter(it -> Sources.texts(it.path("from")).stream()
                                .map(columnByFixture::get)
                                .anyMatch(column::equals))
                        .map(it -> Sources.texts(it.path("expect")).stream()
                                .anyMatch(label -> !label.contains(" ") || label.endsWith(" " + rule)))
                        .distinct()
                        .count()
                == 2;
    }

    private static String row(String first, Stream<String> cells) {
        return cells.collect(joining(" | ", "| " + first + " | ", " |\n"));
    }
}

package dev.quorate.oracle;

import com.fasterxml.jackson.databind.JsonNode;
import dev.quorate.Checks;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Edits that no template lists: of any field that the manifests have, and of any flag that etcd has. */
final class Mutations {
    private static final Pattern WORD = Pattern.compile("[A-Za-z]{4,}");

    /** An object's identity, and what only the lab's registry or its one node would decide. */
    private static final Pattern SPARED_FIELDS = Pattern.compile(
            ".*/(image|imagePullPolicy|resources|volumeClaimTemplates|podManagementPolicy|serviceName|matchLabels|protocol|enable-grpc-gateway)(/.*)?|\\$set/spec/selector|\\$pod/containers.*");

    /** Those that call on other hosts, and those that would cut off the writer's JSON gateway but no gRPC client. */
    private static final Pattern SPARED_FLAGS = Pattern.compile(
            "-|.*(discovery|tracing|proxy).*|enable-grpc-gateway|listen-client-http-urls|host-whitelist|test\\..*");

    private final Random random;
    private final List<String[]> flags = Checks.read(Path.of("policies/flags/etcd.tsv"))
            .lines()
            .filter(line -> !line.startsWith("#"))
            .map(line -> line.split("\t"))
            .filter(row ->
                    !row[1].equals("ignored") && !SPARED_FLAGS.matcher(row[0]).matches())
            .toList();

    Mutations(Random random) {
        this.random = random;
    }

    <T> T oneOf(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    /** With a letter dropped, doubled or swapped with the next. */
    String misspelt(String word) {
        int at = random.nextInt(word.length() - 1);
        String head = word.substring(0, at);
        return switch (random.nextInt(3)) {
            case 0 -> head + word.substring(at + 1);
            case 1 -> head + word.charAt(at) + word.substring(at);
            default -> head + word.charAt(at + 1) + word.charAt(at) + word.substring(at + 2);
        };
    }

    /** A step that removes a field, misspells a word of it, or changes its number. */
    String ofAnyField(Manifests manifests) {
        List<String> paths = new ArrayList<>();
        for (String root : List.of("$container", "$pod", "$service/spec", "$config/data", "$budget/spec")) {
            collect(root, manifests.get(root), paths);
        }
        String path = oneOf(paths);
        JsonNode value = manifests.get(path);
        List<String> words =
                WORD.matcher(value.asText()).results().map(MatchResult::group).toList();
        if (value.isBoolean()) {
            return "change %s %s".formatted(path, !value.asBoolean());
        } else if (value.isInt()) {
            return "change %s %d"
                    .formatted(path, oneOf(List.of(value.asInt() + 1, value.asInt() * 10, value.asInt() / 2)));
        } else if (words.isEmpty() || random.nextInt(4) == 0) {
            return "remove " + path;
        }
        String word = oneOf(words);
        return "replace %s %s %s".formatted(path, word, misspelt(word));
    }

    private static void collect(String path, JsonNode node, List<String> paths) {
        List<String> keys = new ArrayList<>();
        node.fieldNames().forEachRemaining(keys::add);
        for (int i = 0; i < node.size(); i++) {
            String child = path + "/" + (node.isArray() ? Integer.toString(i) : Manifests.escaped(keys.get(i)));
            if (!SPARED_FIELDS.matcher(child).matches()) {
                paths.add(child);
                collect(child, node.isArray() ? node.get(i) : node.get(keys.get(i)), paths);
            }
        }
    }

    /** A template that sets a flag of any release to a value of its type, or to a near miss. */
    String ofAnyFlag() {
        String[] row = oneOf(flags);
        boolean sensible = random.nextInt(5) < 3;
        String value = switch (row[1]) {
            case "boolean" -> sensible ? "<true|true|false>" : "<yes|on|enabled|True|1>";
            case "duration" -> sensible ? "<<1..30>s|<1..30>m|<100..900>ms>" : "<<1..600>|<1..7>d|<1..30>sec|0>";
            case "count", "integer" -> sensible ? "<<1..9>000|<5..500>>" : "<-1|0|<1..9>.5|<1..64><k|M|s>|99999999999>";
            case "urls" ->
                sensible ? "http://0.0.0.0:<2381..2399>" : "<0.0.0.0|tcp://0.0.0.0|http//0.0.0.0>:<2379..2381>";
            default ->
                row[0].matches(".*-(file|dir)")
                        ? "/etc/etcd/<server|peer|ca>.<pem|crt>"
                        : "<default|true|simple|none|json|map>";
        };
        String name = random.nextInt(8) == 0 ? misspelt(row[0]) : row[0];
        return switch (random.nextInt(6)) {
            case 0 -> "env " + Steps.etcdVariable(name) + " " + value;
            case 1 -> "flag " + name + " " + value;
            default -> "setting " + name + " " + value;
        };
    }
}

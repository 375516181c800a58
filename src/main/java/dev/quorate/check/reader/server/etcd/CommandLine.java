package dev.quorate.check.reader.server.etcd;

import dev.quorate.check.reader.shell.ShellVariables;
import dev.quorate.model.profile.FlagTable;
import dev.quorate.model.value.Regexes;
import dev.quorate.model.value.Version;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The words after a program's name, taken as Go's flag package takes them. That stops at the first that it rejects. */
final class CommandLine {
    private final Map<String, String> values = new LinkedHashMap<>();
    private Optional<Rejection> rejection = Optional.empty();
    private boolean whole;

    /**
     * A word that ends the program.
     *
     * @param cause a clause
     */
    record Rejection(String word, String cause, String remedy) {}

    /**
     * Reads as far as it is certain.
     *
     * @param scripted whether a shell makes the words, so that an empty one may be a variable that adds nothing
     */
    CommandLine(List<String> words, FlagTable table, Version release, boolean scripted) {
        Iterator<String> rest = words.stream().skip(1).iterator();
        String previous = "";
        while (rest.hasNext()) {
            String word = rest.next();
            if (scripted && word.isEmpty()) {
                continue;
            }
            if (!scripted && word.isBlank()) {
                reject(word, "an empty argument is no flag", "Remove it.");
                return;
            }
            String[] parts = Regexes.of("^--?").matcher(word).replaceFirst("").split("=", 2);
            String name = parts[0];
            if (!ShellVariables.isKnown(name) || name.isBlank() || name.equals("h") || name.equals("help")) {
                return;
            }
            if (!word.startsWith("-")) {
                reject(word, "%.80s is no flag".formatted(word), remedyAfter(previous, word));
                return;
            }
            Optional<FlagTable.Flag> flag = table.find(name).filter(it -> it.isIn(release));
            if (flag.isEmpty()) {
                if (table.listsAllOf(release)) {
                    rejectUnknown(word, name, table, release);
                }
                return;
            }
            FlagTable.Type type = flag.get().type();
            boolean bare = parts.length == 1 && (type == FlagTable.Type.BOOLEAN || type == FlagTable.Type.IGNORED);
            if (parts.length == 1 && !bare && !rest.hasNext()) {
                reject(word, "--%s has no value".formatted(name), "Write --%s=VALUE.".formatted(name));
                return;
            }
            values.put(name, bare ? "true" : parts.length == 2 ? parts[1] : rest.next());
            previous = bare ? name : "";
        }
        whole = true;
    }

    Map<String, String> values() {
        return values;
    }

    Optional<Rejection> rejection() {
        return rejection;
    }

    /** Whether every word was understood. */
    boolean isWhole() {
        return whole;
    }

    private static String remedyAfter(String bareFlag, String word) {
        return bareFlag.isEmpty()
                ? "Remove it, or join it to its flag with =."
                : "Write --%s=%.80s as one word.".formatted(bareFlag, word);
    }

    private void rejectUnknown(String word, String name, FlagTable table, Version release) {
        if (name.chars().anyMatch(Character::isWhitespace)) {
            reject(
                    word,
                    "--%.80s is one word, and no flag has that name".formatted(name),
                    "Put = between the flag and its value.");
            return;
        }
        reject(
                word,
                "%s has no flag --%.80s".formatted(release, name),
                table.find(name)
                        .flatMap(it -> it.firstAfter(release))
                        .map(later -> "Remove it until the members run %s or later.".formatted(later))
                        .orElse("Correct its name, or remove it."));
    }

    private void reject(String word, String cause, String remedy) {
        rejection = Optional.of(new Rejection(word, cause, remedy));
    }
}

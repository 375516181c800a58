package dev.quorate.manifest.text;

import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells from text alone what must not be quoted. It errs towards silence. */
public final class SecretLines {
    private static final Pattern KIND = Pattern.compile("kind[\"']?\\s*:\\s*[\"']?Secret(List)?\\b");
    private static final Pattern DATA = Pattern.compile("\\b(stringData|data)[\"']?\\s*:");
    private static final Pattern GENERATOR = Pattern.compile("\\bsecretGenerator[\"']?\\s*:");
    private static final Pattern PASSWORD = Pattern.compile(
            "(?i)(passw(or)?d|token)[\"']?\\s*+(,\\s*+[\"']?value[\"']?\\s*+)?:\\s*+(?![\"']?(true|false)\\b)[\"']?[^\\s\"'{\\[]");
    private static final Pattern STORE_CREDENTIALS = Pattern.compile(
            "(?i)://[^/\\s:@]++:[^/\\s@]++@|(secret_?(access_?)?key|access_?key(_?id)?)[\"']?\\s*+:\\s*+[^\\s{]");
    private static final Pattern CREDENTIAL = Pattern.compile("(?i)passw|secret|token");

    private SecretLines() {}

    /** Whether the text declares a Secret, or has one generated. */
    public static boolean mayBeIn(String text) {
        return (text.contains("secretGenerator") && GENERATOR.matcher(text).find())
                || (text.contains("Secret")
                        && KIND.matcher(text).find()
                        && DATA.matcher(text).find());
    }

    /** Whether it spells out a password or a token, as the values from which a chart makes a Secret do. */
    public static boolean givesPassword(String line) {
        return PASSWORD.matcher(line).find();
    }

    /** Whether it has a password in a URL, or the keys of an S3 store, as a slip in {@code spec.backup} would. */
    public static boolean givesStoreCredentials(String line) {
        return STORE_CREDENTIALS.matcher(line).find();
    }

    public static boolean namesCredential(String line) {
        return CREDENTIAL.matcher(line).find();
    }

    /** The lines of each document that has a Secret, and any other that names a credential, without their ends. */
    public static Set<String> of(String text) {
        Set<String> lines = new HashSet<>();
        Set<String> harmless = new HashSet<>();
        for (String document : text.split("(?m)^---.*$", -1)) {
            boolean secret = mayBeIn(document);
            document.lines()
                    .filter(line -> !line.isBlank())
                    .forEach(line -> (secret || namesCredential(line) ? lines : harmless).add(line));
        }
        lines.removeAll(harmless);
        return lines;
    }
}

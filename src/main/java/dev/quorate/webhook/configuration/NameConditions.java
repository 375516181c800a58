package dev.quorate.webhook.configuration;

import dev.quorate.webhook.known.GuardedObject;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Match conditions that hold only for the objects on a list, and the list that such conditions stand for.
 *
 * <p>An object's key is its namespace, a space, its name and a capital letter for its resource. One that has no
 * namespace has its name in that place, and so a Namespace shares a section with what it holds. The list is one string,
 * which the API server compiles at once however long it is. It names each section once, and what comes before a name's
 * last dash: {@code ;db= ,N,kvS data-kv-,0P,1P,2P kv-,configC,peersV}. An expression's length is limited and all
 * conditions must hold, so each has a range of keys, and holds for any key outside it.
 */
final class NameConditions {
    /** Far below CEL's limits of 100,000 characters and a cost of a million, and 64 of them pass what etcd takes. */
    private static final int LONGEST_LIST = 32_000;

    /** A manifest may give any text as a name, and only what an object can be called may become part of an expression. */
    private static final Pattern KEY = Pattern.compile("[a-z0-9.-]{1,253} ([a-z0-9.-]{0,252}[a-z0-9])?[A-Z]");

    /** Every other resource goes by its first letter. These would share theirs with claims and with StatefulSets. */
    private static final Map<String, String> LETTERS = Map.of("pods", "M", "services", "V");

    private static final Pattern LIST = Pattern.compile("\"(;[^\"]+)\"\\.split");

    /** CEL binds a variable only by iterating. Deleting a collection names no object in the request. */
    private static final String EXPRESSION = """
            [(oldObject == null ? object : oldObject).metadata].all(meta,
            [has(meta.namespace) ? meta.namespace : meta.name].all(ns,
            [request.resource.resource].all(res, [(has(meta.namespace) ? meta.name : "")
            + (res == "pods" ? "M" : res == "services" ? "V" : res.substring(0, 1).upperAscii())].all(key,
            ns + " " + key < "%s" || ns + " " + key >= "%s" ||
            [key.lastIndexOf("-") + 1].all(cut, key.substring(cut) in
            (("%s".split(";" + ns + "=", 2) + [""])[1].split(";", 2)[0]
            .split(" " + key.substring(0, cut) + ",", 2) + [""])[1].split(" ", 2)[0].split(","))))))""";

    private static final String BEFORE_ALL = "";
    private static final String AFTER_ALL = "~";

    private NameConditions() {}

    static Optional<String> keyOf(GuardedObject object) {
        String place = object.namespace().isEmpty() ? object.name() + " " : object.namespace() + " " + object.name();
        return Optional.of(place + letterOf(object.resource()))
                .filter(key -> !object.name().isEmpty())
                .filter(KEY.asMatchPredicate());
    }

    /** Whether it is the key of an object of this namespaced resource. A CRD has the letter of a ConfigMap. */
    static boolean isOf(String resource, String key) {
        return key.endsWith(letterOf(resource)) && key.charAt(key.length() - 2) != ' ';
    }

    private static String letterOf(String resource) {
        return LETTERS.getOrDefault(resource, resource.substring(0, 1).toUpperCase(Locale.ROOT));
    }

    /** None for no keys, so the entry must then have no rules either. */
    static List<String> matching(SortedSet<String> keys) {
        List<String> expressions = new ArrayList<>();
        String from = BEFORE_ALL;
        NameList names = new NameList();
        for (String key : keys) {
            if (names.length > LONGEST_LIST) {
                expressions.add(EXPRESSION.formatted(from, key, names));
                from = key;
                names = new NameList();
            }
            names.add(key);
        }
        if (!keys.isEmpty()) {
            expressions.add(EXPRESSION.formatted(from, AFTER_ALL, names));
        }
        return expressions;
    }

    static SortedSet<String> keysIn(Collection<String> expressions) {
        SortedSet<String> keys = new TreeSet<>();
        for (String expression : expressions) {
            Matcher list = LIST.matcher(expression);
            for (String section : list.find() ? list.group(1).split(";", -1) : new String[0]) {
                String[] groups = section.split("=? ", -1);
                for (int group = 1; group < groups.length; group++) {
                    String[] parts = groups[group].split(",", -1);
                    for (int end = 1; end < parts.length; end++) {
                        keys.add(groups[0] + " " + parts[0] + parts[end]);
                    }
                }
            }
        }
        keys.removeIf(KEY.asMatchPredicate().negate());
        return keys;
    }

    private static final class NameList {
        private final Map<String, Map<String, StringJoiner>> byNamespace = new TreeMap<>();
        private int length;

        void add(String key) {
            int space = key.indexOf(' ');
            int cut = Math.max(space, key.lastIndexOf('-')) + 1;
            byNamespace
                    .computeIfAbsent(key.substring(0, space), namespace -> {
                        length += namespace.length() + 2;
                        return new TreeMap<>();
                    })
                    .computeIfAbsent(key.substring(space + 1, cut), stem -> {
                        length += stem.length() + 1;
                        return new StringJoiner(",").add(stem);
                    })
                    .add(key.substring(cut));
            length += key.length() - cut + 1;
        }

        @Override
        public String toString() {
            StringBuilder text = new StringBuilder();
            byNamespace.forEach((namespace, stems) -> {
                text.append(';').append(namespace).append('=');
                stems.values().forEach(names -> text.append(' ').append(names));
            });
            return text.toString();
        }
    }
}

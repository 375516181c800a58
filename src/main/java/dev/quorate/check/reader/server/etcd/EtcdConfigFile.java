package dev.quorate.check.reader.server.etcd;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.Scalar;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.parse.DocumentSplitter;
import dev.quorate.model.profile.FlagTable;
import dev.quorate.model.value.Regexes;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The YAML file that etcd reads in place of its flags and variables. It ignores a key that it does not know.
 *
 * @param values under the names of the flags that they stand for
 * @param syntaxError why none of it can be read
 */
record EtcdConfigFile(Map<String, Field> values, Optional<String> syntaxError) {
    private static final Map<String, String> SECTIONS =
            Map.of("client-transport-security", "", "peer-transport-security", "peer-");
    private static final Set<String> IN_SECTIONS =
            Set.of("cert-file", "key-file", "client-cert-auth", "trusted-ca-file", "auto-tls");

    static EtcdConfigFile parse(String text) {
        DocumentSplitter documents = DocumentSplitter.of(SourceText.of("", text));
        Map<String, Field> values = new LinkedHashMap<>();
        documents.parsed().stream()
                .limit(1)
                .flatMap(it -> Manifest.ofPlain(it).read().entries().stream())
                .filter(Field::present)
                .forEach(entry -> {
                    String prefix = SECTIONS.get(entry.key());
                    if (prefix != null) {
                        entry.entries().stream()
                                .filter(it -> it.present() && IN_SECTIONS.contains(it.key()))
                                .forEach(it -> values.put(prefix + it.key(), it));
                    } else if (!IN_SECTIONS.contains(
                            Regexes.of("^peer-").matcher(entry.key()).replaceFirst(""))) {
                        values.put(entry.key(), entry);
                    }
                });
        return new EtcdConfigFile(
                values,
                documents.broken().stream()
                        .findFirst()
                        .filter(it -> documents.parsed().isEmpty() && !text.contains("{{"))
                        .map(it -> "line " + it.line()));
    }

    /** What the value would have to be, if YAML gives it another type. A duration there counts nanoseconds. */
    Optional<String> expected(String name, FlagTable.Type type) {
        Field value = values.get(name);
        Scalar.Type given = value != null && value.node() instanceof Scalar scalar ? scalar.type() : Scalar.Type.NULL;
        boolean known = value != null && !value.is(it -> it.contains("${"));
        Optional<String> expected = switch (type) {
            case BOOLEAN -> Optional.of("true or false without quotes").filter(it -> given != Scalar.Type.BOOLEAN);
            case INTEGER, COUNT ->
                Optional.of("a whole number without quotes or a unit").filter(it -> given != Scalar.Type.NUMBER);
            case DURATION -> Optional.of("a number of nanoseconds").filter(it -> given != Scalar.Type.NUMBER);
            case URLS -> Optional.of("one text, with commas between the URLs").filter(it -> given == Scalar.Type.NULL);
            case TEXT, IGNORED -> Optional.empty();
        };
        return expected.filter(it -> known);
    }
}

package dev.quorate.manifest.parse;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.quorate.Checks;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.ManifestFile.Content;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.UnreadablePart;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

class ManifestParserTest {
    private static final String HEAD = "apiVersion: v1\nkind: Sample\n";
    private static final String TWO = HEAD + "metadata: {name: caf\u00e9}\n---\n" + HEAD + "metadata:\n  name: b\n";

    static final List<byte[]> SAVED = List.of(
            ("\uFEFF" + TWO).getBytes(UTF_8),
            TWO.replace("\n", "\r\n").getBytes(UTF_8),
            TWO.replace("\n", "\r").getBytes(UTF_8),
            ("\uFEFF" + TWO.replace("\n", "\r\n")).getBytes(UTF_16LE),
            ("\uFEFF" + TWO).getBytes(UTF_16BE),
            TWO.replace("---\n", "\uFEFF--- # next\n").getBytes(UTF_8),
            (TWO.strip() + "\n---\n# nothing\n---\n\n---").getBytes(UTF_8));

    static final List<Arguments> BROKEN = List.of(
            arguments("a:\n\tb: 1\n", 4, "a tab indents"),
            arguments("a: \"open\nb: 1\n", 3, "quote is never closed"),
            arguments("a: [1, 2\nb: 1\n", 3, "bracket is never closed"),
            arguments("a:\n  b: 1\n c: 2\n", 5, "does not line up"),
            arguments("a: 1\nb\nc: 2\n", 4, "no colon"),
            arguments("a:\u00A01\nb: 2\n", 3, "no-break space"),
            arguments("a: |\n  start\n${CMD} --name ${HOSTNAME}\nb: 1\n", 5, "no colon"),
            arguments("a: @b\n", 3, "cannot start with @"),
            arguments("a: *x\n", 3, "alias has no"),
            arguments("a: &x [*x]\n", 3, "alias has no"),
            arguments("a: \"\u001B[2J\"\n", 3, "U+001B"),
            arguments("a: .inf\n", 3, "cannot store"),
            arguments("a: \"\\UFFFFFFFF\"\n", 3, "YAML"),
            arguments("<<: 1\n", 3, "needs a mapping"),
            arguments("a: 1\n--- {b: 1}\n", 4, "after ---"),
            arguments("a: 1\n...\nb: 2\n", 5, "expected"),
            arguments("a: \"{{ x }}\"\n b: 1\n", 4, "line up"),
            arguments(
                    "a: " + "[".repeat(InputLimits.NESTING) + "]".repeat(InputLimits.NESTING),
                    3,
                    "limit of 256 levels"),
            arguments(
                    "a: &a " + "[".repeat(200) + "]".repeat(200) + "\nb: " + "[".repeat(99) + "*a" + "]".repeat(99),
                    4,
                    "levels"),
            arguments(laughs(), 8, "aliases expand past"));

    @ParameterizedTest
    @FieldSource("dev.quorate.manifest.parse.Dialect#ALL")
    void meansWhatKubectlMeans(Dialect dialect) throws Exception {
        ManifestFile file = Checks.file("a.yaml", dialect.manifest());

        assertThat(file.broken()).isEmpty();
        assertThat(Dialect.treeOf(file.manifests().get(0)).equals(Dialect.BY_VALUE, dialect.expected()))
                .isTrue();
    }

    @ParameterizedTest
    @FieldSource("SAVED")
    void howAFileWasSavedChangesNothing(byte[] bytes) {
        SourceText source = SourceText.decode("a.yaml", "a.yaml", bytes);
        ManifestFile file = ManifestParser.parse(source, "db");

        assertThat(file.broken()).isEmpty();
        assertThat(file.manifests())
                .extracting(Manifest::toString)
                .containsExactly("Sample db/caf\u00e9", "Sample db/b");
        assertThat(source.position(
                        file.manifests().get(1).read().get("metadata", "name").offset()))
                .isEqualTo(new SourceText.Position(8, 9));
        assertThat(source.bytes()).isEqualTo(bytes);
    }

    @Test
    void aByteThatIsNoUtf8IsReplacedAsKubectlDoesIt() {
        SourceText latin = SourceText.decode("a", "a", TWO.getBytes(ISO_8859_1));

        assertThat(ManifestParser.parse(latin, null).manifests())
                .extracting(it -> it.id().name())
                .containsExactly("caf\uFFFD", "b");
        assertThat(latin.isLossless()).isFalse();
        assertThat(SourceText.decode("a", "a", latin.text().getBytes(UTF_8)).isLossless())
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16LE", "UTF-16BE", "UTF-32LE"})
    void aWideEncodingWithNoByteOrderMarkIsAnError(String charset) {
        Map.of("a.yaml", TWO, "a.json", "{\"apiVersion\": \"v1\", \"kind\": \"Sample\"}")
                .forEach((name, text) -> assertThat(ManifestParser.parse(
                                        SourceText.decode(name, name, text.getBytes(Charset.forName(charset))), null)
                                .broken())
                        .singleElement()
                        .extracting(UnreadablePart::cause)
                        .asString()
                        .endsWith("as UTF-16 with a byte order mark"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{apiVersion: v1, kind: List, items: [{apiVersion: v1, kind: A}, {apiVersion: v1, kind: List, items: [{apiVersion: v1, kind: A}]}]}",
                "apiVersion: v1\nkind: AList\nitems:\n- metadata: {name: a}\n- metadata: {name: b}\n",
                "{\n\t\"apiVersion\": \"v1\",\n\t\"kind\": \"A\", \"x\": \"\\/\"}\n{\"apiVersion\": \"v1\", \"kind\": \"A\"}",
                "[{\"apiVersion\": \"v1\", \"kind\": \"A\"}, {\"apiVersion\": \"v1\", \"kind\": \"A\"}]",
                "%YAML 1.2\n---\n{\"apiVersion\": \"v1\", \"kind\": \"A\"}\n---\napiVersion: v1\nkind: A\n"
            })
    void findsObjectsInListsAndStreams(String text) {
        ManifestFile file = Checks.file("a.yaml", text);

        assertThat(file.broken()).isEmpty();
        assertThat(file.manifests())
                .extracting(manifest -> manifest.id().kind())
                .containsExactly("A", "A");
    }

    @ParameterizedTest
    @FieldSource("BROKEN")
    void aBrokenDocumentGivesItsLineAndCauseAndHidesNoOther(String body, int line, String cause) {
        ManifestFile file = Checks.file("a.yaml", HEAD + body + "\n---\napiVersion: v1\nkind: Next\n");

        assertThat(file.broken()).singleElement().satisfies(broken -> {
            assertThat(broken.cause()).contains(cause);
            assertThat(broken.source().position(broken.offset()).line()).isEqualTo(line);
        });
        assertThat(file.manifests())
                .extracting(manifest -> manifest.id().kind())
                .contains("Next");
    }

    @Test
    void brokenJsonIsExplainedAsJson() {
        UnreadablePart broken = Checks.file("a.json", "{\"apiVersion\": \"v1\",\n\"kind\": \"A\"\n\"a\": 1}")
                .broken()
                .get(0);

        assertThat(broken.cause()).contains("not valid JSON", "comma");
        assertThat(broken.source().position(broken.offset()).line()).isEqualTo(3);
    }

    @Test
    void anObjectWithoutItsApiVersionIsBroken() {
        assertThat(Checks.file("a.yaml", "kind: StatefulSet\nmetadata: {}\nspec: {}\n")
                        .broken())
                .extracting(UnreadablePart::cause)
                .containsExactly("this object has no apiVersion");
        assertThat(Checks.file("a.yaml", "apiversion: v1\nKind: A\nmetadata: {}\nspec: {}\n")
                        .broken())
                .hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{{- if .Values.on }}\n" + HEAD + "{{- end }}\n",
                HEAD + "spec:\n  replicas: {{ .Values.size }}\n",
                HEAD + "metadata:\n  labels:\n    {{- include \"labels\" . | nindent 4 }}\n  name: a\n",
                HEAD + "image: \"{{ include \"image\" . }}\"\n",
                HEAD + "metadata: {name: \"{{ .Release.Name }}\"}\n",
                "{{/*\nA comment: with a colon\n*/}}\n" + HEAD,
                HEAD + "{% if on %}\na: 1\n{% endif %}\n",
                "{# A comment #}\n" + HEAD,
                HEAD + "%{ if on }\na: 1\n%{ endif }\n",
                HEAD + "a:\n  b: 1\n  ${indent(2, more)}\n",
                "<% if on %>\n" + HEAD + "<% end %>\n",
                "#@ load(\"@ytt:data\", \"data\")\n---\n" + HEAD + "a: #@ data.values.a\n"
            })
    void templatesAreSkipped(String text) {
        assertThat(Checks.file("a.yaml", text)).isEqualTo(ManifestFile.skipped("a.yaml", "a.yaml", Content.TEMPLATE));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "# only\n",
                "replicas: 3\n",
                "- a\n- b\n",
                "apiVersion: v2\nname: chart\n",
                "a: !Ref b\nc: .inf\n",
                "text"
            })
    void otherYamlIsSkipped(String text) {
        assertThat(Checks.file("a.yaml", text).content()).isEqualTo(Content.OTHER);
    }

    @Test
    void settingsWithCommentsAreNoBrokenManifest() {
        assertThat(Checks.file("tsconfig.json", "{\n  // why\n  \"a\": 1,\n /* b */ \"c\": {}\n}")
                        .content())
                .isEqualTo(Content.OTHER);
    }

    @Test
    void bracesInAValueDoNotMakeATemplate() {
        assertThat(Checks.file("a.yaml", HEAD + "data:\n  alert: |\n    {{ $labels.pod }} is down\n")
                        .manifests())
                .hasSize(1);
    }

    private static String laughs() {
        StringBuilder text = new StringBuilder("l0: &l0 [a, a, a, a, a, a, a, a, a]\n");
        for (int level = 1; level < 12; level++) {
            text.append("l%d: &l%d [%s]\n".formatted(level, level, ("*l" + (level - 1) + ", ").repeat(10)));
        }
        return text.toString();
    }
}

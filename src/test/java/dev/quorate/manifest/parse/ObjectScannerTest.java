package dev.quorate.manifest.parse;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ObjectScannerTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "apiVersion: v1\nkind: A",
                "# a\r\n%YAML 1.2\r\n---\r\n    apiVersion: v1\r\n    'kind': A\r\n",
                "a: b\n--- # next\n  kind: A\n  spec: {}\n",
                "- apiVersion: v1\n  kind: A\n",
                "a: b\n---\n{apiVersion: v1, kind: A}",
                "{\"apiVersion\": \"v1\", \"items\": [{\"a\": {}}], \"kind\": \"List\"}",
                "[{\"a\": 1}, {\"apiVersion\": \"v1\", \"kind\": \"A\"}]",
                "{\"a\": 1}\n{\"kind\": \"A\", \"metadata\": {}, \"apiVersion\": \"v1\"}\n{\"a\": 1}",
                "{\"a\" 1, \"apiVersion\": \"v1\", \"kind\": \"A\"}"
            })
    void findsWhatMayBeAnObject(String text) throws IOException {
        assertScans(text, true);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"definitions\": {\"a\": {\"apiVersion\": \"v1\", \"kind\": \"A\"}}}",
                "[{\"kind\": \"a\"}, {\"spec\": \"b\"}]",
                "{\"a\": NaN, \"kind\": \"b\"}",
                "apiVersion: v1\nentries:\n  a:\n  - apiVersion: v2\n    kind: A\n",
                "plain words"
            })
    void passesOverTheRest(String text) throws IOException {
        assertScans(text, false);
    }

    private static void assertScans(String text, boolean expected) throws IOException {
        for (Charset charset : List.of(UTF_8, UTF_16BE)) {
            for (String mark : List.of("", "\uFEFF")) {
                assertThat(ObjectScanner.mayHoldObjects(new ByteArrayInputStream((mark + text).getBytes(charset))))
                        .as(charset.name())
                        .isEqualTo(expected);
            }
        }
    }
}

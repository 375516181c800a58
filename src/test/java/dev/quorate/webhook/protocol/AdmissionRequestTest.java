package dev.quorate.webhook.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AdmissionRequestTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'request': {'uid': 'u'}}",
                "{'uid': 'x', 'request': {'object': {'uid': 'y'}, 'uid': 'u', 'oldObject': {'meta"
            })
    void theStartOfABodyGivesItsUid(String start) {
        assertThat(AdmissionRequest.uidIn(start.replace('\'', '"').getBytes(UTF_8)))
                .contains("u");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "text",
                "[]",
                "{'uid': 'u'}",
                "{'request': 'u'}",
                "{'request': {'uid': {}}}",
                "{'request': {'uid': 'u"
            })
    void anyOtherBodyGivesNone(String start) {
        assertThat(AdmissionRequest.uidIn(start.replace('\'', '"').getBytes(UTF_8)))
                .isEmpty();
    }
}

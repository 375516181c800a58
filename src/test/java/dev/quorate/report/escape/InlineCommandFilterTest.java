package dev.quorate.report.escape;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InlineCommandFilterTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 100})
    void aCommandIsEscapedWhereverTheTextIsCut(int length) throws IOException {
        StringWriter text = new StringWriter();
        try (Writer filter = new InlineCommandFilter(text)) {
            for (String piece : Splitter.fixedLength(length).split("##[a]###[#[##[[# #[##")) {
                filter.write(piece);
            }
        }

        assertThat(text).hasToString("##\\u005Ba]###\\u005B#[##\\u005B[# #[##");
    }
}

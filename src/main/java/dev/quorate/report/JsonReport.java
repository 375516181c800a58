package dev.quorate.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.Source;
import dev.quorate.policy.Verdict;
import dev.quorate.rule.Finding;
import dev.quorate.rule.Fix;
import dev.quorate.rule.Severity;
import java.io.IOException;
import java.io.Writer;
import org.jspecify.annotations.Nullable;

/** The report for programs. It is all ASCII, so it is safe on a terminal too. */
public final class JsonReport implements Report {
    private static final int DELETE = 0x7F;

    @Override
    public void write(Verdict verdict, Writer out) throws IOException {
        JsonFactory factory = new JsonFactoryBuilder()
                .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .build();
        DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
        Separators separators = Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withArrayEmptySeparator("");
        try (JsonGenerator json = factory.createGenerator(out)) {
            json.setCharacterEscapes(new ControlEscapes());
            json.setPrettyPrinter(new DefaultPrettyPrinter(separators)
                    .withArrayIndenter(indenter)
                    .withObjectIndenter(indenter));
            json.writeStartObject();
            json.writeArrayFieldStart("findings");
            for (Finding finding : verdict.findings()) {
                finding(finding, json);
            }
            json.writeEndArray();
            summary(verdict, json);
            json.writeEndObject();
        }
        out.append('\n');
    }

    private static void finding(Finding finding, JsonGenerator json) throws IOException {
        Source.Position position = finding.place().position();
        json.writeStartObject();
        json.writeStringField("rule", finding.rule());
        json.writeStringField("severity", finding.severity().label());
        json.writeStringField("status", finding.status().label());
        json.writeStringField("message", finding.message());
        json.writeStringField("remedy", finding.remedy());
        json.writeStringField("file", finding.place().source().name());
        json.writeNumberField("line", position.line());
        json.writeNumberField("column", position.column());
        json.writeStringField("field", finding.place().field());
        if (finding.object().isPresent()) {
            Manifest object = finding.object().get();
            json.writeObjectFieldStart("object");
            json.writeStringField("apiVersion", object.apiVersion());
            json.writeStringField("kind", object.id().kind());
            json.writeStringField("namespace", object.id().namespace());
            json.writeStringField("name", object.id().name());
            json.writeEndObject();
        }
        if (!finding.part().isEmpty()) {
            json.writeStringField("part", finding.part());
        }
        if (finding.fix().isPresent()) {
            Fix fix = finding.fix().get();
            json.writeObjectFieldStart("fix");
            json.writeStringField("kind", fix.safe() ? "safe" : "suggested");
            json.writeStringField("description", fix.description());
            json.writeEndObject();
        }
        if (!finding.notes().isEmpty()) {
            json.writeFieldName("notes");
            json.writeArray(
                    finding.notes().toArray(String[]::new), 0, finding.notes().size());
        }
        json.writeEndObject();
    }

    private static void summary(Verdict verdict, JsonGenerator json) throws IOException {
        Verdict.Coverage coverage = verdict.coverage();
        json.writeObjectFieldStart("summary");
        json.writeNumberField("files", coverage.files());
        json.writeNumberField("objects", coverage.objects());
        json.writeNumberField("ensembles", coverage.ensembles());
        json.writeNumberField("errors", verdict.count(Severity.ERROR));
        json.writeNumberField("warnings", verdict.count(Severity.WARNING));
        json.writeNumberField("infos", verdict.count(Severity.INFO));
        json.writeNumberField("waived", verdict.count(Finding.Status.WAIVED));
        json.writeNumberField("skipped", coverage.skipped());
        json.writeNumberField("templates", coverage.templates());
        json.writeNumberField("unreadable", coverage.unreadable());
        json.writeBooleanField("baseline", coverage.baseline());
        json.writeEndObject();
    }

    /** JSON's own escapes leave out the one control character at the end of ASCII. */
    private static final class ControlEscapes extends CharacterEscapes {
        private static final long serialVersionUID = 1L;

        @Override
        public int[] getEscapeCodesForAscii() {
            int[] codes = standardAsciiEscapesForJSON();
            codes[DELETE] = ESCAPE_STANDARD;
            return codes;
        }

        @Override
        public @Nullable SerializableString getEscapeSequence(int character) {
            return null;
        }
    }
}

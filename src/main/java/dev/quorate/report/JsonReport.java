package dev.quorate.report;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.Fix;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.finding.Verdict;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.SourceText;
import dev.quorate.report.escape.JsonText;
import java.io.IOException;
import java.io.Writer;
import java.util.Map;
import java.util.function.Function;

/** The report for programs.  */
public record JsonReport(Function<Verdict.CheckedEnsemble, Map<String, Object>> entries) implements Report {
    public JsonReport() {
        this(CoverageEntries::of);
    }

    @Override
    public void write(Verdict verdict, Writer out) throws IOException {
        JsonText.write(out, json -> {
            json.writeStartObject();
            json.writeArrayFieldStart("findings");
            for (Finding finding : verdict.findings()) {
                finding(finding, json);
            }
            json.writeEndArray();
            coverage(verdict, json);
            summary(verdict, json);
            json.writeEndObject();
        });
    }

    /** The fields that {@code quorate list} prints too. */
    void coverage(Verdict verdict, JsonGenerator json) throws IOException {
        json.writeArrayFieldStart("ensembles");
        for (Verdict.CheckedEnsemble ensemble : verdict.coverage().checked()) {
            JsonText.value(entries.apply(ensemble), json);
        }
        json.writeEndArray();
        json.writeFieldName("notChecked");
        JsonText.value(
                verdict.coverage().notChecked().stream()
                        .map(CoverageEntries::of)
                        .toList(),
                json);
        json.writeFieldName("waivers");
        JsonText.value(
                verdict.coverage().waivers().stream().map(CoverageEntries::of).toList(), json);
    }

    private static void finding(Finding finding, JsonGenerator json) throws IOException {
        SourceText.Position position = finding.place().position();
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
        if (ReportEntry.objectOf(finding).isPresent()) {
            Manifest object = finding.object().orElseThrow();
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
        if (!finding.change().isEmpty()) {
            json.writeStringField("change", finding.change());
        }
        if (finding.rendering().isPresent()) {
            json.writeObjectFieldStart("rendered");
            json.writeStringField("environment", finding.rendering().get().environment());
            json.writeStringField(
                    "text", String.join("\n", finding.rendering().get().lines()));
            json.writeEndObject();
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
        json.writeNumberField("rendered", coverage.renderings().rendered());
        json.writeNumberField("unrendered", coverage.renderings().unrendered());
        json.writeNumberField("untouched", coverage.renderings().untouched());
        json.writeNumberField("unreadable", coverage.unreadable());
        json.writeBooleanField("baseline", coverage.baseline());
        json.writeEndObject();
    }
}

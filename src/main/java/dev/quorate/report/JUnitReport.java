package dev.quorate.report;

import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.Verdict;
import dev.quorate.manifest.SourceText;
import dev.quorate.report.escape.PrintableText;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/**
 * One test case for each finding, and one for the run.
 *
 * @param fails whether a finding fails the run
 */
public record JUnitReport(Function<SourceText, String> paths, Predicate<Finding> fails, String summary)
        implements Report {
    @Override
    public void write(Verdict verdict, Writer out) throws IOException {
        List<ReportEntry> entries = ReportEntry.of(verdict, paths);
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
            xml.writeStartDocument("UTF-8", "1.0");
            for (String element : List.of("testsuites", "testsuite")) {
                open(
                        xml,
                        element,
                        "name",
                        "quorate",
                        "tests",
                        String.valueOf(entries.size() + 1),
                        "failures",
                        String.valueOf(verdict.findings().stream().filter(fails).count()),
                        "errors",
                        "0");
            }
            for (ReportEntry entry : entries) {
                testCase(xml, entry);
            }
            open(xml, "testcase", "classname", "quorate", "name", "summary");
            text(xml, summary, "system-out");
            xml.writeEndDocument();
            xml.flush();
        } catch (XMLStreamException e) {
            throw new IOException(e);
        }
        out.append('\n');
    }

    private void testCase(XMLStreamWriter xml, ReportEntry entry) throws XMLStreamException {
        Finding finding = entry.finding();
        String name = "%s %s (line %d)"
                .formatted(
                        finding.rule(),
                        ReportEntry.subjectOf(finding),
                        entry.start().line());
        open(
                xml,
                "testcase",
                "classname",
                entry.path(),
                "name",
                name,
                "file",
                entry.path(),
                "line",
                String.valueOf(entry.start().line()));
        String text = String.join("\n", entry.sentences());
        if (fails.test(finding)) {
            text(xml, text, "failure", "type", finding.severity().label(), "message", finding.message());
        } else {
            text(xml, finding.severity().label() + ": " + text, "system-out");
        }
        xml.writeEndElement();
    }

    private static void text(XMLStreamWriter xml, String text, String element, String... attributes)
            throws XMLStreamException {
        open(xml, element, attributes);
        xml.writeCharacters(text);
        xml.writeEndElement();
    }

    private static void open(XMLStreamWriter xml, String element, String... attributes) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement(element);
        for (int i = 0; i < attributes.length; i += 2) {
            xml.writeAttribute(attributes[i], PrintableText.inline(attributes[i + 1]));
        }
    }
}

package dev.quorate.render.stage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.UnreadablePart;
import dev.quorate.manifest.parse.DocumentSplitter;
import dev.quorate.render.program.Invocation;
import dev.quorate.render.program.RemoteChart;
import dev.quorate.render.program.RenderException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What a {@link RenderSource} renders with.
 *
 * @param program runs a command, and gives what it prints
 * @param parser reads manifests as those of the target
 * @param upgrade whether the release exists on both sides of the change
 */
public record RenderRun(
        StagedFiles stage,
        Function<Invocation, byte[]> program,
        Function<byte[], ManifestFile> parser,
        boolean upgrade) {
    /** A reference to another document, a dialect that Helm would load, or a key with an escape that could spell either. */
    private static final Pattern OUTSIDE_SCHEMA = Pattern.compile(
            "\"\\$(ref|dynamicRef|recursiveRef)\"\\s*:\\s*\"[^#]|\"\\$schema\"\\s*:\\s*\"(?!https?://json-schema\\.org/(draft|schema))|\"[^\"\\s]*\\\\u00[2-7][^\"\\s]*\"\\s*:");

    /** What was staged, with the remote charts pulled. A schema that would send Helm to an address is left out. */
    public Map<String, byte[]> files() {
        Map<String, byte[]> files = new TreeMap<>();
        stage.pulls().forEach((place, chart) -> pulled(chart).forEach((path, bytes) -> files.put(place + path, bytes)));
        files.putAll(stage.copy());
        files.entrySet()
                .removeIf(
                        it -> it.getKey().endsWith("/values.schema.json") && refersOutside(it.getKey(), it.getValue()));
        return files;
    }

    private Map<String, byte[]> pulled(RemoteChart chart) {
        try {
            return stage.context().programs().pull(chart);
        } catch (RenderException e) {
            throw e.reason() == RenderException.Reason.INPUT
                    ? new RenderException(
                            "%s cannot be pulled: %s".formatted(chart, e.clause()), RenderException.Reason.FAILED_PULL)
                    : e;
        }
    }

    /** Whether the file is, or is an archive that may hold, a schema that refers to an address. */
    public static boolean refersOutside(String path, byte[] bytes) {
        String text = FileText.of(path, bytes);
        boolean archive = path.endsWith(".tgz");
        return (archive && text.contains(".tgz\0"))
                || ((!archive || text.contains("values.schema.json\0"))
                        && OUTSIDE_SCHEMA.matcher(text).find());
    }

    /** Takes each object that a program has printed through the steps. */
    public ManifestFile parse(byte[] printed, List<ObjectStep> steps) {
        byte[] output = printed;
        for (ObjectStep step : steps) {
            DocumentSplitter documents = DocumentSplitter.of(SourceText.decode("", "", output));
            requireReadable(documents.broken());
            output = documents.parsed().stream()
                    .map(step::apply)
                    .collect(Collectors.joining("---\n"))
                    .getBytes(UTF_8);
        }
        ManifestFile file = parser.apply(output);
        requireReadable(file.broken());
        if (file.content() == ManifestFile.Content.TEMPLATE) {
            throw new RenderException("what it renders is still a template");
        }
        return file;
    }

    private static void requireReadable(List<UnreadablePart> broken) {
        broken.stream().findFirst().ifPresent(part -> {
            throw new RenderException(
                    "line %d of what it renders cannot be read: %s".formatted(part.line(), part.cause()));
        });
    }
}

package dev.quorate.render.stage;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.render.program.LenientYaml;
import dev.quorate.source.SourceTree;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The charts of a repository. It looks for them when it is first asked. */
public final class ChartIndex {
    public static final String CHART_FILE = "Chart.yaml";

    /** A chart's folder, and what its Chart.yaml says. */
    public record Entry(String folder, Field chart) {}

    private final SourceTree tree;
    private final String top;
    private @Nullable List<Entry> entries;

    public ChartIndex(SourceTree tree, String top) {
        this.tree = tree;
        this.top = top;
    }

    public synchronized List<Entry> all() {
        if (entries == null) {
            entries = tree.list(top).stream()
                    .filter(path -> path.endsWith("/" + CHART_FILE))
                    .sorted()
                    .map(path -> new Entry(PosixPaths.parent(path), LenientYaml.root(tree.file(path))))
                    .toList();
        }
        return entries;
    }
}

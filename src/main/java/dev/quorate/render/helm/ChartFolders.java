package dev.quorate.render.helm;

import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.source.SourceTree;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The folders of a repository's charts. It looks for them when it is first asked. */
public final class ChartFolders implements Supplier<List<String>> {
    private final SourceTree tree;
    private final String top;
    private @Nullable List<String> folders;

    public ChartFolders(SourceTree tree, String top) {
        this.tree = tree;
        this.top = top;
    }

    @Override
    public synchronized List<String> get() {
        if (folders == null) {
            folders = tree.list(top).stream()
                    .filter(path -> path.endsWith("/" + HelmSource.CHART_FILE))
                    .map(PosixPaths::parent)
                    .sorted()
                    .toList();
        }
        return folders;
    }
}

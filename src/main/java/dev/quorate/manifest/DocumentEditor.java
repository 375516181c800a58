package dev.quorate.manifest;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Carries out edits on the text of one document, and proves the result: read again, it must be the old tree with those
 * edits and nothing else. That is what stops an edit from reaching other values through an anchor.
 */
public final class DocumentEditor {
    /** Removals come last and from the bottom up, so that the indexes in the other paths hold. */
    private static final Comparator<Edit> ORDER = Comparator.<Edit, Boolean>comparing(
                    edit -> edit instanceof Edit.Remove)
            .thenComparingInt(edit -> edit instanceof Edit.Remove
                    ? -edit.field().offset()
                    : edit.field().offset());

    private DocumentEditor() {}

    /** The document's new text, or nothing if no small edit has exactly this effect. */
    public static Optional<String> apply(Document document, List<Edit> edits) {
        String text = document.source().text().substring(document.start(), document.end());
        String newline = document.source().text().contains("\r\n") ? "\r\n" : "\n";
        Node wanted = document.root();
        try {
            for (Edit edit : edits.stream().sorted(ORDER).toList()) {
                List<Object> path = new ArrayList<>(edit.field().manifest().pathInDocument());
                path.addAll(edit.field().steps());
                Node root = parse(text);
                TextEdits editor = new TextEdits(text, root, newline);
                if (edit instanceof Edit.Remove) {
                    List<Object> removed = withLastItemsList(wanted, path);
                    wanted = Trees.with(wanted, removed, null);
                    text = editor.remove(removed);
                    continue;
                }
                Object value = edit instanceof Edit.Set set ? set.value() : ((Edit.Append) edit).item();
                if (edit instanceof Edit.Append) {
                    path.add(size(Trees.at(wanted, path)));
                }
                wanted = Trees.with(wanted, path, Trees.nodeOf(value));
                Node current = Trees.at(root, path);
                // An earlier edit may have done this one already, through an anchor that both share.
                if (current == null || !same(current, Trees.nodeOf(value))) {
                    text = editor.set(path, value);
                }
            }
            return same(parse(text), wanted) ? Optional.of(text) : Optional.empty();
        } catch (SyntaxException e) {
            return Optional.empty();
        }
    }

    /** The last item takes its key along, since a key with nothing after it is clutter. */
    private static List<Object> withLastItemsList(Node root, List<Object> item) {
        List<Object> list = item.subList(0, item.size() - 1);
        return size(Trees.at(root, list)) == 1 ? list : item;
    }

    private static int size(@Nullable Node list) {
        return list != null && list.resolved() instanceof Sequence sequence
                ? sequence.items().size()
                : 0;
    }

    private static Node parse(String text) {
        return Documents.only(Source.of("", text)).root();
    }

    private static boolean same(Node one, Node other) {
        return Objects.equals(Trees.plain(one), Trees.plain(other));
    }
}

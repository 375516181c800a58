package dev.quorate.manifest.parse;

import dev.quorate.manifest.Document;
import dev.quorate.manifest.Mapping;
import dev.quorate.manifest.Node;
import dev.quorate.manifest.Scalar;
import dev.quorate.manifest.Sequence;
import dev.quorate.manifest.text.SecretLines;
import org.jspecify.annotations.Nullable;

/** Finds where a document spells out the values of a Secret, which may share a line with another object. */
public final class SecretValues {
    private final int from;
    private final int to;

    private SecretValues(int from, int to) {
        this.from = from;
        this.to = to;
    }

    /** Whether any part of one is between these offsets of the source. */
    public static boolean areBetween(Document document, int from, int to) {
        return new SecretValues(from, to).areIn(document.root(), false);
    }

    public static boolean shareLineWith(Document document, int offset) {
        String text = document.source().text();
        int end = text.indexOf('\n', offset);
        return areBetween(document, text.lastIndexOf('\n', offset - 1) + 1, end < 0 ? text.length() : end);
    }

    /** The items of a SecretList need not name their kind, and a patch or a chart's values may hold a Secret as text. */
    private boolean areIn(Node node, boolean listedAsSecret) {
        if (!overlaps(node)) {
            return false;
        }
        if (node instanceof Sequence sequence) {
            return sequence.items().stream().anyMatch(item -> areIn(item, listedAsSecret));
        }
        if (node instanceof Mapping mapping) {
            String kind = mapping.text("kind");
            for (Mapping.Entry entry : mapping.entries()) {
                if (overlaps(entry.value())
                        && (entry.key().equals("secretGenerator")
                                || ((listedAsSecret || kind.equals("Secret")) && holdsValues(entry))
                                || areIn(entry.value(), kind.equals("SecretList")))) {
                    return true;
                }
            }
        }
        return node instanceof Scalar scalar && SecretLines.mayBeIn(scalar.text());
    }

    /** kubectl keeps a copy of them in an annotation. */
    private boolean holdsValues(Mapping.Entry entry) {
        return entry.key().equals("data")
                || entry.key().equals("stringData")
                || (entry.value() instanceof Mapping metadata && overlaps(metadata.get("annotations")));
    }

    private boolean overlaps(@Nullable Node node) {
        return node != null && node.start() < to && node.end() > from;
    }
}

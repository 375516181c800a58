package dev.quorate.render.stage;

import dev.quorate.manifest.Document;

/** What a deployer does to each object after a program has rendered it. */
public interface ObjectStep {
    /** The object's new text. */
    String apply(Document object);
}

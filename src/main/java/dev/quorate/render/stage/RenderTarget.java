package dev.quorate.render.stage;

import dev.quorate.manifest.Manifest;
import java.util.List;
import java.util.Optional;

/**
 * One thing to render, such as an environment.
 *
 * @param key stands for it on both sides of a change, as the path of its manifests
 * @param file that it starts from
 * @param declaration the Application or Flux object that asks for it, if any does
 * @param commit at which its files are read, if that is pinned
 * @param destination the cluster that it goes to and the branch that it comes from, where its declaration says
 * @param consulted the objects that its declaration takes values and sources from
 */
public record RenderTarget(
        String key,
        String title,
        String file,
        RenderSource source,
        Optional<String> namespace,
        Optional<Manifest> declaration,
        Optional<String> commit,
        Ownership ownership,
        String destination,
        List<Manifest> consulted) {
    public RenderTarget from(RenderSource other) {
        return new RenderTarget(
                key, title, file, other, namespace, declaration, commit, ownership, destination, consulted);
    }

    /** How sure it is that its objects run, and go when it goes. */
    public enum Ownership {
        /** A chart or overlay that nothing in view deploys. */
        PRESUMED,
        /** An overlay that is marked as an environment, since nothing else tells one that another extends from a base. */
        MARKED,
        /** A chart's defaults beside files of values, without which it need not render. */
        DEFAULTS,
        /** Deleting its declaration deletes its objects. */
        OWNING,
        /** Its objects may well stay when it goes. */
        ORPHANING
    }
}

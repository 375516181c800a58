package dev.quorate.model.profile;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import dev.quorate.manifest.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The engine profiles in force. A built-in one is parsed when it is first needed, so that a run pays only for the engines that it meets. */
public final class EngineProfiles {
    /** Names the engine of an image or definition that Quorate does not recognise, or {@link #NONE}. */
    public static final String ANNOTATION = "quorate.dev/engine";

    public static final String NONE = "none";

    private record Entry(String id, List<String> cues, boolean builtIn, Supplier<EngineProfile> profile) {}

    private static final EngineProfiles PACKAGED = new EngineProfiles(PackagedFiles.text("policies/index/engines.tsv")
            .lines()
            .filter(line -> !line.startsWith("#"))
            .map(EngineProfiles::packaged)
            .toList());

    private final List<Entry> entries;

    private EngineProfiles(List<Entry> entries) {
        this.entries = entries;
    }

    private static Entry packaged(String row) {
        List<String> cells = List.of(row.split("\t", -1));
        String id = cells.get(0);
        return new Entry(
                id,
                cells.subList(1, cells.size()),
                true,
                Suppliers.memoize(
                        () -> ProfileParser.profile(id, PackagedFiles.fields("policies/engines/" + id + ".yaml"))));
    }

    public static EngineProfiles builtIn() {
        return PACKAGED;
    }

    /** With the profiles in a mapping that follows their schema, each in place of any that has its name. Any other fault in them is reported. */
    public EngineProfiles with(Field profiles) {
        List<Entry> own = new ArrayList<>();
        for (Field entry : profiles.entries()) {
            if (!entry.key().matches("(?!none$)[a-z][a-z0-9-]{0,62}")) {
                entry.malformed("An engine's name is of lower-case letters, digits and hyphens, and is not none.", "");
            } else if (entry.get("managed").present()) {
                entry.get("managed")
                        .malformed("The operator runs only the built-in engines, so managed has no place here.", "");
            } else {
                EngineProfile profile = ProfileParser.profile(entry.key(), entry);
                own.add(new Entry(entry.key(), profile.recognition().cues(), false, () -> profile));
            }
        }
        List<Entry> kept =
                entries.stream().filter(it -> !profiles.get(it.id).present()).toList();
        // Of two that fit a container equally well the first is taken, so a user's keeps its meaning as more are built
        // in.
        return new EngineProfiles(Stream.of(
                        kept.stream().filter(it -> it.cues.isEmpty()),
                        own.stream(),
                        kept.stream().filter(it -> !it.cues.isEmpty()))
                .flatMap(Function.identity())
                .toList());
    }

    public boolean isBuiltIn(EngineProfile engine) {
        return entries.stream().anyMatch(it -> it.builtIn && it.id.equals(engine.id()));
    }

    /** This parses every one. */
    public List<EngineProfile> all() {
        return entries.stream().map(it -> it.profile.get()).toList();
    }

    /** Those that may run where these names are seen. Each is parsed only as it is taken from the list. */
    public List<EngineProfile> suggestedBy(String names) {
        String text = names.toLowerCase(Locale.ROOT);
        List<Entry> found = new ArrayList<>();
        for (Entry entry : entries) {
            boolean cued = entry.cues.isEmpty();
            for (int at = 0; !cued && at < entry.cues.size(); at++) {
                cued = text.contains(entry.cues.get(at));
            }
            if (cued) {
                found.add(entry);
            }
        }
        return Lists.transform(found, it -> it.profile.get());
    }

    public Optional<EngineProfile> find(String id) {
        return entries.stream().filter(it -> it.id.equals(id)).findFirst().map(it -> it.profile.get());
    }

    public EngineProfile get(String id) {
        return find(id).orElseThrow();
    }

    /** The engine that an object's annotation names. A name that is no engine's is reported. */
    public Optional<EngineProfile> annotatedOn(Field object) {
        Field annotation = object.get("metadata", "annotations", ANNOTATION);
        Optional<EngineProfile> engine =
                annotation.present() ? annotation.scalar().flatMap(this::find) : Optional.empty();
        if (engine.isEmpty() && annotation.present() && !annotation.is(NONE)) {
            annotation.expected(entries.stream().map(Entry::id).collect(Collectors.joining(", ")) + " or " + NONE);
        }
        return engine;
    }
}

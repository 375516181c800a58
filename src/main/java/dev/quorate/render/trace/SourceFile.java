package dev.quorate.render.trace;

import dev.quorate.manifest.Document;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.parse.DocumentSplitter;
import dev.quorate.manifest.parse.ManifestParser;
import dev.quorate.manifest.text.SecretLines;
import dev.quorate.model.value.Lazy;
import dev.quorate.model.value.Regexes;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A file that a rendering reads. Thousands of findings may ask the same of it, so each question is answered once. */
final class SourceFile {
    private static final Pattern COPYING = Pattern.compile("[Rr]eplacement|\\bop\\W+(copy|move)\\b");
    private final SourceText source;
    private final Lazy<List<DiffHunk>> hunks;
    private final Lazy<BitSet> changedLines = new Lazy<>(this::markChanges);
    private final Lazy<List<Document>> documents;
    private final Lazy<Map<String, List<Manifest>>> byKind;
    private final Lazy<Boolean> mayHoldSecret;
    private final Lazy<Boolean> template;
    private final Lazy<Boolean> copies;
    private final Map<String, List<Integer>> words = new HashMap<>();
    private final Map<String, List<Integer>> lines = new HashMap<>();

    /** With no earlier text, nothing counts as changed. */
    SourceFile(SourceText source, Supplier<Optional<String>> earlier) {
        this.source = source;
        this.hunks = new Lazy<>(
                () -> earlier.get().map(old -> DiffHunk.between(old, source)).orElse(List.of()));
        this.documents = new Lazy<>(() -> DocumentSplitter.of(source).parsed());
        this.byKind = new Lazy<>(() -> ManifestParser.parse(source, null).manifests().stream()
                .collect(Collectors.groupingBy(it -> it.id().kind())));
        this.mayHoldSecret = new Lazy<>(() -> SecretLines.mayBeIn(source.text()));
        this.copies = new Lazy<>(() -> COPYING.matcher(source.text()).find());
        this.template = new Lazy<>(() -> source.text().contains("{{"));
    }

    SourceText source() {
        return source;
    }

    List<DiffHunk> hunks() {
        return hunks.get();
    }

    boolean isChangedAt(int offset) {
        return changedLines.get().get(source.position(offset).line() - 1);
    }

    boolean mayHoldSecret() {
        return mayHoldSecret.get();
    }

    boolean isTemplate() {
        return template.get();
    }

    /** Whether it may have one field take its value from another, as Kustomize's replacements and some JSON patches do. */
    boolean mayCopyValues() {
        return copies.get();
    }

    List<Manifest> objectsOf(String kind) {
        return byKind.get().getOrDefault(kind, List.of());
    }

    Optional<Field> fieldAt(int offset) {
        return documents.get().stream()
                .filter(it -> it.start() <= offset && offset < it.end())
                .findFirst()
                .map(it -> Manifest.ofPlain(it).read().at(offset));
    }

    /** Where the text stands as a whole word. */
    List<Integer> offsetsOfWord(String word) {
        return words.computeIfAbsent(word, it -> offsets(it, at -> !isInWord(at - 1) && !isInWord(at + it.length())));
    }

    /** Where the text is all of a line but its indentation. */
    List<Integer> offsetsOfLine(String line) {
        return lines.computeIfAbsent(
                line, it -> offsets(it, at -> source.lineAt(at).strip().equals(it)));
    }

    private List<Integer> offsets(String part, IntPredicate counts) {
        String text = source.text();
        return IntStream.iterate(
                        text.indexOf(part), at -> at >= 0 && at < text.length(), at -> text.indexOf(part, at + 1))
                .filter(counts)
                .boxed()
                .toList();
    }

    private boolean isInWord(int offset) {
        return offset >= 0
                && offset < source.text().length()
                && Regexes.matches(source.text().substring(offset, offset + 1), "[\\w.-]");
    }

    private BitSet markChanges() {
        BitSet changed = new BitSet();
        hunks().forEach(hunk -> changed.set(hunk.first(), hunk.first() + hunk.size()));
        return changed;
    }
}

package dev.quorate.render;

import dev.quorate.manifest.Document;
import dev.quorate.manifest.Documents;
import dev.quorate.manifest.Edit;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.ManifestParser;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.Source;
import dev.quorate.rule.Finding;
import dev.quorate.rule.Finding.Place;
import dev.quorate.rule.Fix;
import dev.quorate.rule.Severity;
import dev.quorate.source.Tree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the line that a rendered value comes from, by experiment: it alters a likely one, renders again, and sees
 * whether the value follows. That works for values files, templates, patches and inline values alike.
 */
final class Tracer {
    private static final int MOST_TRIALS_FOR_A_VALUE = 6;
    private static final int MOST_TRIALS = 150;
    private static final int LARGEST_FILE = 1 << 20;
    private static final Pattern TEMPLATE = Pattern.compile("(?m)^# Source: [^/]+(/.*)$");

    private record Spot(Source source, int offset) {}

    private final Side side;
    private final Optional<Tree> oldTree;
    private final Map<Source, Output> outputs = new HashMap<>();
    private final Succession succession;
    private final Map<String, Source> sources = new HashMap<>();
    private final Map<String, List<Hunk>> hunks = new HashMap<>();
    private int trials;

    Tracer(Side side, Succession succession, Optional<Tree> oldTree) {
        this.side = side;
        this.succession = succession;
        this.oldTree = oldTree;
        Stream.concat(succession.now().stream(), succession.old().stream())
                .filter(it -> !it.isPlain())
                .forEach(output -> output.file()
                        .ifPresent(file -> file.manifests().forEach(it -> outputs.put(it.source(), output))));
    }

    Finding trace(Finding finding) {
        Finding fixable = finding.withFix(finding.fix().flatMap(this::traced));
        Output origin = outputs.get(finding.place().source());
        if (origin == null) {
            return fixable;
        }
        Output output = succession.successor(origin).orElse(null);
        Manifest object = finding.object().orElseThrow();
        Field field = object.read().follow(finding.place().field());
        Optional<Spot> spot = output == null ? Optional.empty() : spotOf(finding, output, field);
        Place place = spot.map(it -> new Place(
                        it.source,
                        it.offset,
                        finding.place().field(),
                        "",
                        !it.source.lineAt(it.offset).matches("(?i).*(passw|secret|token).*")))
                .orElseGet(() -> placeOf(output == null ? origin : output)
                        .naming(finding.place().field()));
        Finding traced = fixable.renderedFrom(place, origin.target().title());
        // With no baseline to compare, only what the change itself has written counts against it.
        boolean uncompared =
                succession.predecessor(origin).filter(it -> it.file().isEmpty()).isPresent();
        return uncompared
                        && finding.status() == Finding.Status.OPEN
                        && spot.filter(this::isChanged).isEmpty()
                ? traced.with(Severity.INFO, Finding.Status.STANDING).withFix(Optional.empty())
                : traced;
    }

    private Optional<Spot> spotOf(Finding finding, Output output, Field field) {
        if (finding.severity() == Severity.INFO) {
            return written(output, field);
        }
        boolean comparable =
                succession.predecessor(output).flatMap(Output::file).isPresent();
        return value(output, field, true)
                .or(() -> comparable ? hunk(output, field) : Optional.empty())
                .or(() -> value(output, field, false))
                .or(() -> written(output, field));
    }

    /** Where an output is declared, or else the top of its chart or overlay. */
    Place placeOf(Output output) {
        Optional<Manifest> declaration = output.target().declaration();
        Optional<Spot> declared =
                declaration.flatMap(it -> inObject(output, it.read().get("metadata", "name"), false));
        Spot spot =
                declared.orElseGet(() -> new Spot(source(output, output.target().file()), 0));
        return new Place(spot.source, spot.offset, "", "", false);
    }

    /** A fix is kept only if each of its edits replaces one value, whose source is known. */
    private Optional<Fix> traced(Fix fix) {
        List<Edit> edits = new ArrayList<>();
        for (Edit edit : fix.edits()) {
            Output output = outputs.get(edit.field().manifest().source());
            Optional<Edit> real = output == null ? Optional.of(edit) : Optional.empty();
            if (output != null
                    && edit instanceof Edit.Set set
                    && !(set.value() instanceof Map || set.value() instanceof List)) {
                real = value(output, set.field(), true)
                        .or(() -> value(output, set.field(), false))
                        .filter(spot ->
                                !spot.source.text().contains("{{") && (isChanged(spot) || !isShared(spot.source)))
                        .flatMap(Tracer::fieldAt)
                        .filter(field -> field.scalar().equals(set.field().scalar()))
                        .map(field -> new Edit.Set(field, set.value()));
            }
            if (real.isEmpty()) {
                return Optional.empty();
            }
            edits.add(real.get());
        }
        return Optional.of(new Fix(fix.safe(), fix.description(), edits));
    }

    /** What other environments have had all along is not this one's to change. */
    private boolean isShared(Source file) {
        return oldTree.isPresent()
                && succession.now().stream()
                                .filter(it -> it.stage().parts().contains(file.path()))
                                .count()
                        > 1;
    }

    private static Optional<Field> fieldAt(Spot spot) {
        return Documents.of(spot.source).parsed().stream()
                .filter(it -> it.start() <= spot.offset && spot.offset < it.end())
                .findFirst()
                .map(it -> Manifest.ofPlain(it).read().at(spot.offset));
    }

    /** Among the changed lines or among the others, where the field's value is written. For an image its tag will do. */
    private Optional<Spot> value(Output output, Field field, boolean changed) {
        String whole = field.scalar().orElse("");
        String value = field.key().equals("image") ? whole.substring(whole.lastIndexOf(':') + 1) : whole;
        if (value.isEmpty() || value.contains("\n")) {
            return Optional.empty();
        }
        Matcher digits = Pattern.compile("\\d{1,9}").matcher(value);
        String altered =
                digits.find() ? digits.replaceFirst(String.valueOf(Integer.parseInt(digits.group()) + 2)) : value + "x";
        Pattern word = Pattern.compile("(?<![\\w.-])" + Pattern.quote(value) + "(?![\\w.-])");
        List<Spot> spots = new ArrayList<>();
        files(output)
                .forEach(file ->
                        word.matcher(file.text()).results().forEach(it -> spots.add(0, new Spot(file, it.start()))));
        String stem = field.key().toLowerCase(Locale.ROOT).replaceFirst("s?(\\[.*)?$", "");
        return spots.stream()
                .filter(spot -> isChanged(spot) == changed
                        && !spot.source.lineAt(spot.offset).strip().startsWith("#"))
                .sorted(Comparator.comparing(spot -> !spot.source
                        .lineAt(spot.offset)
                        .toLowerCase(Locale.ROOT)
                        .matches(".*(" + Pattern.quote(stem) + "|value|count|tag).*")))
                .limit(MOST_TRIALS_FOR_A_VALUE)
                .filter(spot -> {
                    String text = spot.source.text();
                    Source edited = spot.source.withText(
                            text.substring(0, spot.offset) + altered + text.substring(spot.offset + value.length()));
                    return trial(output, edited)
                            .flatMap(file -> counterpart(field, file))
                            .flatMap(Field::scalar)
                            .filter(it -> it.equals(whole.substring(0, whole.length() - value.length()) + altered))
                            .isPresent();
                })
                .findFirst();
    }

    /** The change without which the field would be otherwise. */
    private Optional<Spot> hunk(Output output, Field field) {
        List<Hunk> all =
                files(output).stream().flatMap(file -> hunksOf(file).stream()).toList();
        Optional<Object> now =
                output.file().flatMap(file -> counterpart(field, file)).flatMap(Yamls::plain);
        return all.stream()
                .limit(2L * MOST_TRIALS_FOR_A_VALUE)
                .filter(hunk -> all.size() == 1
                        || trial(output, hunk.undone())
                                .filter(file -> !counterpart(field, file)
                                        .flatMap(Yamls::plain)
                                        .equals(now))
                                .isPresent())
                .findFirst()
                .map(hunk -> new Spot(hunk.source(), hunk.offset()));
    }

    /** With no experiment: the same field of a base or a patch, or the same line of the template. */
    private Optional<Spot> written(Output output, Field field) {
        Document document = field.manifest().document();
        Matcher template = TEMPLATE.matcher(document.source().text()).region(document.start(), document.end());
        if (!template.find()) {
            return inObject(output, field, true);
        }
        String line = document.source().lineAt(field.offset()).strip();
        List<Spot> same = files(output).stream()
                .filter(file -> file.path().endsWith(template.group(1)))
                .flatMap(file -> Pattern.compile("(?m)^\\h*(" + Pattern.quote(line) + ")\\h*$")
                        .matcher(file.text())
                        .results()
                        .map(it -> new Spot(file, it.start(1))))
                .toList();
        return same.size() == 1 ? Optional.of(same.get(0)) : Optional.empty();
    }

    /**
     * Looks in the files that hold objects.
     *
     * @param equal whether the value must be the same, and not only there
     */
    private Optional<Spot> inObject(Output output, Field field, boolean equal) {
        ObjectId id = field.manifest().id();
        return files(output).stream()
                .filter(file -> file.text().contains(id.kind()))
                .flatMap(file -> ManifestParser.parse(file, null).manifests().stream())
                .filter(it -> it.id().kind().equals(id.kind())
                        && id.name().contains(it.id().name()))
                .sorted(Comparator.comparingInt(it -> it.id().name().length()))
                .map(it -> it.read().follow(field.path()))
                .filter(it -> it.present() && (!equal || Yamls.plain(it).equals(Yamls.plain(field))))
                .reduce((earlier, later) -> later)
                .map(it -> new Spot(it.manifest().source(), it.offset()));
    }

    private Optional<ManifestFile> trial(Output output, Source edited) {
        return ++trials > MOST_TRIALS
                ? Optional.empty()
                : side.editing(Map.of(edited.path(), edited.bytes())).grow(output.seed()).stream()
                        .filter(it -> it.target().key().equals(output.target().key()))
                        .findFirst()
                        .flatMap(Output::file);
    }

    private static Optional<Field> counterpart(Field field, ManifestFile file) {
        return Noise.namesake(field.manifest(), file).map(it -> it.read().follow(field.path()));
    }

    private boolean isChanged(Spot spot) {
        return hunksOf(spot.source).stream().anyMatch(hunk -> hunk.holds(spot.source, spot.offset));
    }

    private List<Hunk> hunksOf(Source file) {
        return hunks.computeIfAbsent(
                file.path(),
                path -> oldTree.map(tree -> Hunk.between(
                                tree.file(path)
                                        .map(it -> Source.decode("", "", it).text())
                                        .orElse(""),
                                file))
                        .orElse(List.of()));
    }

    private List<Source> files(Output output) {
        return output.inputs().entrySet().stream()
                .filter(it -> it.getValue().length <= LARGEST_FILE
                        && !it.getKey().matches(".*\\.(tgz|md|txt|png|lock|schema\\.json)"))
                .map(it -> source(output, it.getKey()))
                .distinct()
                .toList();
    }

    /** One for each file, since fixes are grouped by it. One that the change has deleted is read from the baseline. */
    private Source source(Output output, String path) {
        return sources.computeIfAbsent(
                side.tree().real(path),
                real -> Source.decode(
                        side.programs().options().names().apply(real),
                        real,
                        side.tree().file(real).orElseGet(() -> output.inputs().getOrDefault(path, new byte[0]))));
    }
}

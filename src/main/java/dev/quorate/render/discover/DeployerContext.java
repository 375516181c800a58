package dev.quorate.render.discover;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.parse.ManifestParser;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.model.value.GroupKind;
import dev.quorate.render.program.LenientYaml;
import dev.quorate.render.program.RenderPrograms;
import dev.quorate.render.stage.Omission;
import dev.quorate.render.stage.RenderSource;
import dev.quorate.render.stage.RenderTarget;
import dev.quorate.render.stage.RenderTarget.Ownership;
import dev.quorate.render.stage.UnsupportedSource;
import dev.quorate.source.SourceTree;
import dev.quorate.source.git.Repository;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.semver4j.Semver;

/**
 * What a finder is given for the objects of a deployer.
 * @param rendered the objects beside the deployer, and then those of each rendering above it
 * @param known the objects in plain files
 * @param parent whose manifests hold them
 */
public record DeployerContext(
        SourceTree tree,
        Optional<Repository> repository,
        RenderPrograms programs,
        List<Manifest> rendered,
        List<Manifest> known,
        RenderTarget parent) {
    /** Where a declaration's files are, or else why they are not here. */
    public record Checkout(SourceTree tree, String top, Optional<String> commit, Optional<Omission> missing) {
        public String resolve(String path) {
            return PosixPaths.normalise(top + "/" + path);
        }

        /** A namesake of its folder that is here shows what it may hold. */
        public Optional<UnsupportedSource> unsupported(Field settings, String path) {
            List<String> namesakes = Stream.of(resolve(path))
                    .filter(it -> !it.equals(top) && tree.kind(it) == SourceTree.Kind.FOLDER)
                    .toList();
            return missing.map(it -> new UnsupportedSource(it, LenientYaml.map(settings), Optional.empty(), namesakes));
        }
    }

    /**
     * Makes a target.
     *
     * @param part tells the sources of one declaration apart
     */
    public RenderTarget target(
            Manifest declaration,
            String part,
            RenderSource source,
            Optional<String> namespace,
            Optional<String> commit,
            boolean owning,
            String destination,
            List<Manifest> consulted) {
        ObjectId id = declaration.id();
        String key = source.policyFolder() + parent.key() + "/" + String.join(".", id.kind(), id.namespace(), id.name())
                + part;
        // The layers in between would bury the folder that names the cluster.
        String above = parent.declaration()
                .filter(it -> parent.title().contains(" in "))
                .map(it -> it + ", from " + programs.options().names().apply(PosixPaths.parent(parent.file())))
                .orElse(parent.title());
        String title = declaration + part + (above.isEmpty() ? "" : " in " + above);
        return new RenderTarget(
                key,
                title,
                parent.file(),
                source,
                namespace,
                Optional.of(declaration),
                commit,
                owning ? Ownership.OWNING : Ownership.ORPHANING,
                destination,
                List.copyOf(consulted));
    }

    /**
     * A repository is this one if a remote has its name or, with nothing to compare, if the path is here. A branch is
     * taken to be the one under review.
     */
    public Checkout checkout(String address, String path, String revision) {
        String top = repository
                .map(Repository::top)
                .orElseGet(() -> Stream.iterate(
                                PosixPaths.parent(parent.file()), it -> !it.equals("/"), PosixPaths::parent)
                        .filter(it -> tree.kind(PosixPaths.normalise(it + "/" + path)) == SourceTree.Kind.FOLDER)
                        .findFirst()
                        .orElse(PosixPaths.parent(parent.file())));
        String folder = PosixPaths.normalise(top + "/" + path);
        List<String> remotes = repository.map(Repository::remotes).orElse(List.of());
        boolean named = remotes.stream().anyMatch(it -> nameOf(it).equals(nameOf(address)));
        boolean present = tree.kind(folder) == SourceTree.Kind.FOLDER && (remotes.isEmpty() || address.isEmpty());
        String name = path.matches("[./]*") ? nameOf(address) : PosixPaths.name(folder);
        if (!named && !present) {
            return new Checkout(
                    tree,
                    top,
                    Optional.empty(),
                    Optional.of(
                            new Omission(
                                    Omission.Kind.SOURCE,
                                    name,
                                    "its source is in another repository",
                                    "If it is this one, add a Git remote with that address. If not, run Quorate there too, and waive this.")));
        }
        boolean hash = revision.matches("[0-9a-f]{7,64}");
        Optional<String> commit = repository
                .filter(it -> !revision.isEmpty())
                .flatMap(it -> it.commit(
                        hash
                                ? revision
                                : "refs/tags/"
                                        + newestTag(revision, it).orElse(revision.replaceFirst("^refs/tags/", ""))));
        boolean missing =
                commit.isEmpty() && (hash || revision.matches("refs/tags/.*|v\\d+|[v^~<>=]*\\d+\\.[\\dx*].*"));
        return new Checkout(
                commit.flatMap(it -> repository.map(git -> git.tree(it))).orElse(tree),
                top,
                commit,
                Optional.of(new Omission(
                                Omission.Kind.SOURCE,
                                name,
                                "this clone does not have its revision " + revision,
                                "Run `git fetch --tags --unshallow` first."))
                        .filter(it -> missing));
    }

    /** For a range of versions, as both Argo CD and Flux resolve one. */
    private static Optional<String> newestTag(String range, Repository repository) {
        return !range.matches("[\\^~<>=].*|v?\\d+\\.(\\d+\\.)?[x*]")
                ? Optional.empty()
                : repository.tags().stream()
                        .filter(tag -> Semver.isValid(tag) && new Semver(tag).satisfies(range.replace(',', ' ')))
                        .max(Comparator.comparing(Semver::new));
    }

    /** The last part of an address, which forks share. */
    private static String nameOf(String address) {
        return address.toLowerCase(Locale.ROOT).replaceFirst("(\\.git)?/*$", "").replaceFirst(".*[/:]", "");
    }

    /**
     * The object that is deployed with the asker, or else the nearest in a plain file: several if they are equally near and differ. Those often
     * stand in another overlay, which gives them their namespace, so there it only breaks a tie.
     */
    public List<Manifest> find(String kind, String name, String namespace, Manifest asker) {
        Predicate<Manifest> named =
                it -> it.id().kind().equals(kind) && it.id().name().equals(name);
        Optional<Manifest> deployed = rendered.stream()
                .filter(named)
                .filter(it -> it.id().namespace().equals(namespace) || !it.namespaceKnown() || !asker.namespaceKnown())
                .flatMap(this::whole)
                .findFirst();
        if (deployed.isPresent()) {
            return List.of(deployed.get());
        }
        // A cluster's name is often a folder in several places.
        Set<String> folders =
                new HashSet<>(List.of(PosixPaths.parent(parent.file()).split("/", -1)));
        Comparator<Manifest> nearness = Comparator.comparingInt((Manifest it) -> sharedFolders(it, asker))
                .thenComparingLong(it -> Arrays.stream(it.source().path().split("/", -1))
                        .distinct()
                        .filter(folders::contains)
                        .count())
                .thenComparing(it -> it.id().namespace().equals(namespace));
        List<Manifest> namesakes = known.stream()
                .filter(named)
                .flatMap(this::whole)
                .sorted(nearness.reversed())
                .toList();
        return namesakes.stream()
                .filter(it -> it == namesakes.get(0)
                        || (nearness.compare(it, namesakes.get(0)) == 0 && !it.sameContent(namesakes.get(0))))
                .toList();
    }

    private static int sharedFolders(Manifest one, Manifest other) {
        int differing = Arrays.mismatch(
                one.source().path().split("/", -1), other.source().path().split("/", -1));
        return differing < 0 ? Integer.MAX_VALUE : differing;
    }

    /** Every Secret in view, with its data. */
    public List<Manifest> secrets() {
        return Stream.concat(rendered.stream(), known.stream())
                .filter(GroupKind.SECRET::isKindOf)
                .flatMap(this::whole)
                .toList();
    }

    /** Of a Secret in a plain file only the name was kept. One that a controller makes from another object has no data here. */
    private Stream<Manifest> whole(Manifest object) {
        if (!GroupKind.SECRET.isKindOf(object) || object.read().get("kind").present()) {
            return Stream.of(object);
        }
        SourceText source = object.source();
        return tree.file(source.path()).stream()
                .flatMap(bytes -> ManifestParser.parse(
                        SourceText.decode(source.name(), source.path(), bytes),
                        object.id().namespace())
                        .manifests()
                        .stream())
                .filter(it -> it.id().equals(object.id()))
                .limit(1);
    }
}

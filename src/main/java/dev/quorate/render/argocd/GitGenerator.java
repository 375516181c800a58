package dev.quorate.render.argocd;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Sequence;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.parse.DocumentSplitter;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.render.discover.DeployerContext;
import dev.quorate.render.discover.DeployerContext.Checkout;
import dev.quorate.render.program.LenientYaml;
import dev.quorate.render.program.RenderException;
import dev.quorate.render.stage.PathPattern;
import dev.quorate.source.SourceTree;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Parameters from the folders or the files of the repository. */
final class GitGenerator {
    private final DeployerContext context;
    private final TemplateDialect dialect;
    private final Set<String> files = new TreeSet<>();

    GitGenerator(DeployerContext context, TemplateDialect dialect) {
        this.context = context;
        this.dialect = dialect;
    }

    /** Those that were read from the change. */
    List<String> files() {
        return List.copyOf(files);
    }

    List<Map<String, Object>> generate(Field settings) {
        boolean folders = !settings.get("directories").items().isEmpty();
        List<Field> patterns = settings.get(folders ? "directories" : "files").items();
        Checkout checkout = context.checkout(
                settings.get("repoURL").orEmpty(),
                patterns.stream()
                        .findFirst()
                        .map(it -> PathPattern.fixedFolder(it.get("path").orEmpty())
                                .replaceFirst("/.*", ""))
                        .orElse(""),
                settings.get("revision").orEmpty());
        checkout.missing().ifPresent(missing -> {
            throw new RenderException("its git generator cannot be run, since " + missing.clause());
        });
        Function<Boolean, Stream<String>> matching = excluded -> patterns.stream()
                .filter(it -> it.get("exclude").is("true") == excluded)
                .map(it -> it.get("path").orEmpty())
                .flatMap(pattern -> folders ? foldersAt(checkout, pattern) : filesAt(checkout, pattern));
        Set<String> paths = matching.apply(false).collect(Collectors.toCollection(TreeSet::new));
        matching.apply(true).forEach(paths::remove);
        String prefix = settings.get("pathParamPrefix").orEmpty();
        return paths.stream()
                .flatMap(path -> folders
                        ? Stream.of(pathParameters(path, Optional.empty(), prefix))
                        : ofFile(checkout, path, prefix))
                .toList();
    }

    /** Argo CD passes over hidden folders. */
    static Stream<String> foldersAt(Checkout checkout, String pattern) {
        List<String> found = List.of("");
        for (String step : pattern.split("/", -1)) {
            Predicate<String> wanted = PathPattern.GO.compile(step);
            found = found.stream()
                    .flatMap(parent -> checkout.tree().children(checkout.resolve(parent)).stream()
                            .filter(name -> !name.startsWith(".") && wanted.test(name))
                            .map(name -> parent + "/" + name))
                    .filter(path -> checkout.tree().kind(checkout.resolve(path)) == SourceTree.Kind.FOLDER
                            && !checkout.tree().ignores(checkout.resolve(path)))
                    .toList();
        }
        // Git has no empty folders.
        return found.stream()
                .filter(path -> !checkout.tree().list(checkout.resolve(path)).isEmpty())
                .map(path -> path.substring(1));
    }

    /** As {@code git ls-files} matches, to which a folder's name stands for all that is in it. */
    private static Stream<String> filesAt(Checkout checkout, String written) {
        String pattern = written.replaceFirst("^(\\./)+", "");
        Predicate<String> wanted = PathPattern.hasWildcard(pattern) ? PathPattern.LOOSE.compile(pattern) : path -> true;
        return checkout
                .tree()
                .list(checkout.resolve(PathPattern.hasWildcard(pattern) ? PathPattern.fixedFolder(pattern) : pattern))
                .stream()
                .flatMap(path -> PosixPaths.relative(path, checkout.top()).stream())
                .filter(wanted);
    }

    /** A file holds one set of parameters, or a list of them. */
    private Stream<Map<String, Object>> ofFile(Checkout checkout, String path, String prefix) {
        Optional<byte[]> bytes = checkout.tree().file(checkout.resolve(path));
        bytes.flatMap(it -> DocumentSplitter.of(SourceText.decode("", "", it)).broken().stream()
                        .findFirst())
                .ifPresent(broken -> {
                    throw new RenderException("%s:%d: %s".formatted(path, broken.line(), broken.cause()));
                });
        if (checkout.commit().isEmpty()) {
            files.add(checkout.resolve(path));
        }
        Field content = LenientYaml.root(bytes);
        return (content.node() instanceof Sequence ? content.items() : List.of(content))
                .stream().map(entry -> {
                    Map<String, Object> parameters = dialect.shaped(entry);
                    parameters.putAll(pathParameters(
                            path.contains("/") ? PosixPaths.parent(path) : ".",
                            Optional.of(PosixPaths.name(path)),
                            prefix));
                    return parameters;
                });
    }

    private Map<String, Object> pathParameters(String folder, Optional<String> file, String prefix) {
        Map<String, Object> names = new LinkedHashMap<>();
        names.put("basename", PosixPaths.name(folder));
        names.put("basenameNormalized", Generators.normalised(PosixPaths.name(folder)));
        file.ifPresent(name -> {
            names.put("filename", name);
            names.put("filenameNormalized", Generators.normalised(name));
        });
        List<String> segments = List.of(folder.split("/", -1));
        if (dialect.go()) {
            names.put("path", folder);
            names.put("segments", segments);
            return prefix.isEmpty() ? Map.of("path", names) : Map.of(prefix, Map.of("path", names));
        }
        String key = prefix.isEmpty() ? "path" : prefix + ".path";
        Map<String, Object> flat = new LinkedHashMap<>(Map.of(key, folder));
        names.forEach((name, value) -> flat.put(key + "." + name, value));
        for (int i = 0; i < segments.size(); i++) {
            flat.put(key + "[" + i + "]", segments.get(i));
        }
        return flat;
    }
}

package dev.quorate.render.helmfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.manifest.parse.InputLimits;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.render.program.RenderException;
import dev.quorate.source.SourceTree;
import java.util.Arrays;
import java.util.Base64;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Rewrites the files that helmfile is given, so that they can run nothing and read nothing else. Its own switches leave hooks, helmBinary, vals and paths
 * open, and have it pull charts even for {@code build}.
 *
 * <p>A template calls a function only by its name, so the names are dealt with in its text. Everything else may be built by the template, and is dealt with
 * in what it prints, before helmfile acts on that.
 */
record Confinement(SourceTree tree) {
    /** The files stand so deep in their copy that no path which the guard lets through can climb out of it. */
    static final String DEPTH = "/_".repeat(16);

    /** Starts the labels in which the guard notes what it has taken from a release. */
    static final String LABEL = "quorate.dev/";

    /** Among an environment's values, keeps their file from being read as a state. */
    static final String NO_STATE = LABEL + "values";

    /** Stands for a variable of the environment, before its name. */
    static final String UNSET = "quorate-unset-";

    /** helmfile refuses a state in whose text it sees no key, even before it renders it. */
    static final String A_KEY = "{{/*\nreleases:\n*/}}";

    /** Before its name, makes a function unknown. */
    static final String DISABLED = "disabled_";

    private static final String UNSAFE =
            "fetchSecretValue|expandSecretRefs|getHostByName|tpl|exec|envExec|readFile|readDir|readDirEntries|isFile|isDir";
    private static final String CALL = "(?<![\\w.$])";
    private static final Pattern READ = Pattern.compile(
            CALL + "(?:tpl\\s+\\(\\s*readFile\\s+\"([^\"\\\\]+)\"\\s*\\)|(readFile|isFile)\\s+\"([^\"\\\\]+)\")");

    /** Of files that are templates inside each other. */
    private static final int DEEPEST = 2;

    /**
     * Lets through only the keys that say what is installed. No release is left installed, so that no chart is prepared. helmfile runs a release's strings
     * as templates once more, so those must not name an unsafe function either. A version such as 1.10 is quoted, or it would come out as 1.1.
     */
    private static final String GUARD =
            """
            {{- range $text := regexSplit `(?m)^---.*$` (regexReplaceAll `(?m)((?:^[ -]*|[{,] *)version: +)(\\d+\\.\\d*0)( *(?:$|[,}#]))` (@TEXT) `${1}"${2}"${3}`) -1 }}
            {{- $written := fromYaml $text | default dict }}
            {{- $state := pick $written "values" "bases" "kubeContext" "namespace" "chart" "commonLabels" "apiVersions" "kubeVersion" "defaultInherit" "missingFileHandler" "lockFilePath" }}
            {{- $paths := concat (dig "values" nil $state | default list) (dig "bases" nil $state | default list) (list (dig "lockFilePath" "" $state)) }}
            {{- $strings := omit $state "values" | mustToJson }}
            {{- with dig "hooks" nil $written }}{{ $_ := set $state "commonLabels" (set (dig "commonLabels" nil $state | default dict) "@LABELsharedHooks" (toJson . | sha256sum)) }}{{ end }}
            {{- with dig "helmDefaults" nil $written }}{{ $_ := set $state "helmDefaults" (pick . "kubeContext" "postRenderer" "skipSchemaValidation") }}{{ end }}
            {{- range $key := list "repositories" "helmfiles" "releases" "environments" "templates" }}
            {{-   $list := list }}{{ $map := dict }}
            {{-   range $name, $item := dig $key nil $written }}
            {{-     $item = $item | default dict }}
            {{-     if eq $key "repositories" }}
            {{-       $item = pick $item "name" "url" "oci" }}
            {{-     else if eq $key "helmfiles" }}
            {{-       if kindIs "string" $item }}{{ $item = dict "path" $item }}{{ end }}
            {{-       $item = pick $item "path" "values" "selectors" "selectorsInherited" "inherits" }}
            {{-       $paths = concat $paths (list (dig "path" "" $item)) (dig "values" nil $item | default list) }}
            {{-     else if eq $key "environments" }}
            {{-       $values := concat (dig "values" nil $item | default list) (dig "secrets" nil $item | default list) }}
            {{-       $item = set (pick $item "kubeContext" "missingFileHandler" "mergeStrategy") "values" $values }}
            {{-       $paths = concat $paths $values }}
            {{-     else }}
            {{-       $labels := dig "labels" nil $item | default dict | deepCopy }}
            {{-       range $switch := list "installed" "installedTemplate" }}{{ if hasKey $item $switch }}{{ $_ := set $labels (print "@LABEL" $switch) (index $item $switch | toString) }}{{ end }}{{ end }}
            {{-       with dig "hooks" nil $item }}{{ $_ := set $labels "@LABELhooks" (toJson . | sha256sum) }}{{ end }}
            {{-       $item = pick $item "name" "namespace" "chart" "version" "kubeContext" "condition" "conditionTemplate" "inherit" "values" "valuesTemplate" "valuesPathPrefix" "secrets" "set" "setString" "setTemplate" "missingFileHandler" "apiVersions" "kubeVersion" "skipSchemaValidation" "jsonPatches" "strategicMergePatches" "transformers" "dependencies" "postRenderer" }}
            {{-       $item = set (set $item "labels" $labels) "installedTemplate" "false" }}
            {{-       $strings = omit $item "values" | mustToJson | print $strings }}
            {{-       range dig "values" nil $item }}{{ if kindIs "string" . }}{{ $strings = print $strings (mustToJson .) }}{{ end }}{{ end }}
            {{-     end }}
            {{-     $list = append $list $item }}{{ $_ := set $map (toString $name) $item }}
            {{-   end }}
            {{-   if $list }}{{ $_ := set $state $key (ternary $map $list (has $key (list "environments" "templates"))) }}{{ end }}
            {{- end }}
            {{- if contains "{{" $strings }}{{ with regexFind `(?:[^\\w.$]|\\\\[a-z])(@UNSAFE)(\\s|\\\\|[()|}])` $strings }}{{ fail (print "@DISABLED" (regexFind `@UNSAFE` .)) }}{{ end }}{{ end }}
            {{- range $paths }}{{ if kindIs "string" . }}{{ if regexMatch `(?s)^/|:|\\.hcl$|(\\.\\..*){9}` . }}{{ fail (print "only YAML in the repository is read, and not " .) }}{{ end }}{{ end }}{{ end }}
            {{- if contains `"\\u003c\\u003c":` (mustToJson $state) }}{{ fail "a key is named <<" }}{{ end }}
            {{ print "---" }}
            {{ mustToJson $state }}
            {{- end }}""".replace("@LABEL", LABEL).replace("@UNSAFE", UNSAFE).replace("@DISABLED", DISABLED);

    /** helmfile renders each part with the values that those before it have given. */
    byte[] state(String path, String folder) {
        boolean template = StateFiles.isTemplate(tree, path);
        return Arrays.stream(StateFiles.textOf(tree, path).split("\n---\n", -1))
                .map(part -> GUARD.replace("@TEXT", template ? output(part, folder) : literal(part)))
                .collect(Collectors.joining("\n---\n", A_KEY, ""))
                .getBytes(UTF_8);
    }

    /** Any other file. helmfile is told to render every state, so a plain file fails as one, and is the same as values. */
    byte[] other(String path) {
        String text = StateFiles.textOf(tree, path);
        String folder = PosixPaths.parent(path);
        if (path.endsWith(StateFiles.TEMPLATE)) {
            return "{{ set (%s | fromYaml | default dict) \"%s\" 0 | mustToJson }}"
                    .formatted(output(text, folder), NO_STATE)
                    .getBytes(UTF_8);
        }
        return ("# {{ fail \"this is not known as a helmfile\" }}\n" + text).getBytes(UTF_8);
    }

    /** A file of definitions, which fails as a state too. helmfile also runs it for a release's empty strings. */
    byte[] helper(String path) {
        return ("{{ if not (typeOf . | hasSuffix \"releaseTemplateData\") }}{{ fail \"this is not known as a helmfile\" }}{{ end }}"
                        + harmless(StateFiles.textOf(tree, path), PosixPaths.parent(path), DEEPEST))
                .getBytes(UTF_8);
    }

    /** Gives its text in Base64, where vals finds no reference to follow. */
    byte[] releaseValues(String path) {
        return "text: {{ %s | b64enc | quote }}"
                .formatted(output(StateFiles.textOf(tree, path), PosixPaths.parent(path)))
                .getBytes(UTF_8);
    }

    /** An expression for the text as it stands. */
    static String literal(String text) {
        return "(b64dec \"" + Base64.getEncoder().encodeToString(text.getBytes(UTF_8)) + "\")";
    }

    /** An expression for what the template prints. Its last action keeps a helper's own text from standing in for an empty one. */
    private String output(String template, String folder) {
        return "(tpl %s . | replace \"%s\" \"\")"
                .formatted(literal(harmless(template, folder, DEEPEST) + "{{ \"\" }}"), DISABLED);
    }

    /** A file that it names in full is read for it, from the repository. */
    private String harmless(String template, String folder, int depth) {
        StringBuilder text = new StringBuilder();
        Matcher read = READ.matcher(template);
        int end = 0;
        while (read.find()) {
            String path = PosixPaths.resolve(folder, Objects.requireNonNullElse(read.group(1), read.group(3)));
            text.append(withoutUnsafeNames(template.substring(end, read.start())));
            end = read.end();
            if ("isFile".equals(read.group(2))) {
                text.append('(').append(tree.shows(path)).append(')');
            } else if (!tree.shows(path) || (read.group(1) != null && depth == 0)) {
                text.append(withoutUnsafeNames(read.group()));
            } else {
                String content = StateFiles.textOf(tree, path);
                text.append(
                        read.group(1) == null
                                ? literal(content)
                                : "tpl " + literal(harmless(content, folder, depth - 1) + "{{ \"\" }}"));
            }
            if (text.length() > InputLimits.FILE_BYTES) {
                throw new RenderException(
                        "the files that its templates read are over the limit of %d MiB"
                                .formatted(InputLimits.FILE_MEBIBYTES),
                        RenderException.Reason.LIMIT);
            }
        }
        return text + withoutUnsafeNames(template.substring(end));
    }

    /** A secret's reference stands in for the secret. */
    private static String withoutUnsafeNames(String text) {
        return text.replaceAll(CALL + "fetchSecretValue\\b", "print")
                .replaceAll(CALL + "expandSecretRefs\\b", "deepCopy")
                .replaceAll(CALL + "requiredEnv\\b", "print \"" + UNSET + '"')
                .replaceAll(CALL + "(" + UNSAFE + ")\\b", DISABLED + "$1");
    }
}

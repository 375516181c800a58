package dev.quorate.check.reader.server.etcd;

import dev.quorate.check.reader.pod.EngineContainer;
import dev.quorate.check.reader.pod.ResolvedContainer;
import dev.quorate.check.reader.pod.VolumeMount;
import dev.quorate.check.reader.server.settings.FlagValues;
import dev.quorate.check.reader.server.settings.Settings;
import dev.quorate.check.reader.shell.ShellCommand;
import dev.quorate.check.reader.shell.ShellVariables;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.model.profile.FlagTable;
import dev.quorate.model.value.GroupKind;
import dev.quorate.model.value.Regexes;
import dev.quorate.model.value.Version;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The options that one start of etcd gets, from its flags and its variables, or else from its configuration file. */
final class EtcdOptions implements Settings {

    private static final Pattern REFERENCE = Pattern.compile("\\$([({])(\\w+)[)}]?");

    private final EngineContainer server;
    private final ResolvedContainer container;
    private final FlagTable table;
    private final Version release;
    private final CommandLine line;
    private final boolean direct;
    private final boolean plain;

    /** The pod's name, and stand-ins for its addresses so that a value which holds one can be parsed. */
    private final Map<String, String> podFields;

    private final Optional<EtcdConfigFile> file;

    EtcdOptions(EngineContainer server, ShellCommand start, FlagTable table, Version release, String pod) {
        this.server = server;
        this.podFields = Map.of("metadata.name", pod, "status.podIP", "192.0.2.1", "status.hostIP", "192.0.2.2");
        this.container = server.container();
        this.table = table;
        this.release = release;
        this.plain = server.engine().startup().plain().matches(container.image().reference());
        this.direct = server.startInView()
                && container.launch().commands().size() == 1
                && (container.usesEntryPoint()
                        ? plain
                        : PosixPaths.name(container.words().get(0).orEmpty()).equals(start.program()));
        this.line = new CommandLine(start.words(), table, release, !direct);
        this.file = parsed("config-file")
                .filter(it -> line.isWhole() && server.startInView())
                .flatMap(container::textOf)
                .map(EtcdConfigFile::parse);
    }

    /** The one that it is told to read, if that is in view. */
    Optional<EtcdConfigFile> file() {
        return file;
    }

    FlagTable table() {
        return table;
    }

    Version release() {
        return release;
    }

    CommandLine line() {
        return line;
    }

    /** Whether the container runs etcd itself, with no script between. */
    boolean isDirect() {
        return direct;
    }

    /** Whether every file that it can read comes from a mount. */
    boolean hasOnlyMountedFiles() {
        return direct && plain;
    }

    /** With a configuration file etcd parses its flags, and then ignores them and its variables. */
    boolean apply() {
        return file.map(it -> it.syntaxError().isEmpty())
                .orElseGet(() -> line.isWhole()
                        && server.startInView()
                        && onCommandLine("config-file").isEmpty()
                        && (direct || !container.usesEntryPoint() || !server.mayHaveConfiguration()));
    }

    @Override
    public boolean areComplete() {
        return apply() && (file.isPresent() || (direct && container.variables().isComplete()));
    }

    @Override
    public boolean isGiven(String name) {
        return written(name).filter(it -> !it.isEmpty()).isPresent();
    }

    /** Whether a switch is on, or may be. */
    boolean isOn(String name) {
        return isGiven(name) && value(name).map(FlagValues::isTrue).orElse(true);
    }

    @Override
    public Optional<String> value(String name) {
        return known(written(name));
    }

    /** What a flag or a variable gives it. etcd parses these even when it then reads a file. */
    Optional<String> parsed(String name) {
        return known(onCommandLine(name));
    }

    /** A reference that the kubelet leaves as it is: to a variable that the container lacks, or to one of its own in a shell's spelling. */
    Optional<String> unresolved(String name) {
        return Optional.ofNullable(line.values().get(name))
                .or(() -> container.variables().get(variableOf(name)))
                .filter(it -> direct && file.isEmpty() && container.variables().isComplete())
                .stream()
                .flatMap(it -> REFERENCE.matcher(it).results())
                .filter(it -> it.group(1).equals("(")
                        ? container.variables().get(it.group(2)).isEmpty()
                                && !it.group(2).matches(".*_(SERVICE_HOST|PORT.*)")
                        : container.field().get("env").named(it.group(2)).isPresent())
                .map(MatchResult::group)
                .findFirst();
    }

    private Optional<String> known(Optional<String> written) {
        return written.map(it -> container.withPodFields(it, podFields)).filter(ShellVariables::isKnown);
    }

    /** Whether the pod sets the option's variable, and no script touches that. */
    boolean hasVariable(String name) {
        String variable = variableOf(name);
        return container.variables().get(variable).isPresent()
                && container.variables().assignments(variable).isEmpty()
                && container.launch().commands().stream()
                        .noneMatch(
                                it -> it.program().equals("unset") && it.words().contains(variable));
    }

    @Override
    public String spelling(String name) {
        return isFromFile(name)
                ? name + " in the configuration file"
                : line.values().containsKey(name) || !isGiven(name) ? "--" + name : variableOf(name);
    }

    @Override
    public Field fieldOf(String name) {
        return isFromFile(name)
                ? fieldOf("config-file")
                : line.values().containsKey(name)
                        ? fieldHolding("-" + name)
                        : container.fieldOfVariable(variableOf(name));
    }

    private boolean isFromFile(String name) {
        return file.isPresent() && !name.equals("config-file");
    }

    /** Whether the pod's name is known, as that of a Deployment's is not. */
    boolean isNamedAsPod() {
        return GroupKind.STATEFUL_SET.isKindOf(container.field().manifest());
    }

    boolean hasCapability(String name) {
        Field context = container.field().get("securityContext");
        return context.get("privileged").is("true")
                || context.get("capabilities", "add").texts().contains(name);
    }

    /** Of a file, in an image that has no directories to speak of. */
    boolean isInMissingDirectory(String path) {
        return Regexes.matches(path, "/(var/log|logs?|data|mnt|opt|srv)/.+")
                && !Regexes.matches(path, "/var/log/[^/]+")
                && VolumeMount.holding(path, container.mounts()).isEmpty();
    }

    Field fieldHolding(String word) {
        return container.words().stream()
                .filter(it ->
                        word.isEmpty() ? it.orEmpty().isEmpty() : it.orEmpty().contains(word))
                .reduce((earlier, later) -> later)
                .orElse(container.field());
    }

    static String variableOf(String name) {
        return "ETCD_" + name.toUpperCase(Locale.ROOT).replace('-', '_');
    }

    private Optional<String> written(String name) {
        return isFromFile(name)
                ? file.map(it -> it.values().get(name))
                        .map(it -> it.scalar().orElseGet(() -> String.join(",", it.texts())))
                : onCommandLine(name);
    }

    /** What a script assigns may never be exported, so it counts as given and unknown. */
    private Optional<String> onCommandLine(String name) {
        String variable = variableOf(name);
        return Optional.ofNullable(line.values().get(name))
                .or(() -> container
                        .variables()
                        .get(variable)
                        .filter(it -> !it.isEmpty())
                        .map(it -> hasVariable(name) ? it : "$?"));
    }

    /** Whether a certificate or a key may be given, for clients or with the prefix {@code peer-}. */
    boolean hasCertificate(String prefix) {
        return Stream.of("cert-file", "key-file")
                .anyMatch(name -> !valueOr(prefix + name, "").equals(Optional.of("")));
    }

    /** Each option that is given, as a flag would spell it. */
    Map<String, String> all() {
        Map<String, String> all = new TreeMap<>();
        for (FlagTable.Flag flag : table.all()) {
            String name = flag.name();
            Optional<String> value = isFromFile(name)
                    ? written(name).map(it -> flag.type() == FlagTable.Type.DURATION ? it + "ns" : it)
                    : Optional.ofNullable(line.values().get(name))
                            .or(() -> container.variables().get(variableOf(name)));
            value.filter(it -> !it.isEmpty() && flag.isIn(release))
                    .ifPresent(it -> all.put(name, container.withPodFields(it, podFields)));
        }
        return all;
    }
}

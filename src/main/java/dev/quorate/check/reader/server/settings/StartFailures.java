package dev.quorate.check.reader.server.settings;

import dev.quorate.check.reader.pod.EngineContainer;
import dev.quorate.manifest.Field;
import dev.quorate.model.server.StartObstacle;
import dev.quorate.model.value.Regexes;
import java.util.ArrayList;
import java.util.List;

/** Collects the settings over which an engine exits, or cannot serve. */
public final class StartFailures {
    private final String engine;
    private final Settings settings;
    private final boolean certain;
    private final List<StartObstacle> found = new ArrayList<>();

    /** It is not certain where a script may yet change the settings, or may never reach this start. */
    public StartFailures(EngineContainer server, Settings settings, boolean certain) {
        this.engine = server.engine().title();
        this.settings = settings;
        this.certain = certain;
    }

    public List<StartObstacle> all() {
        return found;
    }

    public void expect(String name, String expected) {
        exit(name, "%s is not %s".formatted(settings.spelling(name), expected), "Correct the value.");
    }

    /** For a value that is given and known, and does not match. */
    public void expectMatch(String name, String pattern, String expected) {
        settings.value(name)
                .filter(it -> !it.isEmpty() && !Regexes.matches(it, pattern))
                .ifPresent(it -> expect(name, expected));
    }

    public void exit(String name, String cause, String remedy) {
        exit(settings.fieldOf(name), cause, remedy, certain);
    }

    public void exit(Field field, String cause, String remedy, boolean surely) {
        found.add(new StartObstacle(
                field, "%s exits at its start, because %s.".formatted(engine, cause), remedy, surely && certain));
    }

    /** For a value that the engine accepts, and cannot work with. */
    public void cripple(String name, String consequence, String remedy, boolean surely) {
        found.add(new StartObstacle(
                settings.fieldOf(name),
                "%s %s.".formatted(settings.spelling(name), consequence),
                remedy,
                surely && certain));
    }

    /** For a setting that the engine reads only while it has no data. */
    public void exitWhenEmpty(String name, String cause, String remedy) {
        found.add(new StartObstacle(
                settings.fieldOf(name),
                "A member with no data exits at its start, because %s.".formatted(cause),
                remedy,
                certain,
                true));
    }

    public void add(StartObstacle obstacle) {
        found.add(obstacle);
    }
}

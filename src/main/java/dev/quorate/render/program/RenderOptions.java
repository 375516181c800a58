package dev.quorate.render.program;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * How charts and overlays are rendered.
 *
 * @param values files by path, as they are now, for each chart that nothing else installs
 * @param release the name of such a chart's release, if one was given
 * @param fetch whether remote charts and bases may be pulled
 * @param limit on each run of a program
 * @param names turns a path into what reports call it
 */
public record RenderOptions(
        Map<String, byte[]> values,
        List<String> sets,
        Optional<String> release,
        boolean fetch,
        Duration limit,
        Map<String, String> environment,
        UnaryOperator<String> names) {}

package dev.quorate.model.value;

import com.cronutils.model.definition.CronDefinition;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** A schedule as a CronJob takes it, in UTC. */
public final class CronSchedule {
    private static final CronDefinition FIVE_FIELDS = CronDefinitionBuilder.defineCron()
            .withMinutes()
            .withValidRange(0, 59)
            .withStrictRange()
            .and()
            .withHours()
            .withValidRange(0, 23)
            .withStrictRange()
            .and()
            .withDayOfMonth()
            .withValidRange(1, 31)
            .withStrictRange()
            .and()
            .withMonth()
            .withValidRange(1, 12)
            .withStrictRange()
            .and()
            .withDayOfWeek()
            .withValidRange(0, 7)
            .withMondayDoWValue(1)
            .withIntMapping(7, 0)
            .withStrictRange()
            .and()
            .instance();
    private static final Map<String, String> NICKNAMES = Map.of(
            "@hourly",
            "0 * * * *",
            "@daily",
            "0 0 * * *",
            "@midnight",
            "0 0 * * *",
            "@weekly",
            "0 0 * * 0",
            "@monthly",
            "0 0 1 * *",
            "@yearly",
            "0 0 1 1 *",
            "@annually",
            "0 0 1 1 *");
    private static final List<String> DAYS = List.of("SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT");
    private static final Memoizer<Optional<CronSchedule>> PARSED = new Memoizer<>(CronSchedule::decode);

    private final ExecutionTime times;

    private CronSchedule(ExecutionTime times) {
        this.times = times;
    }

    /** Nothing if it is malformed, or never comes round, such as on 30 February. */
    public static Optional<CronSchedule> parse(String text) {
        return PARSED.of(text.strip());
    }

    private static Optional<CronSchedule> decode(String text) {
        try {
            ExecutionTime times = ExecutionTime.forCron(new CronParser(FIVE_FIELDS)
                    .parse(plain(NICKNAMES.getOrDefault(text, text)))
                    .validate());
            return times.nextExecution(Instant.EPOCH.atZone(ZoneOffset.UTC)).map(first -> new CronSchedule(times));
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            return Optional.empty();
        }
    }

    /** Without the forms that a CronJob takes and the library does not: a question mark, a range from SUN, and a step as long as its field. */
    private static String plain(String schedule) {
        String plain = schedule.toUpperCase(Locale.ROOT)
                .replace('?', '*')
                .replaceAll("\\s+", " ")
                .replaceFirst("^\\*/60 ", "0 ")
                .replaceFirst("^(\\S+) \\*/24 ", "$1 0 ")
                .replace("-SUN", "-7");
        for (int day = 0; day < DAYS.size(); day++) {
            plain = plain.replace(DAYS.get(day), String.valueOf(day));
        }
        return plain;
    }

    /** The latest time that it names, up to and with this one. */
    public Optional<Instant> lastDue(Instant now) {
        return times.lastExecution(
                        now.truncatedTo(ChronoUnit.MINUTES).plusSeconds(1).atZone(ZoneOffset.UTC))
                .map(ZonedDateTime::toInstant);
    }
}

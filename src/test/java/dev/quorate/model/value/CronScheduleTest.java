package dev.quorate.model.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CronScheduleTest {
    /** 31 January 2030 is a Thursday. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
 * * * * *          | 2030-01-31T10:15:00Z | 2030-01-31T10:15:00Z
 * * * * *          | 2030-01-31T10:15:59Z | 2030-01-31T10:15:00Z
 0 * * * *          | 2030-01-31T10:00:00Z | 2030-01-31T10:00:00Z
 0 * * * *          | 2030-01-31T09:59:59Z | 2030-01-31T09:00:00Z
 */20 2-4 * * *     | 2030-01-31T10:15:00Z | 2030-01-31T04:40:00Z
 5,35 */6 * * *     | 2030-01-31T00:04:00Z | 2030-01-30T18:35:00Z
 30 3 * * SUN       | 2030-01-31T10:15:00Z | 2030-01-27T03:30:00Z
 30 3 * * 0         | 2030-01-31T10:15:00Z | 2030-01-27T03:30:00Z
 30 3 * * 7         | 2030-01-31T10:15:00Z | 2030-01-27T03:30:00Z
 0 0 * * mon-fri    | 2030-01-27T10:15:00Z | 2030-01-25T00:00:00Z
 0 0 29 * 1         | 2030-01-31T10:15:00Z | 2030-01-29T00:00:00Z
 0 0 1 * 3          | 2030-01-31T10:15:00Z | 2030-01-30T00:00:00Z
 0 0 29 2 *         | 2030-01-31T10:15:00Z | 2028-02-29T00:00:00Z
 0 0 ? * sun-thu    | 2030-01-26T10:15:00Z | 2030-01-24T00:00:00Z
            0 0 * * FRI-SUN    | 2030-01-31T10:15:00Z | 2030-01-27T00:00:00Z
            0 0 1 JAN,jul ?    | 2030-01-31T10:15:00Z | 2030-01-01T00:00:00Z
            */60 */24 * * *    | 2030-01-31T10:15:00Z | 2030-01-31T00:00:00Z
            @daily             | 2030-01-31T10:15:00Z | 2030-01-31T00:00:00Z
 ' 0  1 * * * '     | 2030-01-31T10:15:00Z | 2030-01-31T01:00:00Z
 """)
    void namesTheLatestTimeThatHasCome(String schedule, Instant now, Instant due) {
        assertThat(CronSchedule.parse(schedule).orElseThrow().lastDue(now)).contains(due);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "hourly",
                "@reboot",
                "* * * *",
                "0 0 * * * *",
                "60 * * * *",
                "0 24 * * *",
                "*/0 * * * *",
                "0 0 30 2 *",
                "0 0 0 * *",
                "5-1 * * * *",
                "- * * * *",
                "1/ * * * *",
                ", * * * *",
                "TZ=UTC 0 * * * *"
            })
    void refusesWhatIsMalformedOrNeverComes(String schedule) {
        assertThat(CronSchedule.parse(schedule)).isEmpty();
    }
}

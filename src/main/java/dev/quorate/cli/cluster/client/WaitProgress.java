package dev.quorate.cli.cluster.client;

import dev.quorate.cli.io.Terminal;
import dev.quorate.report.escape.PrintableText;
import java.time.Duration;
import java.time.Instant;

/** Shows on standard error what a command waits for: a line for each change, with the time so far below it on a screen, and repeated in a log. */
final class WaitProgress implements AutoCloseable {
    private static final Duration LOG_PERIOD = Duration.ofSeconds(30);
    private static final long FIRST_PAUSE_MILLIS = 50;
    private static final long LONGEST_PAUSE_MILLIS = 1_000;

    private final Terminal terminal;
    private final Instant started;
    private Instant lastLine;
    private String state = "";
    private long pauseMillis = FIRST_PAUSE_MILLIS;
    private int drawnWidth;

    WaitProgress(Terminal terminal) {
        this.terminal = terminal;
        this.started = terminal.clock().instant();
        this.lastLine = started;
    }

    Duration elapsed() {
        return Duration.between(started, terminal.clock().instant());
    }

    /** Shows the state, and pauses until it is worth asking again. */
    void waitIn(String current) throws InterruptedException {
        Instant now = terminal.clock().instant();
        boolean repeat = !terminal.errIsScreen() && !now.isBefore(lastLine.plus(LOG_PERIOD));
        if (repeat || !current.equals(state)) {
            close();
            terminal.complain("[%d s] %s".formatted(elapsed().toSeconds(), PrintableText.inline(current)));
            state = current;
            lastLine = now;
        }
        if (terminal.errIsScreen()) {
            draw("quorate: [%d s] waiting".formatted(elapsed().toSeconds()));
        }
        Thread.sleep(pauseMillis);
        pauseMillis = Math.min(2 * pauseMillis, LONGEST_PAUSE_MILLIS);
    }

    @Override
    public void close() {
        if (drawnWidth > 0) {
            draw(" ".repeat(drawnWidth));
            drawnWidth = 0;
        }
    }

    private void draw(String line) {
        terminal.err().print(line + "\r");
        terminal.err().flush();
        drawnWidth = line.length();
    }
}

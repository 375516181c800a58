package dev.quorate.cli.io;

import dev.quorate.source.ReadProgress;
import java.time.Duration;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.atomic.AtomicInteger;

/** Shows on standard error that a long run is alive: one line that is redrawn on a screen, and a rare one in a log. */
public final class ProgressLine implements ReadProgress, AutoCloseable {
    private static final Duration SCREEN_DELAY = Duration.ofSeconds(1);
    private static final Duration SCREEN_PERIOD = Duration.ofMillis(200);
    private static final Duration LOG_PERIOD = Duration.ofSeconds(5);

    private final Terminal terminal;
    private final Timer timer = new Timer("progress", true);
    private final AtomicInteger found = new AtomicInteger();
    private final AtomicInteger read = new AtomicInteger();
    private final AtomicInteger due = new AtomicInteger();
    private final AtomicInteger rendered = new AtomicInteger();
    private int drawnWidth;
    private boolean closed;

    public ProgressLine(Terminal terminal) {
        this.terminal = terminal;
        boolean screen = terminal.errIsScreen();
        timer.schedule(
                new TimerTask() {
                    @Override
                    public void run() {
                        draw();
                    }
                },
                (screen ? SCREEN_DELAY : LOG_PERIOD).toMillis(),
                (screen ? SCREEN_PERIOD : LOG_PERIOD).toMillis());
    }

    @Override
    public void found(int files) {
        found.addAndGet(files);
    }

    @Override
    public void readOne() {
        read.incrementAndGet();
    }

    @Override
    public void foundRenderings(int renderings) {
        due.addAndGet(renderings);
    }

    @Override
    public void renderedOne() {
        rendered.incrementAndGet();
    }

    public synchronized void draw() {
        if (closed) {
            return;
        }
        String state = read.get() < found.get()
                ? "read %d of %d files".formatted(read.get(), found.get())
                : rendered.get() < due.get()
                        ? "rendered %d of %d".formatted(rendered.get(), due.get())
                        : found.get() == 0 ? "looking for manifests" : "checking %d files".formatted(found.get());
        if (terminal.errIsScreen()) {
            redraw("quorate: " + state);
        } else {
            terminal.complain(state);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        timer.cancel();
        if (drawnWidth > 0) {
            redraw("");
        }
    }

    /** Spaces rub out the last line, so this needs no escape codes. */
    private void redraw(String line) {
        terminal.err().print(line + " ".repeat(Math.max(0, drawnWidth - line.length())) + "\r");
        terminal.err().flush();
        drawnWidth = line.length();
    }
}

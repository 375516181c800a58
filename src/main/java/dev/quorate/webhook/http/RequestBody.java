package dev.quorate.webhook.http;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.thread.Scheduler;
import org.jspecify.annotations.Nullable;

/** The body of one review, read as it arrives, so that a slow client holds no thread. */
final class RequestBody {
    /** A review carries two objects of up to 3 MiB each. */
    static final int LARGEST = 8 << 20;

    static final String ATTRIBUTE = "quorate.body";

    /** What each body may take without reserving memory. It holds the review's uid. */
    private static final int UNRESERVED_BYTES = 16 << 10;
    /** A client that is cut off while it is still sending never reads the answer, so this much is read and dropped. */
    private static final long MOST_DROPPED = 4L * LARGEST;

    private static final long USUAL_TIMEOUT_SECONDS = 10;
    private static final long LONGEST_TIMEOUT_SECONDS = 30;
    private static final Pattern TIMEOUT = Pattern.compile("(?:^|&)timeout=(\\d{1,4})s");
    /** Of each second that the API server waits. The rest is for the way here and back. */
    private static final long USABLE_NANOSECONDS = Duration.ofMillis(800).toNanos();

    enum State {
        COMPLETE,
        TOO_LARGE,
        UNFINISHED,
        /** There was no memory or no time for it. */
        SHED
    }

    private final Request request;
    private final Semaphore memory;
    private final boolean anonymous;
    private final long deadline;
    private final AtomicInteger reservedBytes = new AtomicInteger();
    private byte[] bytes;
    private long length;
    private State state = State.COMPLETE;
    private Scheduler.@Nullable Task deadlineTask;

    /** The semaphore counts the bytes that all bodies together may still reserve. */
    RequestBody(Request request, Semaphore memory, boolean anonymous) {
        this.anonymous = anonymous;
        this.request = request;
        this.memory = memory;
        this.deadline =
                request.getBeginNanoTime() + timeoutSeconds(request.getHttpURI().getQuery()) * USABLE_NANOSECONDS;
        this.bytes = new byte
                [request.getLength() < 0 ? UNRESERVED_BYTES : (int) Math.min(request.getLength(), UNRESERVED_BYTES)];
        request.setAttribute(ATTRIBUTE, this);
    }

    static @Nullable RequestBody of(Request request) {
        return (RequestBody) request.getAttribute(ATTRIBUTE);
    }

    /** The API server says in the query how long it will wait. */
    private static long timeoutSeconds(@Nullable String query) {
        Matcher timeout = query == null ? null : TIMEOUT.matcher(query);
        return timeout != null && timeout.find()
                ? Math.max(1, Math.min(Long.parseLong(timeout.group(1)), LONGEST_TIMEOUT_SECONDS))
                : USUAL_TIMEOUT_SECONDS;
    }

    /** Runs the argument once the body has ended, one way or another. */
    void read(Runnable onEnd) {
        Content.Chunk chunk;
        do {
            chunk = request.read();
            if (chunk == null) {
                awaitMore(onEnd);
                return;
            }
            if (Content.Chunk.isFailure(chunk)) {
                state = State.UNFINISHED;
                break;
            }
            append(chunk.getByteBuffer());
            chunk.release();
        } while (!chunk.isLast() && length < MOST_DROPPED);
        if (deadlineTask != null) {
            deadlineTask.cancel();
        }
        if (reservedBytes.get() > 0) {
            Request.addCompletionListener(request, failure -> release());
        }
        onEnd.run();
    }

    private void awaitMore(Runnable onEnd) {
        if (deadlineTask == null) {
            deadlineTask = request.getComponents()
                    .getScheduler()
                    .schedule(
                            () -> request.fail(new TimeoutException()), Duration.ofNanos(deadline - System.nanoTime()));
        }
        request.demand(() -> read(onEnd));
    }

    private void append(ByteBuffer more) {
        long start = length;
        length += more.remaining();
        if (length > LARGEST) {
            state = State.TOO_LARGE;
        } else if (state == State.COMPLETE && length > bytes.length) {
            int size = (int) Math.min(2 * length, request.getLength() < 0 ? LARGEST : request.getLength());
            if (memory.tryAcquire(size - bytes.length)) {
                reservedBytes.addAndGet(size - bytes.length);
                bytes = Arrays.copyOf(bytes, size);
            } else {
                state = State.SHED;
            }
        }
        if (start < bytes.length) {
            more.get(bytes, (int) start, (int) (Math.min(length, bytes.length) - start));
        }
    }

    State state() {
        return state == State.COMPLETE && System.nanoTime() - deadline > 0 ? State.SHED : state;
    }

    /** Keeps only its start. */
    void shed() {
        state = State.SHED;
        bytes = Arrays.copyOf(bytes, Math.min(bytes.length, UNRESERVED_BYTES));
        release();
    }

    private void release() {
        memory.release(reservedBytes.getAndSet(0));
    }

    /** Whether its path was unknown when it arrived. */
    boolean isAnonymous() {
        return anonymous;
    }

    BodySizeClass sizeClass() {
        return BodySizeClass.forBody(length);
    }

    /** All of it if it is complete, and otherwise its start. */
    byte[] bytes() {
        return length < bytes.length ? Arrays.copyOf(bytes, (int) length) : bytes;
    }

    /** When the answer is due, on the scale of {@link System#nanoTime}. */
    long deadline() {
        return deadline;
    }
}

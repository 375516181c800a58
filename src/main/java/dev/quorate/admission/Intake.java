package dev.quorate.admission;

import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import org.eclipse.jetty.http.HttpMethod;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.QoSHandler;
import org.eclipse.jetty.util.Callback;

/**
 * Stands before the routes. A review reaches them once its body is in and its turn has come, or marked as shed if that
 * took too long. Waiting takes no thread, so probes are answered under any load.
 */
final class Intake extends Handler.Wrapper {
    static final int AT_ONCE = 32;

    private static final int ROOM_BYTES = 4 * Upload.LARGEST;
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(2);
    private static final Duration LONGEST_WAIT_IF_LARGE = Duration.ofSeconds(3);
    /** Well below the number of connections, so that a surplus is answered and not cut off. */
    private static final int MOST_WAITING = Crowd.MOST_CONNECTIONS / 4;

    private final Semaphore room = new Semaphore(ROOM_BYTES);

    /** A large body takes many times its size in memory, so those are judged one at a time. */
    Intake() {
        Turns large = new Turns(1, LONGEST_WAIT_IF_LARGE, true);
        large.setHandler(new Turns(AT_ONCE, LONGEST_WAIT, false));
        setHandler(large);
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws Exception {
        if (!HttpMethod.POST.is(request.getMethod())) {
            return super.handle(request, response, callback);
        }
        new Upload(request, room).gather(() -> {
            Crowd.spareUntilAnswered(request);
            pass(getHandler(), request, response, callback);
        });
        return true;
    }

    private static void pass(Handler next, Request request, Response response, Callback callback) {
        try {
            if (!next.handle(request, response, callback)) {
                Response.writeError(request, response, callback, HttpStatus.NOT_FOUND_404);
            }
        } catch (Exception e) {
            callback.failed(e);
        }
    }

    private static final class Turns extends QoSHandler {
        @SuppressWarnings("unchecked") // Jetty takes an array of predicates.
        Turns(int atOnce, Duration longestWait, boolean large) {
            setMaxRequestCount(atOnce);
            setMaxSuspend(longestWait);
            setMaxSuspendedRequestCount(MOST_WAITING);
            include((Request request) -> {
                Upload upload = Upload.of(request);
                return upload != null && upload.state() == Upload.State.WHOLE && upload.isLarge() == large;
            });
        }

        @Override
        protected void expireSuspended(Request request, Response response, Callback callback) {
            request.getComponents().getExecutor().execute(() -> reject(request, response, callback, 0));
        }

        @Override
        protected void reject(Request request, Response response, Callback callback, int status) {
            Objects.requireNonNull(Upload.of(request)).shed();
            pass(getHandler(), request, response, callback);
        }
    }
}

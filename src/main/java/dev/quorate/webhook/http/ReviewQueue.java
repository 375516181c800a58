package dev.quorate.webhook.http;

import dev.quorate.webhook.configuration.CallerAuthenticator;
import dev.quorate.webhook.configuration.CallerTrust;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.function.Predicate;
import org.eclipse.jetty.http.HttpMethod;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Components;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.QoSHandler;
import org.eclipse.jetty.util.Callback;

/**
 * Admits reviews to the routes. One reaches them once its body is in and it has a permit, or marked as shed if that
 * took too long. Waiting takes no thread, so probes are answered under any load. Anonymous callers have memory of their own and one permit between them, so that they cannot crowd out the API server.
 */
final class ReviewQueue extends Handler.Wrapper {
    private static final int MEMORY_BYTES = 4 * RequestBody.LARGEST;
    /** Well below the number of connections, so that a surplus is answered and not cut off. */
    private static final int MOST_WAITING = ConnectionLimiter.MOST_CONNECTIONS / 4;

    /** A caller that is refused at once asks again at once, and reading its bodies would leave no time to judge. */
    private static final Duration PAUSE_BEFORE_SHEDDING = Duration.ofSeconds(1);

    private final Semaphore pauses = new Semaphore(MOST_WAITING);
    private final Semaphore memory = new Semaphore(MEMORY_BYTES);
    private final Semaphore anonymousMemory = new Semaphore(RequestBody.LARGEST);
    private final CallerAuthenticator authenticator;

    ReviewQueue(CallerAuthenticator authenticator) {
        this.authenticator = authenticator;
        Handler.Wrapper last =
                new ConcurrencyLimit(1, BodySizeClass.SMALL.longestWait, MOST_WAITING / 4, RequestBody::isAnonymous);
        setHandler(last);
        for (BodySizeClass sizeClass : BodySizeClass.values()) {
            ConcurrencyLimit permits = new ConcurrencyLimit(
                    sizeClass.concurrency, sizeClass.longestWait, MOST_WAITING, body -> body.sizeClass() == sizeClass);
            last.setHandler(permits);
            last = permits;
        }
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws Exception {
        if (!HttpMethod.POST.is(request.getMethod())) {
            return super.handle(request, response, callback);
        }
        boolean anonymous = authenticator.trustOf(request.getHttpURI().getPath()) == CallerTrust.ANONYMOUS;
        RequestBody body = new RequestBody(request, anonymous ? anonymousMemory : memory, anonymous);
        body.read(() -> {
            ConnectionLimiter.spareUntilAnswered(request);
            if (body.state() == RequestBody.State.SHED) {
                shedAfterPause(getHandler(), request, response, callback);
            } else {
                forward(getHandler(), request, response, callback);
            }
        });
        return true;
    }

    private void shedAfterPause(Handler next, Request request, Response response, Callback callback) {
        RequestBody body = Objects.requireNonNull(RequestBody.of(request));
        body.shed();
        long pause = Math.min(PAUSE_BEFORE_SHEDDING.toNanos(), body.deadline() - System.nanoTime());
        if (pause <= 0 || !pauses.tryAcquire()) {
            forward(next, request, response, callback);
            return;
        }
        Components server = request.getComponents();
        server.getScheduler()
                .schedule(
                        () -> {
                            pauses.release();
                            server.getExecutor().execute(() -> forward(next, request, response, callback));
                        },
                        Duration.ofNanos(pause));
    }

    private static void forward(Handler next, Request request, Response response, Callback callback) {
        try {
            if (!next.handle(request, response, callback)) {
                Response.writeError(request, response, callback, HttpStatus.NOT_FOUND_404);
            }
        } catch (Exception e) {
            callback.failed(e);
        }
    }

    private final class ConcurrencyLimit extends QoSHandler {
        @SuppressWarnings("unchecked") // Jetty takes an array of predicates.
        ConcurrencyLimit(int concurrency, Duration longestWait, int mostWaiting, Predicate<RequestBody> appliesTo) {
            setMaxRequestCount(concurrency);
            setMaxSuspend(longestWait);
            setMaxSuspendedRequestCount(mostWaiting);
            include((Request request) -> {
                RequestBody body = RequestBody.of(request);
                return body != null && body.state() == RequestBody.State.COMPLETE && appliesTo.test(body);
            });
        }

        @Override
        protected void expireSuspended(Request request, Response response, Callback callback) {
            Objects.requireNonNull(RequestBody.of(request)).shed();
            request.getComponents().getExecutor().execute(() -> forward(getHandler(), request, response, callback));
        }

        @Override
        protected void reject(Request request, Response response, Callback callback, int status) {
            shedAfterPause(getHandler(), request, response, callback);
        }
    }
}

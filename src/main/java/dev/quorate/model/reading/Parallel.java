package dev.quorate.model.reading;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * For work that may ask a server. A parallel stream would wait on the threads of the common pool, which the JDK's HTTP client needs to hand over
 * the answer.
 */
public final class Parallel {
    private static final int CORES = Runtime.getRuntime().availableProcessors();
    private static final ExecutorService HELPERS = Executors.newCachedThreadPool(
            new ThreadFactoryBuilder().setDaemon(true).build());

    private Parallel() {}

    /** The results in order. A failure ends the work, and is thrown as it is. */
    public static <T, R> List<R> map(List<T> items, Function<T, R> work) {
        if (items.size() == 1) {
            return Collections.singletonList(work.apply(items.get(0)));
        }
        AtomicReferenceArray<R> results = new AtomicReferenceArray<>(items.size());
        AtomicInteger next = new AtomicInteger();
        Runnable share = () -> {
            try {
                for (int at = next.getAndIncrement(); at < items.size(); at = next.getAndIncrement()) {
                    results.set(at, work.apply(items.get(at)));
                }
            } finally {
                next.set(items.size());
            }
        };
        List<Future<?>> helpers = new ArrayList<>();
        while (helpers.size() + 1 < Math.min(CORES, items.size())) {
            helpers.add(HELPERS.submit(share));
        }
        share.run();
        helpers.forEach(Parallel::await);
        return IntStream.range(0, items.size()).mapToObj(results::get).toList();
    }

    public static <T, R> List<R> flatMap(List<T> items, Function<T, List<R>> work) {
        return map(items, work).stream().flatMap(List::stream).toList();
    }

    public static <T> List<T> filter(List<T> items, Predicate<T> wanted) {
        return flatMap(items, item -> wanted.test(item) ? List.of(item) : List.of());
    }

    private static void await(Future<?> helper) {
        try {
            Uninterruptibles.getUninterruptibly(helper);
        } catch (ExecutionException e) {
            Throwable cause = e.getCause() == null ? e : e.getCause();
            Throwables.throwIfUnchecked(cause);
            throw new IllegalStateException(cause);
        }
    }
}

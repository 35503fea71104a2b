package dev.inlay.internal.log;

import dev.inlay.error.InlayException;
import dev.inlay.internal.runtime.Threads;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Repeats a renewal three times per lease, on a thread of its own so that busy pools cannot delay it. */
public final class Heartbeat implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Heartbeat.class);
    private static final ThreadFactory THREADS = Threads.named("inlay-heartbeat");

    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor(THREADS);
    private final ScheduledFuture<?> beats;

    public Heartbeat(Duration lease, Runnable renew) {
        long period = Math.max(1, lease.toMillis() / 3);
        beats = thread.scheduleWithFixedDelay(
                () -> {
                    try {
                        renew.run();
                    } catch (InlayException e) {
                        LOG.debug("A renewal failed; the next may not", e);
                    }
                },
                period,
                period,
                TimeUnit.MILLISECONDS);
    }

    @Override
    public void close() {
        beats.cancel(false);
        thread.shutdown();
    }
}

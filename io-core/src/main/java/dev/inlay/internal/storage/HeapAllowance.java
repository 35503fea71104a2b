package dev.inlay.internal.storage;

import java.util.concurrent.atomic.AtomicLong;

/** The bytes that the files of one staging may keep on the heap. Thread-safe. */
public final class HeapAllowance {
    private final AtomicLong free;

    public HeapAllowance(long bytes) {
        free = new AtomicLong(bytes);
    }

    /** Takes the bytes if they are all there. */
    public boolean tryTake(long bytes) {
        return free.getAndUpdate(left -> left >= bytes ? left - bytes : left) >= bytes;
    }

    public void release(long bytes) {
        free.addAndGet(bytes);
    }
}

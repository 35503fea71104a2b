package dev.inlay.internal.write;

import dev.inlay.internal.log.Site;

/** How a write's one memory budget is shared. */
record MemoryShares(long input, long partitioner, long staging) {
    static MemoryShares of(Site site) {
        long memory = site.context().settings().memory();
        // Local files are staged on disk as they are written.
        return site.root().isLocal()
                ? new MemoryShares(memory / 4, memory / 4 * 3, memory / 16)
                : new MemoryShares(memory / 16 * 3, memory / 16 * 9, memory / 4);
    }
}

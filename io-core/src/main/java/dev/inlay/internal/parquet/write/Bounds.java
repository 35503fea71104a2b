package dev.inlay.internal.parquet.write;

import org.jspecify.annotations.Nullable;

/** What encloses a page's or a chunk's values. There are no bounds if all are null or NaN. */
record Bounds(@Nullable Bound minimum, @Nullable Bound maximum, long nans) {
    static final Bounds NONE = new Bounds(null, null, 0);

    static Bounds exact(byte[] minimum, byte[] maximum, long nans) {
        return new Bounds(new Bound(minimum, true), new Bound(maximum, true), nans);
    }

    Bounds union(Bounds other, LeafColumn leaf) {
        return new Bounds(
                outer(minimum, other.minimum, -1, leaf), outer(maximum, other.maximum, 1, leaf), nans + other.nans);
    }

    private static @Nullable Bound outer(@Nullable Bound left, @Nullable Bound right, int direction, LeafColumn leaf) {
        if (left == null || right == null) {
            return left == null ? right : left;
        }
        return Integer.signum(leaf.compare(right.value, left.value)) == direction ? right : left;
    }
}

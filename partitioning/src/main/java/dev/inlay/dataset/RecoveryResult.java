package dev.inlay.dataset;

/**
 * What a {@link Recovery} did; or for a dry run, would do.
 *
 * @param finished interrupted writes that had committed, and are now complete
 * @param undone interrupted writes that had not committed, and are now gone
 * @param strayFiles files of failed writes that were deleted
 * @param requests the calls to storage
 */
public record RecoveryResult(long finished, long undone, long strayFiles, long requests) {}

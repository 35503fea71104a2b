/** What every reader of text shares: its files, its bad rows, and searches in bytes. */
@NullMarked
package dev.inlay.internal.text;

import org.jspecify.annotations.NullMarked;

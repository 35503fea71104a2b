/** Cuts text files into chunks of whole records, and works on them side by side. */
@NullMarked
package dev.inlay.internal.text.chunk;

import org.jspecify.annotations.NullMarked;

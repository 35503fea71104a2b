/** Reads one value from its text, and tells what type such values need. */
@NullMarked
package dev.inlay.internal.text.value;

import org.jspecify.annotations.NullMarked;

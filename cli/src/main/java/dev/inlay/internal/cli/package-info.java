/** The inlay command: its process, its exit status and the wording of failures. */
@NullMarked
package dev.inlay.internal.cli;

import org.jspecify.annotations.NullMarked;

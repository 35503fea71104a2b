/** One class for each command, with its options and its help. */
@NullMarked
package dev.inlay.internal.cli.command;

import org.jspecify.annotations.NullMarked;

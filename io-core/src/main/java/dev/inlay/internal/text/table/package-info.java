/** Turns the cells of delimited or fixed-width text into typed columns. */
@NullMarked
package dev.inlay.internal.text.table;

import org.jspecify.annotations.NullMarked;

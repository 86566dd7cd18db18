/**
 * The layout of Jelly 1.2: a frame has a column for each position, and a column a list for each
 * kind of term.
 */
@NullMarked
package io.github.jellykafka.codec.internal.columns;

import org.jspecify.annotations.NullMarked;

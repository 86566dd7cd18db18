/**
 * Jelly's lookup tables. {@code TermCoder} gives terms their ids in a writer's tables, and {@code
 * TermResolver} makes terms of the ids in a reader's. {@code SharedTables} may stand in front of
 * both.
 */
@NullMarked
package io.github.jellykafka.codec.internal.tables;

import org.jspecify.annotations.NullMarked;

/**
 * Filters and reshapes one record's statements. Connect transforms and Streams functions are thin
 * adapters of these classes, all of which are immutable and thread-safe.
 */
@NullMarked
package io.github.jellykafka.functions;

import org.jspecify.annotations.NullMarked;

/** Foretells the memory that parsing a client's data takes, and keeps it within the heap. */
@NullMarked
package io.github.jellykafka.gateway.memory;

import org.jspecify.annotations.NullMarked;

/** The {@code jelly-kafka} command. */
@NullMarked
package io.github.jellykafka.cli;

import org.jspecify.annotations.NullMarked;

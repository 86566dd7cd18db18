/** A formatter and a reader for Kafka's console tools, and what they share with our command. */
@NullMarked
package io.github.jellykafka.console;

import org.jspecify.annotations.NullMarked;

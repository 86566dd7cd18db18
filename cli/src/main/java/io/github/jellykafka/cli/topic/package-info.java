/** The commands that work on a topic: {@code produce}, {@code consume} and {@code inspect}. */
@NullMarked
package io.github.jellykafka.cli.topic;

import org.jspecify.annotations.NullMarked;

/** The documents that commands read and write, and {@code convert}, which needs nothing else. */
@NullMarked
package io.github.jellykafka.cli.io;

import org.jspecify.annotations.NullMarked;

/** The converter, and the Connect data that it shares with connectors and transforms. */
@NullMarked
package io.github.jellykafka.connect;

import org.jspecify.annotations.NullMarked;

/** Load and latency of the gateway, with all clients on loopback. */
@NullMarked
package io.github.jellykafka.benchmarks.gateway;

import org.jspecify.annotations.NullMarked;

/** Subscription, replay and back-pressure, for every transport. */
@NullMarked
package io.github.jellykafka.gateway.stream;

import org.jspecify.annotations.NullMarked;

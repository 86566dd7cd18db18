/** The listening port, and who may use it. */
@NullMarked
package io.github.jellykafka.gateway.server;

import org.jspecify.annotations.NullMarked;

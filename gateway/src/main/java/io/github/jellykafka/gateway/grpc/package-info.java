/** The Jelly gRPC service, on raw frames. */
@NullMarked
package io.github.jellykafka.gateway.grpc;

import org.jspecify.annotations.NullMarked;

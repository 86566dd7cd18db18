/** Streams and publishing over HTTP. */
@NullMarked
package io.github.jellykafka.gateway.web;

import org.jspecify.annotations.NullMarked;

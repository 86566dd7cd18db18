/** Items as bytes: formats, their framing on each transport, and compression. */
@NullMarked
package io.github.jellykafka.gateway.format;

import org.jspecify.annotations.NullMarked;

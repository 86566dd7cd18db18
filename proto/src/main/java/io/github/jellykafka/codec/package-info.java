/** The Jelly protocol: {@link io.github.jellykafka.codec.RdfBatch}, its codec and Jelly files. */
@NullMarked
package io.github.jellykafka.codec;

import org.jspecify.annotations.NullMarked;

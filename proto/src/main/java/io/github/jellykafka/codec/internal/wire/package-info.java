/** Protobuf fields, UTF-8 and hashes over byte arrays. Nothing here knows of terms. */
@NullMarked
package io.github.jellykafka.codec.internal.wire;

import org.jspecify.annotations.NullMarked;

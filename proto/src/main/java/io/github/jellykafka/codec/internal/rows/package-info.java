/**
 * The layout of Jelly 1.0 and 1.1, where each term is a protobuf message. Columns write their
 * triple terms and namespaces in the same way.
 */
@NullMarked
package io.github.jellykafka.codec.internal.rows;

import org.jspecify.annotations.NullMarked;

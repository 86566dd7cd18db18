/**
 * A stream of frames in either layout: its options, its tables from frame to frame, and its
 * messages.
 */
@NullMarked
package io.github.jellykafka.codec.internal.frames;

import org.jspecify.annotations.NullMarked;

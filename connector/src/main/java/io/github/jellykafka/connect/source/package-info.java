/**
 * What all sources share. A {@link io.github.jellykafka.connect.source.RecordCutter} cuts
 * statements into pieces, each piece becomes a {@link
 * io.github.jellykafka.connect.source.FollowedRecord}, and the task tells that record what the
 * worker did with it.
 */
@NullMarked
package io.github.jellykafka.connect.source;

import org.jspecify.annotations.NullMarked;

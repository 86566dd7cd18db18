package io.github.jellykafka.gateway.ingest;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.RdfCursor;
import io.github.jellykafka.codec.RdfTerm;
import io.github.jellykafka.codec.internal.records.RecordEncoder;
import io.github.jellykafka.connect.JellyConverter;
import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.model.Refusal.Reason;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Encodes a batch ahead of the converter, whose refusal would stop the task. Thread-safe. */
final class Trial {
  private final boolean converterKnown;
  private final ThreadLocal<RecordEncoder> encoder;

  /** The options are null if the connector uses its worker's converter. */
  Trial(@Nullable JellyOptions converter) {
    JellyOptions options = Objects.requireNonNullElse(converter, JellyOptions.columns());
    this.converterKnown = converter != null;
    this.encoder = ThreadLocal.withInitial(() -> new RecordEncoder(options));
  }

  /** Throws a {@code JellyException} or a {@link Refusal} if the converter may not take it. */
  void check(RdfBatch batch) {
    encoder.get().encode(batch);
    if (converterKnown || !JellyConverter.anyWritesRows()) {
      return;
    }
    for (RdfCursor cursor = batch.cursor(); cursor.next(); ) {
      if (hasDirection(cursor.object())) {
        throw new Refusal(
            Reason.UNFIT,
            "A literal has a base direction, which needs Jelly 1.2, but a converter on this worker writes 1.1. Give the connector value.converter lines of its own");
      }
    }
  }

  /** The encoder has refused directions beside generalized statements, so objects are enough. */
  private static boolean hasDirection(RdfTerm object) {
    return object.kind() == RdfTerm.Kind.TRIPLE_TERM
        ? hasDirection(object.object())
        : object.kind() == RdfTerm.Kind.LITERAL && !object.direction().isEmpty();
  }
}

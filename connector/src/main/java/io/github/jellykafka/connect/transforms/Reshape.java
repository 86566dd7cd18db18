package io.github.jellykafka.connect.transforms;

import io.github.jellykafka.connect.RecordPieces;
import java.util.Optional;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.jspecify.annotations.Nullable;

/**
 * A transform that makes another record, or none, of each record. Tombstones and end markers pass
 * unchanged.
 */
abstract class Reshape<R extends ConnectRecord<R>> extends RdfTransform<R, Optional<R>> {
  @Override
  public final @Nullable R apply(R record) {
    if (RecordPieces.isEndMarker(record)) {
      return givesStatements() ? record : null;
    }
    return record.value() == null ? record : evaluate(record).orElse(null);
  }

  /** Whether its results are statements, among which an end marker can stay. */
  boolean givesStatements() {
    return true;
  }
}

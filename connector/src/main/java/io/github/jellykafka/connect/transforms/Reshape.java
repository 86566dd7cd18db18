package io.github.jellykafka.connect.transforms;

import java.util.Optional;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.jspecify.annotations.Nullable;

/** A transform that makes another record, or none, of each record. Tombstones pass unchanged. */
abstract class Reshape<R extends ConnectRecord<R>> extends RdfTransform<R, Optional<R>> {
  @Override
  public final @Nullable R apply(R record) {
    return record.value() == null ? record : evaluate(record).orElse(null);
  }
}

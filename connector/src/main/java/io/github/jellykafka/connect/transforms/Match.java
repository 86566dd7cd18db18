package io.github.jellykafka.connect.transforms;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.connect.RecordPieces;
import java.util.function.Function;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Importance;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.transforms.predicates.Predicate;
import org.jspecify.annotations.Nullable;

/** A condition. It is a predicate, and also a transform that keeps the records that meet it. */
abstract class Match<R extends ConnectRecord<R>> extends RdfTransform<R, Boolean>
    implements Predicate<R> {
  // Connect takes "negate" for itself.
  private static final String INVERT = "invert";
  private static final String TOMBSTONES = "match.tombstones";

  @Override
  public final boolean test(R record) {
    return evaluate(record);
  }

  @Override
  public final @Nullable R apply(R record) {
    return RecordPieces.isEndMarker(record) || test(record) ? record : null;
  }

  static ConfigDef definition() {
    return new ConfigDef()
        .define(
            INVERT,
            ConfigDef.Type.BOOLEAN,
            false,
            Importance.LOW,
            "Whether a record matches when it does not meet the condition.");
  }

  /** The settings of a condition on statements. */
  static ConfigDef contentDefinition() {
    return definition()
        .define(
            TOMBSTONES,
            ConfigDef.Type.BOOLEAN,
            true,
            Importance.LOW,
            "Whether a tombstone or an end marker, which has no statements to judge, matches. `invert` does not"
                + " change this.");
  }

  static boolean inverted(AbstractConfig config) {
    return config.getBoolean(INVERT);
  }

  final Function<R, Boolean> onContent(
      AbstractConfig config, java.util.function.Predicate<RdfBatch> filter) {
    boolean tombstones = config.getBoolean(TOMBSTONES);
    boolean inverted = inverted(config);
    return record ->
        (record.value() == null || RecordPieces.isEndMarker(record))
            ? tombstones
            : filter.test(statements(record)) != inverted;
  }
}

package io.github.jellykafka.connect.source;

import io.github.jellykafka.connect.RdfValues;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/**
 * A record whose source learns its {@link Fate}.
 *
 * <p>It equals only itself. An exactly-once worker keeps the records of a transaction in a map, and
 * answers once for each key. Equal records would get one answer between them, and hashing a value
 * would build a struct for every statement.
 */
public final class FollowedRecord extends SourceRecord {
  private final int statements;
  private final Consumer<Fate> follower;
  private volatile @Nullable Object value;

  /** The follower is called once, on any of the worker's threads. */
  public FollowedRecord(
      Map<String, ?> partition,
      Map<String, ?> offset,
      String topic,
      Piece piece,
      Consumer<Fate> follower) {
    super(
        partition,
        offset,
        topic,
        null,
        Schema.OPTIONAL_STRING_SCHEMA,
        piece.key(),
        RdfValues.SCHEMA,
        null);
    this.statements = piece.batch().size();
    this.follower = follower;
    this.value = RdfValues.toSourceValue(piece.batch(), piece.key(), piece.valueRoom());
    piece.addHeaders(headers()::addString);
  }

  public int statements() {
    return statements;
  }

  /** Tells the record's source what became of it. */
  public void settle(Fate fate) {
    follower.accept(fate);
  }

  /**
   * Lets go of the statements. The worker holds a record until Kafka answers, which may take long.
   */
  void release() {
    value = null;
  }

  @Override
  public @Nullable Object value() {
    return value;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return System.identityHashCode(this);
  }

  @Override
  public String toString() {
    return "A record of %d statements for the topic %s".formatted(statements, topic());
  }
}

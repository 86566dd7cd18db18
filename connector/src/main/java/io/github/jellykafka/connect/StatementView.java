package io.github.jellykafka.connect;

import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.terms.PackedStatements;
import java.util.AbstractList;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.Supplier;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;
import org.jspecify.annotations.Nullable;

/**
 * A batch that looks like a list of statement structs. Our own classes take the batch back out, so
 * a struct is built only when someone else asks for it.
 */
final class StatementView extends AbstractList<Struct> implements RandomAccess {
  /**
   * What a converter needs to know of a source's record. It sees only topic, headers and value.
   *
   * @param valueRoom the bytes that the producer is sure to take as the value
   */
  record Outbound(@Nullable Integer partition, @Nullable String key, int valueRoom) {}

  /**
   * What a sink's record was in its topic, before converters and transforms.
   *
   * @param checksum of the value's bytes
   * @param bytes their number
   * @param headers null if they are not known
   */
  record Inbound(long checksum, int bytes, @Nullable Headers headers) {}

  private final Supplier<RdfBatch> batch;
  private final int size;
  private final @Nullable Outbound outbound;
  private final @Nullable Inbound inbound;

  /**
   * Kept once a struct is read: a batch that is read again may have other labels, and one of quads
   * is packed anew at each call.
   */
  private @Nullable PackedStatements packed;

  /** The value of a source's record. */
  StatementView(RdfBatch batch, Outbound outbound) {
    this.batch = () -> batch;
    this.size = batch.size();
    this.outbound = outbound;
    this.inbound = null;
  }

  /** The value of a sink's record. */
  StatementView(RdfBatch batch, Inbound inbound) {
    this(() -> batch, batch.size(), inbound);
  }

  /** The same, with a batch of this size that is not always in memory. */
  StatementView(Supplier<RdfBatch> batch, int size, Inbound inbound) {
    this.batch = batch;
    this.size = size;
    this.outbound = null;
    this.inbound = inbound;
  }

  RdfBatch batch() {
    return batch.get();
  }

  static @Nullable Outbound outbound(@Nullable Object value) {
    return value instanceof StatementView view ? view.outbound : null;
  }

  static @Nullable Inbound inbound(@Nullable Object value) {
    return value instanceof StatementView view ? view.inbound : null;
  }

  @Override
  public Struct get(int index) {
    return StatementStructs.toStruct(statements(), Objects.checkIndex(index, size()));
  }

  private PackedStatements statements() {
    PackedStatements statements = packed;
    if (statements == null) {
      try {
        statements = batch().packed();
      } catch (JellyException e) {
        throw new DataException(e.getMessage(), e);
      }
      packed = statements;
    }
    return statements;
  }

  @Override
  public int size() {
    return size;
  }

  /**
   * The StringConverter writes whatever this returns. A source cannot see its worker's converter,
   * so this is the only place to keep text that nobody can read out of the topic.
   */
  @Override
  public String toString() {
    if (outbound != null) {
      throw new DataException(
          "A converter that makes a string of any value, such as the StringConverter, "
              + WorkerRules.USE_OUR_CONVERTER);
    }
    return super.toString();
  }
}

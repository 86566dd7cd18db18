package io.github.jellykafka.connect;

import io.github.jellykafka.codec.RdfBatch;
import java.util.AbstractList;
import java.util.RandomAccess;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * A batch that looks like a list of statement structs. Our own classes take the batch back out, so
 * a struct is built only when someone else asks for it.
 *
 * <p>A converter sees nothing of a record but its topic, headers and value, so the value also
 * carries what tells the record's partition.
 */
final class StatementView extends AbstractList<Struct> implements RandomAccess {
  private final RdfBatch batch;
  private final @Nullable Integer partition;
  private final @Nullable String key;

  StatementView(RdfBatch batch, @Nullable Integer partition, @Nullable String key) {
    this.batch = batch;
    this.partition = partition;
    this.key = key;
  }

  RdfBatch batch() {
    return batch;
  }

  @Nullable Integer partition() {
    return partition;
  }

  @Nullable String key() {
    return key;
  }

  @Override
  public Struct get(int index) {
    return StatementStructs.toStruct(batch.quads().get(index));
  }

  @Override
  public int size() {
    return batch.size();
  }
}

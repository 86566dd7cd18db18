package io.github.jellykafka.connect;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.serde.PluginLoader;
import java.lang.ref.SoftReference;
import java.util.function.Supplier;

/**
 * A record's statements, which the collector may take when the heap is full. They are then read
 * again from the record's bytes.
 *
 * <p>A worker converts all the records of a poll, 500 by default, before its sink sees one. Their
 * statements take several times the room of their bytes, and neither converter nor sink can make
 * the poll smaller.
 */
final class SoftBatch implements Supplier<RdfBatch> {
  private final Supplier<RdfBatch> reading;
  private volatile SoftReference<RdfBatch> kept;

  /** A batch, and the way in which it has been read without an error. */
  SoftBatch(RdfBatch batch, Supplier<RdfBatch> reading) {
    this.reading = reading;
    this.kept = new SoftReference<>(batch);
  }

  @Override
  public RdfBatch get() {
    RdfBatch batch = kept.get();
    if (batch == null) {
      batch = PluginLoader.call(reading);
      kept = new SoftReference<>(batch);
    }
    return batch;
  }
}

package io.github.jellykafka.codec.blackbox;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.internal.frames.StreamDecoder;
import io.github.jellykafka.codec.internal.records.TableSource;
import io.github.jellykafka.codec.internal.tables.SharedTables;
import io.github.jellykafka.codec.internal.tables.TableReference;
import java.util.function.Supplier;

/**
 * A reader's view of one set of tables: parsed from the stored bytes, and checked by key frames.
 */
final class KnownTables implements TableSource {
  private final SharedTables tables;

  KnownTables(byte[] stored) {
    tables = StreamDecoder.readTables(stored);
  }

  @Override
  public SharedTables require(TableReference reference) {
    if (reference.hash() != tables.hash()) {
      throw new JellyException("The record (at byte 0) needs other tables");
    }
    return tables;
  }

  @Override
  public void offer(TableReference reference, Supplier<SharedTables> offered) {
    assertEquals(reference.hash(), offered.get().hash());
  }
}

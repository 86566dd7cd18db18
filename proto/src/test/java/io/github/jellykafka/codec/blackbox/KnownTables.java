package io.github.jellykafka.codec.blackbox;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.SharedTables;
import io.github.jellykafka.codec.TableReference;
import io.github.jellykafka.codec.TableSource;
import java.util.function.Supplier;

/**
 * A reader's view of one set of tables: parsed from the stored bytes, and checked by key frames.
 */
final class KnownTables implements TableSource {
  private final SharedTables tables;

  KnownTables(byte[] stored) {
    tables = SharedTables.parse(stored);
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

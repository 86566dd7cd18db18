package io.github.jellykafka.codec.internal.records;

import io.github.jellykafka.codec.internal.tables.SharedTables;
import io.github.jellykafka.codec.internal.tables.TableReference;
import java.util.function.Supplier;

/** Where a reader keeps and finds shared tables. */
public interface TableSource {
  /** The tables that a dependent frame needs. Throws if they cannot be had. */
  SharedTables require(TableReference reference);

  /**
   * Offers the tables of a key frame. The supplier, which is valid only during this call, builds
   * them and checks their hash.
   */
  void offer(TableReference reference, Supplier<SharedTables> tables);
}

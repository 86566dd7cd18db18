package io.github.jellykafka.serde;

import io.github.jellykafka.codec.SharedTables;
import io.github.jellykafka.codec.TableReference;
import java.time.Duration;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Where shared tables are durable. Calls may block, and throw with the cause when they fail. */
interface TableStore {
  /**
   * Where tables are.
   *
   * @param offset their offset in the tables topic
   * @param recordBytes the largest record that the data topic takes
   */
  record Receipt(long offset, int recordBytes) {}

  /** The tables topic, for messages. */
  String name();

  /** Makes sure that the tables are stored; {@code earlier} is where they were before. */
  Receipt store(SharedTables tables, String dataTopic, @Nullable Receipt earlier);

  /** The tables with the reference's hash, or null if the store does not hold them. */
  @Nullable SharedTables find(TableReference reference, Duration timeout);

  /** What a writer runs {@link #store} on, so that sending never waits for it. */
  Executor newExecutor();
}

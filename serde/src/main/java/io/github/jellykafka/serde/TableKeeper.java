package io.github.jellykafka.serde;

import io.github.jellykafka.codec.SharedTables;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stores a writer's tables off the sending thread, and says why when it cannot. */
final class TableKeeper {
  private static final Logger LOG = LoggerFactory.getLogger(TableKeeper.class);

  private final TableStore store;
  private final Executor executor;
  private final long confirmMillis;
  private final int requestBytes;
  private final Clock clock;
  private volatile boolean closed;
  private volatile String lastFailure = "";

  TableKeeper(TableStore store, Duration confirmInterval, int requestBytes, Clock clock) {
    this.store = store;
    this.executor = store.newExecutor();
    this.confirmMillis = confirmInterval.toMillis();
    this.requestBytes = requestBytes;
    this.clock = clock;
  }

  long now() {
    return clock.millis();
  }

  long confirmMillis() {
    return confirmMillis;
  }

  int requestBytes() {
    return requestBytes;
  }

  /** Stores or confirms the tables, and then passes on the receipt, or null if it failed. */
  void store(
      SharedTables tables,
      String dataTopic,
      TableStore.@Nullable Receipt earlier,
      Consumer<TableStore.@Nullable Receipt> then) {
    try {
      executor.execute(() -> then.accept(closed ? null : attempt(tables, dataTopic, earlier)));
    } catch (RejectedExecutionException busy) {
      then.accept(null);
    }
  }

  void close() {
    closed = true;
  }

  private TableStore.@Nullable Receipt attempt(
      SharedTables tables, String dataTopic, TableStore.@Nullable Receipt earlier) {
    try {
      TableStore.Receipt receipt = store.store(tables, dataTopic, earlier);
      if (!lastFailure.isEmpty()) {
        LOG.info("The tables topic {} can be used again", store.name());
        lastFailure = "";
      }
      return receipt;
    } catch (RuntimeException e) {
      SerdeMetrics.STORE_FAILURES.increment();
      if (!e.getClass().getName().equals(lastFailure) && !closed) {
        LOG.warn(
            "Shared tables cannot be stored in the topic {}: {}. Until they can, records for {} do"
                + " without them, and are larger",
            store.name(),
            e.getMessage(),
            dataTopic);
      }
      lastFailure = e.getClass().getName();
      return null;
    }
  }
}

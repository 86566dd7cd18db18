package io.github.jellykafka.serde;

import io.github.jellykafka.codec.internal.tables.SharedTables;
import java.lang.ref.WeakReference;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stores a writer's tables off the sending thread, and says why when it cannot. From the first set
 * on it also checks the tables topic at intervals, whether or not the writer sends anything.
 */
final class TableKeeper {
  /**
   * Where tables are.
   *
   * @param offset their offset in the tables topic
   * @param recordBytes the largest record that the data topic takes
   */
  record Receipt(long offset, int recordBytes) {}

  private static final Logger LOG = LoggerFactory.getLogger(TableKeeper.class);

  private final TableStore store;
  private final TablesHealer healer;
  private final Executor executor;
  private final AtomicBoolean watching = new AtomicBoolean();
  private final long confirmMillis;
  private final int requestBytes;
  private final Clock clock;
  private volatile boolean closed;
  private volatile String lastFailure = "";

  TableKeeper(TableStore store, Duration confirmInterval, int requestBytes, Clock clock) {
    this.store = store;
    this.healer = new TablesHealer(store, clock);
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
  void store(SharedTables tables, String dataTopic, Consumer<@Nullable Receipt> then) {
    submit(
        () -> healer.store(tables, dataTopic),
        receipt -> {
          if (receipt != null && !watching.getAndSet(true)) {
            checkLater(dataTopic);
          }
          then.accept(receipt);
        });
  }

  void close() {
    closed = true;
  }

  /** Streams never closes a serializer, so the timer must not keep one alive. */
  private void checkLater(String dataTopic) {
    WeakReference<TableKeeper> weakly = new WeakReference<>(this);
    store.schedule(Duration.ofMillis(confirmMillis), () -> check(weakly.get(), dataTopic));
  }

  private static void check(@Nullable TableKeeper keeper, String dataTopic) {
    if (keeper != null && !keeper.closed) {
      keeper.submit(() -> keeper.healer.heal(dataTopic), unused -> keeper.checkLater(dataTopic));
    }
  }

  private <T> void submit(Supplier<T> call, Consumer<@Nullable T> then) {
    try {
      executor.execute(() -> then.accept(closed ? null : attempt(call)));
    } catch (RejectedExecutionException busy) {
      then.accept(null);
    }
  }

  private <T> @Nullable T attempt(Supplier<T> call) {
    try {
      T result = call.get();
      if (!lastFailure.isEmpty()) {
        LOG.info("The tables topic {} can be used again", store.name());
        lastFailure = "";
      }
      return result;
    } catch (RuntimeException e) {
      SerdeMetrics.STORE_FAILURES.increment();
      if (!e.getClass().getName().equals(lastFailure) && !closed) {
        LOG.warn(
            "Shared tables cannot be stored in the topic {}: {}. Until they can, new records do"
                + " without them, and are larger",
            store.name(),
            e.getMessage());
      }
      lastFailure = e.getClass().getName();
      return null;
    }
  }
}

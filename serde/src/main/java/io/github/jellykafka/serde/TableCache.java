package io.github.jellykafka.serde;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.github.jellykafka.codec.internal.records.TableSource;
import io.github.jellykafka.codec.internal.tables.SharedTables;
import io.github.jellykafka.codec.internal.tables.TableReference;
import java.time.Duration;
import java.util.function.Supplier;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;

/** A reader's tables by hash: filled from key frames, and from the store on a miss. Thread-safe. */
final class TableCache implements TableSource {
  /** About the heap that the cache may take. */
  private static final long HEAP_BYTES = 64 << 20;

  private static final long FIRST_PAUSE_MILLIS = 100;
  private static final long LONGEST_PAUSE_MILLIS = 3_000;

  /** A new client needs this long to connect, however little of the time-out is left. */
  private static final Duration SHORTEST_TRY = Duration.ofSeconds(5);

  private final @Nullable TableStore store;
  private final Duration timeout;
  private final Cache<Long, SharedTables> cache =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(HEAP_BYTES)
          .weigher((Long hash, SharedTables tables) -> tables.heapSize())
          .build();

  private volatile @Nullable SharedTables last;

  TableCache(@Nullable TableStore store, Duration timeout) {
    this.store = store;
    this.timeout = timeout;
  }

  @Override
  public SharedTables require(TableReference reference) {
    SharedTables tables = last;
    if (tables == null || tables.hash() != reference.hash()) {
      tables = cache.getIfPresent(reference.hash());
      if (tables == null) {
        tables = fetch(reference);
        cache.put(reference.hash(), tables);
      }
      last = tables;
    }
    return tables;
  }

  @Override
  public void offer(TableReference reference, Supplier<SharedTables> tables) {
    // Without a store this reader would work until its first restart. Better to fail today.
    requireStore();
    if (cache.getIfPresent(reference.hash()) == null) {
      cache.put(reference.hash(), tables.get());
    }
  }

  private TableStore requireStore() {
    if (store == null) {
      throw new TablesUnavailableException(
          "The record was written with shared tables. Set "
              + JellyConfig.TABLES_TOPIC
              + " on this reader to the writer's value. A deserializer that is passed as an"
              + " instance takes its settings in its constructor",
          null);
    }
    return store;
  }

  /** Tables that are not found are waited for too: a mirror may lag. */
  private SharedTables fetch(TableReference reference) {
    TableStore source = requireStore();
    SerdeMetrics.FETCHES.increment();
    long start = System.nanoTime();
    RuntimeException failure = null;
    for (long pause = FIRST_PAUSE_MILLIS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
      Duration left = timeout.minusNanos(System.nanoTime() - start);
      try {
        SharedTables tables =
            source.find(reference, left.compareTo(SHORTEST_TRY) > 0 ? left : SHORTEST_TRY);
        if (tables != null) {
          return tables;
        }
        failure = null;
      } catch (RuntimeException e) {
        failure = e;
      }
      long millisLeft = timeout.minusNanos(System.nanoTime() - start).toMillis();
      if (millisLeft <= 0
          || failure instanceof InterruptException
          || !sleep(Math.min(pause, millisLeft))) {
        SerdeMetrics.FETCH_FAILURES.increment();
        throw new TablesUnavailableException(
            ("The record needs the shared tables %s, which cannot be had from the topic %s: %s."
                    + " The record is sound; read it again when that is mended")
                .formatted(
                    reference.key(),
                    source.name(),
                    failure == null ? "they are not in it" : failure.getMessage()),
            failure);
      }
    }
  }

  /** False if the thread is interrupted, which it then stays. */
  static boolean sleep(long millis) {
    try {
      Thread.sleep(millis);
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}

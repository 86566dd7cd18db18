package io.github.jellykafka.serde;

import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lends out objects that are not thread-safe. A thread-local would outlive its plugin on a worker's
 * threads, and multiply with virtual ones.
 */
final class Pool<T> {
  private static final int SLOTS = 32;

  /** Slots are a cache line apart, so that threads do not slow each other. */
  private static final int STRIDE = 16;

  private final AtomicReferenceArray<@Nullable T> idle = new AtomicReferenceArray<>(SLOTS * STRIDE);
  private final Supplier<T> factory;

  Pool(Supplier<T> factory) {
    this.factory = factory;
  }

  T take() {
    T item = idle.getAndSet(slot(), null);
    return item != null ? item : factory.get();
  }

  void give(T item) {
    idle.setRelease(slot(), item);
  }

  @SuppressWarnings("deprecation") // Its successor needs Java 19.
  private static int slot() {
    return (int) (Thread.currentThread().getId() % SLOTS) * STRIDE;
  }
}

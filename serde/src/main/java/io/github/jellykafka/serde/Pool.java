package io.github.jellykafka.serde;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lends out objects that are not thread-safe. A thread-local would outlive its plugin on a worker's
 * threads, and multiply with virtual ones.
 */
final class Pool<T> {
  /** An object on loan. Closing gives it back. */
  static final class Loan<T> implements AutoCloseable {
    final T item;
    private final AtomicBoolean lent = new AtomicBoolean(true);

    private Loan(T item) {
      this.item = item;
    }

    @Override
    public void close() {
      lent.setRelease(false);
    }
  }

  private static final int SLOTS = 64;

  private final AtomicReferenceArray<@Nullable Loan<T>> loans = new AtomicReferenceArray<>(SLOTS);
  private final Supplier<T> factory;

  Pool(Supplier<T> factory) {
    this.factory = factory;
  }

  /** The first idle object from the thread's own slot on, so that a thread tends to keep one. */
  @SuppressWarnings("deprecation") // The successor of getId needs Java 19.
  Loan<T> take() {
    int home = (int) Thread.currentThread().getId();
    for (int i = 0; i < SLOTS; i++) {
      int slot = (home + i) & (SLOTS - 1);
      Loan<T> loan = loans.get(slot);
      if (loan == null) {
        loan = new Loan<>(factory.get());
        loans.set(slot, loan);
        return loan;
      }
      if (loan.lent.compareAndSet(false, true)) {
        return loan;
      }
    }
    return new Loan<>(factory.get());
  }
}

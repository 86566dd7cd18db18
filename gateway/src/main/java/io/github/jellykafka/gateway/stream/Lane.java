package io.github.jellykafka.gateway.stream;

import io.vertx.core.Context;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongConsumer;

/** A stream's subscriptions on one event loop. All but {@link #wake} runs on that loop. */
final class Lane {
  private final Context loop;
  private final LongConsumer swept;
  private final Set<Subscription> members = new LinkedHashSet<>();
  private final AtomicBoolean planned = new AtomicBoolean();

  /**
   * A lane with no members.
   *
   * @param swept is told the nanoseconds that each sweep took
   */
  Lane(Context loop, LongConsumer swept) {
    this.loop = loop;
    this.swept = swept;
  }

  void add(Subscription subscription) {
    members.add(subscription);
  }

  void remove(Subscription subscription) {
    members.remove(subscription);
  }

  void run(Runnable task) {
    loop.runOnContext(unused -> task.run());
  }

  /** Has every member look for news. False if that was about to happen anyway. */
  boolean wake() {
    boolean first = planned.compareAndSet(false, true);
    if (first) {
      run(this::sweep);
    }
    return first;
  }

  private void sweep() {
    planned.set(false);
    long start = System.nanoTime();
    try {
      for (Subscription member : members.toArray(new Subscription[0])) {
        member.pump();
      }
    } finally {
      swept.accept(System.nanoTime() - start);
    }
  }
}

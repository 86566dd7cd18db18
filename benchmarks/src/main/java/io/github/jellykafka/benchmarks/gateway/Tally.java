package io.github.jellykafka.benchmarks.gateway;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What all the clients of one run have received, and how late. They share one event loop. */
final class Tally {
  /** In an item's mark, this follows the id. */
  private static final String AFTER_ID = "\",\"timestamp\"";

  private static final int CARRIED = 32;
  private static final int STEPS_PER_MILLI = 10;
  private static final int LONGEST_MILLIS = 120_000;

  private final int before;
  private final int untimed;
  private final AtomicLongArray sentAt;
  private final int[] delays = new int[LONGEST_MILLIS * STEPS_PER_MILLI];
  private final AtomicLong deliveries = new AtomicLong();
  private volatile @Nullable Throwable failure;

  /**
   * @param before the items that the stream had before this run
   * @param untimed how many of this run's items only warm the server up
   */
  Tally(int before, int untimed, int timed) {
    this.before = before;
    this.untimed = untimed;
    this.sentAt = new AtomicLongArray(untimed + timed);
  }

  void sending(int index) {
    sentAt.set(index, System.nanoTime());
  }

  void fail(Throwable cause) {
    failure = cause;
  }

  /** The items received so far, over all clients. */
  long deliveries() {
    if (failure != null) {
      throw new IllegalStateException("A client failed", failure);
    }
    return deliveries.get();
  }

  double delayMillis(double share) {
    long rank = (long) Math.ceil(share * Arrays.stream(delays).asLongStream().sum());
    int step = 0;
    for (long seen = delays[0]; seen < rank; seen += delays[step]) {
      step++;
    }
    return (step + 0.5) / STEPS_PER_MILLI;
  }

  /**
   * Takes one client's text, cut anywhere, and checks that it has every item in order.
   *
   * @param repeats whether it may be sent an item again, as a poller is
   */
  Consumer<String> client(boolean repeats) {
    return new Consumer<>() {
      private String rest = "";
      private int next;

      @Override
      public void accept(String more) {
        String text = rest.isEmpty() ? more : rest + more;
        int done = 0;
        for (int at = text.indexOf(AFTER_ID); at >= 0; at = text.indexOf(AFTER_ID, done)) {
          int index = Integer.parseInt(text, text.lastIndexOf('-', at) + 1, at, 10) - before - 1;
          if (index == next) {
            arrived(next++);
          } else if (index > next || !repeats) {
            fail(new IllegalStateException("Item " + index + " came in place of " + next));
          }
          done = at + AFTER_ID.length();
        }
        rest = text.endsWith("\n") ? "" : text.substring(Math.max(done, text.length() - CARRIED));
      }
    };
  }

  private void arrived(int index) {
    if (index >= untimed) {
      long step = (System.nanoTime() - sentAt.get(index)) * STEPS_PER_MILLI / 1_000_000;
      delays[(int) Math.min(step, delays.length - 1)]++;
    }
    deliveries.incrementAndGet();
  }
}

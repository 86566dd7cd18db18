package io.github.jellykafka.serde;

import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A share consumer gives back a record whose deserializer throws, and after a few such rounds the
 * broker drops it. So for that caller, stopping without skipping means waiting.
 */
final class ShareGroups {
  private static final Logger LOG = LoggerFactory.getLogger(ShareGroups.class);

  /** Nothing else tells a deserializer what kind of consumer has it. */
  private static final String CONSUMER = "org.apache.kafka.clients.consumer.KafkaShareConsumer";

  private static final long LONGEST_PAUSE_MILLIS = 30_000;

  private ShareGroups() {}

  /**
   * Rethrows the failure; but for a share consumer, reads again until it works or is interrupted.
   */
  static <T> T outwait(TablesUnavailableException first, Supplier<T> read) {
    if (!StackWalker.getInstance()
        .walk(frames -> frames.anyMatch(frame -> frame.getClassName().equals(CONSUMER)))) {
      throw first;
    }
    TablesUnavailableException failure = first;
    for (long pause = 10; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
      LOG.error(
          "This share consumer waits, so that no record is lost. Keep it running: the broker counts"
              + " this delivery towards its limit. {}",
          failure.getMessage());
      if (!TableCache.sleep(pause)) {
        throw failure;
      }
      try {
        return read.get();
      } catch (TablesUnavailableException e) {
        failure = e;
      }
    }
  }
}

package io.github.jellykafka.serde;

import static java.util.Comparator.comparingLong;

import io.github.jellykafka.codec.JellyOptions;
import java.time.Clock;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * All that one serializer remembers. Any of it may be forgotten at any time: that costs bytes and
 * never correctness.
 */
final class WriterState {
  /** Topics with state. The records of any others are standalone. */
  static final int TOPICS = 128;

  /** A topic without state is compared with the others once it has sent this many statements. */
  private static final int CONTENDING_STATEMENTS = 4096;

  private static final int MOST_CONTENDERS = 1 << 14;

  private final JellyOptions options;
  private final TableKeeper keeper;
  private final Samples samples;
  private final Map<String, TopicState> topics = new ConcurrentHashMap<>();

  /** The statements of topics without state, since the topics were last compared. */
  private final Map<String, Long> contenders = new HashMap<>();

  WriterState(JellyConfig config, TableStore store, Clock clock) {
    this.options = config.options();
    this.keeper = new TableKeeper(store, config.confirmInterval(), config.requestBytes(), clock);
    this.samples = new Samples(clock);
  }

  JellyOptions options() {
    return options;
  }

  TableKeeper keeper() {
    return keeper;
  }

  /** The state for a record of this many statements, or null if its topic must do without. */
  @Nullable TopicState topic(String name, int statements) {
    TopicState topic = topics.get(name);
    return topic != null ? topic : admit(name, statements);
  }

  /**
   * A topic takes another's place only if it is much busier. Topics that took turns would each be
   * forgotten before they had learned anything.
   */
  private synchronized @Nullable TopicState admit(String name, int statements) {
    long sent = 0;
    if (topics.size() == TOPICS && !topics.containsKey(name)) {
      if (contenders.isEmpty() || contenders.size() == MOST_CONTENDERS) {
        startCounting();
      }
      sent = contenders.merge(name, (long) statements, Long::sum);
      if (sent < CONTENDING_STATEMENTS) {
        return null;
      }
      TopicState quietest = Collections.min(topics.values(), comparingLong(it -> it.traffic.get()));
      if (2 * quietest.traffic.get() >= sent) {
        contenders.clear();
        return null;
      }
      topics.remove(quietest.name());
      contenders.remove(name);
    }
    TopicState topic =
        topics.computeIfAbsent(name, unused -> new TopicState(name, options, keeper, samples));
    topic.traffic.addAndGet(sent);
    return topic;
  }

  private void startCounting() {
    contenders.clear();
    topics.values().forEach(topic -> topic.traffic.set(0));
  }
}

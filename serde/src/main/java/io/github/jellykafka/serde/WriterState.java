package io.github.jellykafka.serde;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.github.jellykafka.codec.JellyOptions;
import java.time.Clock;
import org.jspecify.annotations.Nullable;

/**
 * All that one serializer remembers. Any of it may be forgotten at any time: that costs bytes and
 * never correctness.
 */
final class WriterState {
  /** Topics with state. Less used ones are forgotten, and start again standalone. */
  static final int TOPICS = 128;

  private final JellyOptions options;
  private final TableKeeper keeper;
  private final Samples samples;
  private final Cache<String, TopicState> topics =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(TOPICS).build();

  private volatile @Nullable TopicState last;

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

  TopicState topic(String name) {
    TopicState topic = last;
    if (topic == null || !topic.name().equals(name)) {
      topic = topics.get(name, unused -> new TopicState(name, options, keeper, samples));
      last = topic;
    }
    return topic;
  }
}

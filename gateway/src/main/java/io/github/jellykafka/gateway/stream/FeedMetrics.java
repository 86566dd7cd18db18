package io.github.jellykafka.gateway.stream;

import io.github.jellykafka.gateway.model.Item;
import io.github.jellykafka.serde.JmxMetrics;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;

/** The counters of one stream, shown over JMX and at {@code /streams}. */
public final class FeedMetrics implements AutoCloseable {
  private final JmxMetrics bean;
  private final Map<String, LongAdder> counters = new LinkedHashMap<>();
  private final LongAdder items;
  private final LongAdder statements;
  private final LongAdder errors;
  final LongAdder subscribers;
  final LongAdder windows;
  final LongAdder replays;
  final LongAdder stalls;

  public FeedMetrics(String name) {
    bean = JmxMetrics.register("gateway-stream", name);
    subscribers = counter("subscribers");
    items = counter("items");
    statements = counter("statements");
    errors = counter("unreadable-items");
    windows = counter("windows");
    replays = counter("log-reads");
    stalls = counter("slow-disconnects");
  }

  public void forEach(BiConsumer<String, Long> reader) {
    counters.forEach((name, counter) -> reader.accept(name, counter.sum()));
  }

  @Override
  public void close() {
    bean.close();
  }

  void count(Item item) {
    items.increment();
    statements.add(item.batch().size());
    errors.add(item.error() == null ? 0 : 1);
  }

  private LongAdder counter(String name) {
    return counters.computeIfAbsent(name, bean::counter);
  }
}

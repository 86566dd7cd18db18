package io.github.jellykafka.cli.run;

import io.github.jellykafka.cli.embedded.ConnectClient;
import io.github.jellykafka.cli.embedded.Worker;
import io.github.jellykafka.cli.io.Explanation;
import io.github.jellykafka.cli.topic.Topic;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.common.TopicPartition;

/** A source and a sink on a worker, watched until the sink has committed all that was sent. */
final class Load {
  private static final String SOURCE = "source";
  private static final String SINK = "sink";
  private static final Duration POLL = Duration.ofMillis(100);

  private final Worker worker;
  private final ConnectClient connect;
  private final Topic topic;
  private final String group;
  private final Map<TopicPartition, Long> start;

  /** Puts the group at the topic's end: what the topic holds already is no part of this load. */
  Load(Worker worker, Topic topic, String group) {
    this.worker = worker;
    this.connect = worker.client();
    this.topic = topic;
    this.group = group;
    this.start = topic.endOffsets();
    topic.commit(group, start);
  }

  /** The offsets of the load's first records. */
  Map<TopicPartition, Long> start() {
    return start;
  }

  /**
   * Runs both connectors to the end.
   *
   * @param parts the number of files or replies that the source will send
   * @return the number of statements that the source has read
   */
  long run(Source source, int parts, ConnectorSettings sink, Progress progress) {
    // The sink goes first, so that nothing is sent if its settings are refused.
    sink.with("topics", topic.name()).with("consumer.override.group.id", group);
    create(SINK, sink);
    create(SOURCE, source.settings());
    while (true) {
      checkHealth();
      // In this order: once the source has finished, the end offsets cover all its records.
      Source.Sent sent = source.sent(connect.offsets(SOURCE));
      Map<TopicPartition, Long> ends = topic.endOffsets();
      Map<TopicPartition, Long> written = topic.committed(group);
      progress.show(sent.statements(), sum(written) - sum(start), sum(ends) - sum(start));
      if (sent.finishedParts() >= parts && reaches(written, ends)) {
        return sent.statements();
      }
      LockSupport.parkNanos(POLL.toNanos());
    }
  }

  private void create(String role, ConnectorSettings settings) {
    Map<String, List<String>> errors = connect.validate(settings.toMap());
    if (!errors.isEmpty()) {
      StringBuilder message = new StringBuilder("The " + role + " refuses its settings:");
      errors.forEach((key, why) -> message.append("\n  " + key + ": " + String.join(" ", why)));
      throw new IllegalArgumentException(message.toString());
    }
    connect.put(role, settings.toMap());
  }

  private void checkHealth() {
    worker.process().checkAlive();
    for (String role : List.of(SOURCE, SINK)) {
      connect
          .failure(role)
          .ifPresent(
              trace -> {
                throw new IllegalStateException(
                    "The " + role + " failed: " + Explanation.ofTrace(trace));
              });
    }
  }

  private static boolean reaches(
      Map<TopicPartition, Long> offsets, Map<TopicPartition, Long> ends) {
    return ends.entrySet().stream()
        .allMatch(end -> offsets.getOrDefault(end.getKey(), 0L) >= end.getValue());
  }

  private static long sum(Map<TopicPartition, Long> offsets) {
    return offsets.values().stream().mapToLong(Long::longValue).sum();
  }
}

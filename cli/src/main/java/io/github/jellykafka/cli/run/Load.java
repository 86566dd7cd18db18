package io.github.jellykafka.cli.run;

import io.github.jellykafka.cli.topic.Topic;
import io.github.jellykafka.connect.WorkerRules;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;

/** A source and a sink on a worker, watched until the sink has committed all that was sent. */
final class Load {
  private static final String SOURCE = "source";
  private static final Duration POLL = Duration.ofMillis(150);

  private final Connectors connectors;
  private final Topic topic;
  private final String group;
  private final Map<TopicPartition, Long> start;
  private long statementsSent;

  /** Puts the group at the topic's end: what the topic holds already is no part of this load. */
  Load(Connectors connectors, Topic topic, String group) {
    this.connectors = connectors;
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
    sink.with("topics", topic.name())
        .with("consumer.override.group.id", group)
        .with(WorkerRules.ISOLATION, "read_committed");
    connectors.create("sink", sink.toMap());
    connectors.create(SOURCE, source.settings().toMap());
    connectors.watchUntil(POLL, () -> hasArrived(source, parts, progress));
    return statementsSent;
  }

  private boolean hasArrived(Source source, int parts, Progress progress) {
    // In this order: once the source has finished, the end offsets cover all its records.
    Source.Sent sent = source.sent(connectors.client().offsets(SOURCE));
    Map<TopicPartition, Long> ends = topic.endOffsets();
    Map<TopicPartition, Long> written = topic.committed(group);
    statementsSent = sent.statements();
    progress.show(statementsSent, sum(written) - sum(start), sum(ends) - sum(start));
    return sent.finishedParts() >= parts
        && ends.entrySet().stream()
            .allMatch(end -> written.getOrDefault(end.getKey(), 0L) >= end.getValue());
  }

  private static long sum(Map<TopicPartition, Long> offsets) {
    return offsets.values().stream().mapToLong(Long::longValue).sum();
  }
}

package io.github.jellykafka.connect.sparql.sink;

import io.github.jellykafka.connect.PluginVersion;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.sink.SinkTask;
import org.jspecify.annotations.Nullable;

/** Connect's entry point to a {@link Pipeline}: passes on records, back pressure and offsets. */
public final class SparqlSinkTask extends SinkTask {
  /** How soon the worker calls again while the store owes an answer. */
  private static final long CHECK_MS = 50;

  private @Nullable Pipeline pipeline;
  private boolean paused;
  private long settled;

  @Override
  public String version() {
    return PluginVersion.get();
  }

  @Override
  public void start(Map<String, String> settings) {
    pipeline = new Pipeline(settings, context.errantRecordReporter());
  }

  @Override
  public void put(Collection<SinkRecord> records) {
    boolean room = pipeline().accept(records);
    // Paused, the consumer keeps polling, so it stays in its group however long the store is down.
    if (!room) {
      context.pause(context.assignment().toArray(TopicPartition[]::new));
    } else if (paused) {
      context.resume(context.assignment().toArray(TopicPartition[]::new));
    }
    paused = !room;
    Backlog backlog = pipeline().backlog();
    // In this order: a change that settles in between is then seen now or by the next call.
    if (paused || backlog.size() > 0) {
      context.timeout(CHECK_MS);
    }
    long now = backlog.settled();
    if (now != settled) {
      settled = now;
      context.requestCommit();
    }
  }

  @Override
  public Map<TopicPartition, OffsetAndMetadata> preCommit(
      Map<TopicPartition, OffsetAndMetadata> current) {
    Map<TopicPartition, OffsetAndMetadata> safe = new HashMap<>(current);
    pipeline()
        .firstUnsettled()
        .forEach((partition, first) -> safe.replace(partition, new OffsetAndMetadata(first)));
    return safe;
  }

  /**
   * A new partition waits like the others. Its state is set either way, since the worker pauses a
   * partition again that was paused when it was revoked, however long ago.
   */
  @Override
  public void open(Collection<TopicPartition> partitions) {
    TopicPartition[] opened = partitions.toArray(TopicPartition[]::new);
    if (paused) {
      context.pause(opened);
    } else {
      context.resume(opened);
    }
  }

  @Override
  public void close(Collection<TopicPartition> partitions) {
    pipeline().forget(partitions);
  }

  @Override
  public void stop() {
    if (pipeline != null) {
      pipeline.close();
    }
  }

  private Pipeline pipeline() {
    return Objects.requireNonNull(pipeline, "The task has not been started");
  }
}

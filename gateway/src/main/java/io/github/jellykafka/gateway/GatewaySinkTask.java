package io.github.jellykafka.gateway;

import io.github.jellykafka.connect.PluginVersion;
import java.util.Collection;
import java.util.Map;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.sink.SinkTask;

/**
 * Runs a server. The worker's consumer would give it only some partitions and no way back, so that
 * one stays paused and the server reads for itself.
 */
public final class GatewaySinkTask extends SinkTask {
  private static final long CHECK_MILLIS = 1000;

  private final StreamServer server = new StreamServer();

  @Override
  public String version() {
    return PluginVersion.get();
  }

  @Override
  public void start(Map<String, String> given) {
    SinkSettings settings = new SinkSettings(given);
    settings.check();
    try {
      server.start(settings);
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    }
  }

  @Override
  public void open(Collection<TopicPartition> partitions) {
    context.pause(partitions.toArray(new TopicPartition[0]));
  }

  @Override
  public void put(Collection<SinkRecord> none) {
    server.check();
    context.timeout(CHECK_MILLIS);
  }

  /** Clients keep their own positions. */
  @Override
  public Map<TopicPartition, OffsetAndMetadata> preCommit(
      Map<TopicPartition, OffsetAndMetadata> offsets) {
    return Map.of();
  }

  @Override
  public void stop() {
    server.close();
  }
}

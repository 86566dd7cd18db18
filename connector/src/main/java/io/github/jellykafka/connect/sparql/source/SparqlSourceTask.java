package io.github.jellykafka.connect.sparql.source;

import io.github.jellykafka.connect.Answers;
import io.github.jellykafka.connect.PluginVersion;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTask;
import org.jspecify.annotations.Nullable;

/** Connect's entry point to a {@link Poller}. */
public final class SparqlSourceTask extends SourceTask {
  private @Nullable Poller poller;
  private volatile @Nullable Answers answers;

  @Override
  public String version() {
    return PluginVersion.get();
  }

  @Override
  public void start(Map<String, String> settings) {
    SparqlSourceConfig config = new SparqlSourceConfig(settings);
    config.check();
    answers = new Answers(settings, SparqlSourceConfig.RECORD_BYTES);
    Position stored = Position.of(context.offsetStorageReader().offset(config.partition()));
    poller = new Poller(config, String.valueOf(settings.get("name")), stored);
  }

  @Override
  public @Nullable List<SourceRecord> poll() throws InterruptedException {
    Objects.requireNonNull(answers).requireNoLoss();
    return poller == null ? null : poller.poll();
  }

  @Override
  public void commitRecord(SourceRecord record, @Nullable RecordMetadata metadata) {
    Objects.requireNonNull(answers).take(record, metadata);
  }

  @Override
  public void stop() {
    if (poller != null) {
      poller.close();
    }
  }
}

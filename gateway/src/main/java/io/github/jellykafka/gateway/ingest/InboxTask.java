package io.github.jellykafka.gateway.ingest;

import static java.util.Objects.requireNonNull;

import io.github.jellykafka.connect.PluginVersion;
import java.util.List;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTask;
import org.jspecify.annotations.Nullable;

/** A source task whose records come from clients, by way of an {@link Inbox}. */
public abstract class InboxTask extends SourceTask {
  private volatile @Nullable Inbox inbox;

  /** Call it once, from {@code start}. */
  protected final Inbox openInbox(IngestSettings settings) {
    Inbox opened = new Inbox(settings);
    inbox = opened;
    return opened;
  }

  @Override
  public String version() {
    return PluginVersion.get();
  }

  @Override
  public List<SourceRecord> poll() throws InterruptedException {
    return requireNonNull(inbox).poll();
  }

  /** The worker calls it once Kafka has the record, and its transaction, if any, is committed. */
  @Override
  public void commitRecord(SourceRecord record, @Nullable RecordMetadata metadata) {
    requireNonNull(inbox).settle(record, metadata != null);
  }

  @Override
  public void stop() {
    Inbox open = inbox;
    if (open != null) {
      open.close();
    }
  }
}

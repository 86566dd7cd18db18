package io.github.jellykafka.gateway.ingest;

import static java.util.Objects.requireNonNull;

import io.github.jellykafka.connect.source.FollowedRecord;
import io.github.jellykafka.connect.source.FollowingTask;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A source task whose records come from clients, by way of an {@link Inbox}. */
public abstract class InboxTask extends FollowingTask {
  private volatile @Nullable Inbox inbox;

  /** Call it once, from {@code open}. */
  protected final Inbox openInbox(IngestSettings settings) {
    Inbox opened = new Inbox(settings);
    inbox = opened;
    return opened;
  }

  @Override
  protected List<FollowedRecord> next() throws InterruptedException {
    return requireNonNull(inbox).poll();
  }

  @Override
  public void stop() {
    Inbox open = inbox;
    if (open != null) {
      open.close();
    }
  }
}

package io.github.jellykafka.connect.sparql.source;

import io.github.jellykafka.connect.source.FollowedRecord;
import io.github.jellykafka.connect.source.FollowingTask;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Connect's entry point to a {@link Poller}. */
public final class SparqlSourceTask extends FollowingTask {
  private @Nullable Poller poller;

  @Override
  protected void open(Map<String, String> settings) {
    SparqlSourceConfig config = new SparqlSourceConfig(settings);
    config.check();
    Position stored = Position.of(context.offsetStorageReader().offset(config.partition()));
    poller = new Poller(config, String.valueOf(settings.get("name")), stored);
  }

  @Override
  protected List<FollowedRecord> next() throws InterruptedException {
    return Objects.requireNonNull(poller).poll();
  }

  @Override
  public void stop() {
    if (poller != null) {
      poller.close();
    }
  }
}

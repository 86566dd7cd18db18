package io.github.jellykafka.gateway;

import static java.util.Objects.requireNonNull;

import io.github.jellykafka.connect.source.FollowedRecord;
import io.github.jellykafka.gateway.ingest.InboxTask;
import io.github.jellykafka.gateway.mqtt.MqttSettings;
import io.github.jellykafka.gateway.mqtt.Subscriber;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs the MQTT subscription. */
public final class MqttSourceTask extends InboxTask {
  private @Nullable Subscriber subscriber;

  @Override
  protected void open(Map<String, String> given) {
    MqttSettings settings = new MqttSettings(given);
    settings.check();
    subscriber =
        new Subscriber(settings, openInbox(settings.ingest()), context.offsetStorageReader());
  }

  @Override
  protected List<FollowedRecord> next() throws InterruptedException {
    requireNonNull(subscriber).check();
    return super.next();
  }

  @Override
  public void stop() {
    super.stop();
    if (subscriber != null) {
      subscriber.close();
    }
  }
}

package io.github.jellykafka.gateway.mqtt;

import com.google.gson.JsonObject;
import io.github.jellykafka.gateway.ingest.Destination;
import io.github.jellykafka.gateway.ingest.Documents;
import io.github.jellykafka.gateway.ingest.Inbox;
import io.github.jellykafka.gateway.ingest.Receipt;
import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.model.Refusal.Reason;
import io.github.jellykafka.rdf.Compression;
import io.github.jellykafka.rdf.RdfSyntax;
import io.netty.handler.codec.mqtt.MqttProperties;
import io.netty.handler.codec.mqtt.MqttQoS;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.mqtt.MqttClient;
import io.vertx.mqtt.messages.MqttPublishMessage;
import java.time.Duration;
import java.util.Base64;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The messages of one connection. Each is acknowledged once Kafka has it or the error topic has
 * been told, and in the order of arrival, as MQTT demands. What is not, the broker sends again.
 */
final class Deliveries {
  private static final Logger LOG = LoggerFactory.getLogger(Deliveries.class);

  /** There is nobody to tell to come back later, so a message waits for room. */
  private static final Duration PATIENCE = Duration.ofDays(365);

  private static final int MESSAGE_WEIGHT = 512;
  private static final int QUOTED_BYTES = 64 << 10;

  private final Context loop;
  private final MqttClient client;
  private final MqttSettings settings;
  private final Inbox inbox;
  private final Documents documents;

  /** Completes when all messages so far have been acknowledged. */
  private Future<?> acknowledged = Future.succeededFuture();

  private long unparsedBytes;
  private boolean paused;
  private volatile boolean abandoned;

  Deliveries(Context loop, MqttClient client, MqttSettings settings, Inbox inbox) {
    this.loop = loop;
    this.client = client;
    this.settings = settings;
    this.inbox = inbox;
    this.documents = new Documents(settings.ingest());
  }

  void receive(MqttPublishMessage message) {
    // A wide filter brings our own reports back.
    Future<?> handled =
        message.topicName().equals(settings.errorTopic())
            ? Future.succeededFuture()
            : store(message);
    acknowledged =
        acknowledged.transform(
            earlier ->
                handled.transform(
                    outcome -> {
                      settle(message, outcome.cause());
                      // A new turn of the loop for each, or a long chain would overflow the stack.
                      Promise<Void> next = Promise.promise();
                      loop.runOnContext(next::complete);
                      return next.future();
                    }));
  }

  /** The connection is gone. */
  void abandon() {
    abandoned = true;
  }

  private Future<Void> store(MqttPublishMessage message) {
    long bytes = (long) MESSAGE_WEIGHT + message.payload().length();
    account(bytes);
    return loop.executeBlocking(() -> accept(message), true)
        .andThen(parsed -> account(-bytes))
        .compose(receipt -> Future.fromCompletionStage(receipt.stored(), loop));
  }

  private Receipt accept(MqttPublishMessage message) throws InterruptedException {
    if (abandoned && message.qosLevel() != MqttQoS.AT_MOST_ONCE) {
      throw new Refusal(Reason.UNAVAILABLE, "The broker sends it again");
    }
    MqttProperties.MqttProperty<?> type =
        message.properties().getProperty(MqttProperties.CONTENT_TYPE);
    RdfSyntax syntax =
        documents.syntax(null, type == null ? null : type.value().toString(), RdfSyntax.JELLY);
    return inbox.accept(
        new Destination(settings.topic(), message.topicName(), "mqtt:" + message.topicName()),
        documents.statements(message.payload().getBytes(), Compression.NONE, syntax),
        PATIENCE);
  }

  private void settle(MqttPublishMessage message, @Nullable Throwable failure) {
    if (abandoned) {
      return;
    }
    if (failure != null) {
      Refusal refusal = failure instanceof InterruptedException ? null : Refusal.of(failure);
      if (refusal == null || refusal.reason() == Reason.UNAVAILABLE) {
        // The task is stopping.
        abandon();
        return;
      }
      report(message, refusal);
    }
    if (message.qosLevel() != MqttQoS.AT_MOST_ONCE) {
      message.ack();
    }
  }

  /** The report precedes the acknowledgement on the connection, so the broker has it first. */
  private void report(MqttPublishMessage message, Refusal refusal) {
    JsonObject report = new JsonObject();
    report.addProperty("topic", message.topicName());
    report.addProperty("error", refusal.getMessage());
    LOG.warn("An MQTT message is refused: {}", report);
    report.addProperty("bytes", message.payload().length());
    if (message.payload().length() <= QUOTED_BYTES) {
      report.addProperty(
          "payload", Base64.getEncoder().encodeToString(message.payload().getBytes()));
    }
    client
        .publish(
            settings.errorTopic(),
            Buffer.buffer(report.toString()),
            MqttQoS.AT_LEAST_ONCE,
            false,
            false)
        .onFailure(
            cause ->
                LOG.warn(
                    "The report did not reach {}: {}", settings.errorTopic(), cause.toString()));
  }

  /** A broker limits only the QoS 1 messages that are under way, and not by their size. */
  private void account(long bytes) {
    unparsedBytes += bytes;
    boolean full = unparsedBytes > settings.ingest().bufferBytes();
    if (full != paused && client.isConnected()) {
      paused = full;
      if (full) {
        client.pause();
      } else {
        client.resume();
      }
    }
  }
}

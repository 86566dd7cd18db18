package io.github.jellykafka.gateway.mqtt;

import io.github.jellykafka.gateway.ingest.Bookmark;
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
import io.vertx.mqtt.MqttClient;
import io.vertx.mqtt.messages.MqttPublishMessage;
import io.vertx.mqtt.messages.codes.MqttPubAckReasonCode;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The messages of one connection. Each is acknowledged once Kafka has it or the broker has its
 * report, and in the order of arrival, as MQTT demands. What is not, the broker sends again.
 */
final class Deliveries {
  private static final Logger LOG = LoggerFactory.getLogger(Deliveries.class);

  /** There is nobody to tell to come back later, so a message waits for room. */
  private static final Duration PATIENCE = Duration.ofDays(365);

  private static final long RETRY_MILLIS = 1000;
  private static final int MESSAGE_WEIGHT = 512;

  private final Context loop;
  private final MqttClient client;
  private final MqttSettings settings;
  private final Inbox inbox;
  private final Reports reports;
  private final Documents documents;
  private final Session session;

  /** Ends the task with a message. */
  private final Consumer<String> fail;

  /** Completes when all messages so far have been acknowledged. */
  private Future<?> acknowledged = Future.succeededFuture();

  private long unparsedBytes;
  private boolean paused;
  private volatile boolean abandoned;

  Deliveries(
      Context loop,
      MqttClient client,
      MqttSettings settings,
      Inbox inbox,
      Documents documents,
      Session session,
      Reports reports,
      Consumer<String> fail) {
    this.loop = loop;
    this.client = client;
    this.settings = settings;
    this.inbox = inbox;
    this.reports = reports;
    this.documents = documents;
    this.session = session;
    this.fail = fail;
  }

  void receive(MqttPublishMessage message, boolean isRepeat) {
    // A wide filter brings our own reports back.
    Future<?> handled =
        isRepeat || message.topicName().equals(settings.errorTopic())
            ? Future.succeededFuture()
            : store(message);
    if (message.qosLevel() == MqttQoS.AT_MOST_ONCE) {
      return;
    }
    // Only the id waits for the earlier messages, so that the payload can be collected.
    int id = message.messageId();
    acknowledged =
        acknowledged
            .compose(earlier -> handled)
            .compose(
                done -> {
                  if (!abandoned) {
                    client.publishAcknowledge(
                        id, MqttPubAckReasonCode.SUCCESS, MqttProperties.NO_PROPERTIES);
                  }
                  return nextTurn();
                });
  }

  boolean isIdle() {
    return acknowledged.isComplete();
  }

  /** The connection is gone. */
  void abandon() {
    abandoned = true;
    reports.abandon();
  }

  private Future<Void> store(MqttPublishMessage message) {
    if (!session.wants(message.topicName())) {
      // Nobody wants its payload passed on, to Kafka or in a report.
      return report(
          message, "It comes from a subscription that is no longer in mqtt.topics", false);
    }
    long bytes = (long) MESSAGE_WEIGHT + message.payload().length();
    Bookmark bookmark = session.bookmark();
    account(bytes);
    // A result that is there before its next step is known would overtake those of earlier
    // messages.
    CountDownLatch stepsKnown = new CountDownLatch(1);
    Callable<Receipt> parsing =
        () -> {
          stepsKnown.await();
          return acceptInTime(message, bookmark);
        };
    Future<Void> handled =
        loop.executeBlocking(parsing, true)
            .andThen(parsed -> account(-bytes))
            .compose(
                receipt -> awaitKafka(receipt, message.topicName()),
                failure -> refuse(message, failure));
    stepsKnown.countDown();
    return handled;
  }

  /** Later messages wait meanwhile, which keeps their order. */
  private Receipt acceptInTime(MqttPublishMessage message, Bookmark bookmark)
      throws InterruptedException {
    while (true) {
      try {
        return accept(message, bookmark);
      } catch (Refusal refusal) {
        if (refusal.reason() != Reason.UNAVAILABLE || abandoned) {
          throw refusal;
        }
        Thread.sleep(RETRY_MILLIS);
      }
    }
  }

  private Receipt accept(MqttPublishMessage message, Bookmark bookmark)
      throws InterruptedException {
    if (abandoned && message.qosLevel() != MqttQoS.AT_MOST_ONCE) {
      throw new Refusal(Reason.UNAVAILABLE, "The broker sends it again");
    }
    MqttProperties.MqttProperty<?> type =
        message.properties().getProperty(MqttProperties.CONTENT_TYPE);
    RdfSyntax syntax =
        documents.syntax(null, type == null ? null : type.value().toString(), RdfSyntax.JELLY);
    String topic = message.topicName();
    return inbox.accept(
        new Destination(settings.topic(), topic, "mqtt:" + topic, false, bookmark),
        (sink, memory) -> {
          // Before a copy of the payload is made.
          documents.checkSize(message.payload().length());
          documents
              .statements(message.payload().getBytes(), Compression.NONE, syntax)
              .into(sink, memory);
        },
        PATIENCE);
  }

  /** The message was good, so if Kafka does not have it, it stays with the broker. */
  private Future<Void> awaitKafka(Receipt receipt, String topic) {
    return Future.fromCompletionStage(receipt.stored(), loop)
        .recover(
            failure -> {
              if (Refusal.of(failure).reason() == Reason.LOST) {
                fail.accept(
                    ("Kafka or the converter refused a message on %s, and errors.tolerance=all would drop it."
                            + " It stays with %s: mend the cause in the worker's log, and restart the task")
                        .formatted(topic, settings.url()));
              }
              return never();
            });
  }

  private Future<Void> refuse(MqttPublishMessage message, Throwable failure) {
    Refusal refusal = failure instanceof InterruptedException ? null : Refusal.of(failure);
    // Either the task is stopping, or the connection is gone.
    return refusal == null || refusal.reason() == Reason.UNAVAILABLE
        ? never()
        : report(message, refusal.getMessage(), true);
  }

  private Future<Void> report(MqttPublishMessage message, String error, boolean quoted) {
    Report report = Report.of(message.topicName(), error, message.payload(), quoted);
    LOG.warn("An MQTT message is refused: {}", report.summary());
    // Nothing holds back messages of QoS 0, so their reports must not pile up.
    return message.qosLevel() == MqttQoS.AT_MOST_ONCE && reports.isBehind()
        ? Future.succeededFuture()
        : reports.publish(report);
  }

  /** Keeps a message, and all after it, from being acknowledged. */
  private static Future<Void> never() {
    return Promise.<Void>promise().future();
  }

  /** A new turn of the loop for each message, or a long chain would overflow the stack. */
  private Future<Void> nextTurn() {
    Promise<Void> next = Promise.promise();
    loop.runOnContext(next::complete);
    return next.future();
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

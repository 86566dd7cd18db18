package io.github.jellykafka.gateway.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.mqtt.MqttQoS;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.mqtt.MqttClient;
import io.vertx.mqtt.messages.MqttConnAckMessage;
import io.vertx.mqtt.messages.MqttPubAckMessage;
import io.vertx.mqtt.messages.codes.MqttPubAckReasonCode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Publishes the reports of one connection, no faster and no larger than the broker takes them. */
final class Reports {
  private static final Logger LOG = LoggerFactory.getLogger(Reports.class);

  /** An MQTT 3.1.1 broker does not say how many it takes at once. */
  private static final int AT_ONCE = 10;

  /**
   * An MQTT 3.1.1 broker may acknowledge a payload over its limit and drop it, as Mosquitto does.
   * So there a larger report is followed by a short one.
   */
  private static final int SURE_BYTES = 1024;

  private static final int BACKLOG = 1000;

  /** The client numbers its few other packets from 1 up. */
  private static final int FIRST_PACKET_ID = 1000;

  private static final int PACKET_OVERHEAD = 16;
  private static final long QUOTA_PAUSE_MILLIS = 1000;

  /** A report, and the size within which to try it next. */
  private record Attempt(Report report, int bytes, Promise<Void> taken) {}

  private final Context loop;
  private final MqttClient client;
  private final MqttSettings settings;
  private final ReportSizes sizes;
  private final Consumer<String> fail;
  private final Deque<Attempt> waiting = new ArrayDeque<>();
  private final Map<Integer, Attempt> underWay = new HashMap<>();
  private final int atOnce;
  private final int statedBytes;

  /**
   * The reports of a connection that the broker has accepted with these limits.
   *
   * @param fail ends the task with this message
   */
  Reports(
      Context loop,
      MqttClient client,
      MqttConnAckMessage limits,
      MqttSettings settings,
      ReportSizes sizes,
      Consumer<String> fail) {
    this.loop = loop;
    this.client = client;
    this.settings = settings;
    this.sizes = sizes;
    this.fail = fail;
    atOnce = Math.min(AT_ONCE, Objects.requireNonNullElse(limits.receiveMaximum(), AT_ONCE));
    long packet = Objects.requireNonNullElse(limits.maximumPacketSize(), Long.MAX_VALUE);
    statedBytes =
        (int)
            Math.min(
                Integer.MAX_VALUE,
                packet - PACKET_OVERHEAD - settings.errorTopic().getBytes(UTF_8).length);
    client.publishAckMessageHandler(this::answered);
  }

  /** Completes when the broker has the report, and never if the connection ends first. */
  Future<Void> publish(Report report) {
    Promise<Void> taken = Promise.promise();
    waiting.add(new Attempt(report, Math.min(statedBytes, sizes.ceiling()), taken));
    flow();
    return taken.future();
  }

  boolean isBehind() {
    return waiting.size() >= BACKLOG;
  }

  /** The connection is gone. */
  void abandon() {
    waiting.clear();
    if (underWay.values().stream().anyMatch(attempt -> sizes.isProven(attempt.bytes()))) {
      sizes.doubt();
    } else {
      for (Attempt attempt : underWay.values()) {
        if (sizes.lost(attempt.bytes()) && isShortest(attempt)) {
          giveUp(attempt, "it closes the connection");
        }
      }
    }
    underWay.clear();
  }

  private void flow() {
    while (!waiting.isEmpty() && underWay.size() < atOnce && client.isConnected()) {
      Attempt next = waiting.element();
      Buffer form = next.report().within(next.bytes());
      // A size that is not proven goes alone, so that a lost connection points to it.
      if (!underWay.isEmpty() && !(sizes.isProven(form.length()) && allProven())) {
        return;
      }
      waiting.remove();
      int id = freePacketId();
      underWay.put(id, new Attempt(next.report(), form.length(), next.taken()));
      if (form.length() > statedBytes) {
        giveUp(Objects.requireNonNull(underWay.remove(id)), "its packets are too small");
      } else {
        client
            .publish(id, settings.errorTopic(), form, MqttQoS.AT_LEAST_ONCE, false, false)
            .onFailure(
                cause -> {
                  LOG.warn(
                      "A report did not reach {}: {}", settings.errorTopic(), cause.toString());
                  client.disconnect();
                });
      }
    }
  }

  private void answered(MqttPubAckMessage answer) {
    Attempt attempt = underWay.remove(answer.messageId());
    if (attempt == null) {
      return;
    }
    if (!answer.code().isError()) {
      sizes.taken(attempt.bytes());
      if (settings.isVersion5() || attempt.bytes() <= SURE_BYTES || isShortest(attempt)) {
        attempt.taken().complete();
      } else {
        retry(attempt, SURE_BYTES);
      }
    } else if (answer.code() == MqttPubAckReasonCode.QUOTA_EXCEEDED) {
      loop.owner().setTimer(QUOTA_PAUSE_MILLIS, id -> retry(attempt, attempt.bytes()));
    } else if (isShortest(attempt)) {
      giveUp(attempt, answer.code().name());
    } else {
      retry(attempt, attempt.bytes() - 1);
    }
    flow();
  }

  private void retry(Attempt attempt, int bytes) {
    waiting.addFirst(new Attempt(attempt.report(), bytes, attempt.taken()));
    flow();
  }

  private void giveUp(Attempt attempt, String cause) {
    fail.accept(
        ("%s takes no report on the topic %s (%s), so a refused message stays with it: %s."
                + " Let the connector publish there, or set another mqtt.error.topic")
            .formatted(settings.url(), settings.errorTopic(), cause, attempt.report().summary()));
  }

  private boolean allProven() {
    return underWay.values().stream().allMatch(attempt -> sizes.isProven(attempt.bytes()));
  }

  private static boolean isShortest(Attempt attempt) {
    return attempt.bytes() <= attempt.report().shortest().length();
  }

  private int freePacketId() {
    int id = FIRST_PACKET_ID;
    while (underWay.containsKey(id)) {
      id++;
    }
    return id;
  }
}

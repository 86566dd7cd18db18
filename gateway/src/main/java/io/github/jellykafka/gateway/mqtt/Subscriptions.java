package io.github.jellykafka.gateway.mqtt;

import io.netty.handler.codec.mqtt.MqttProperties;
import io.netty.handler.codec.mqtt.MqttQoS;
import io.netty.handler.codec.mqtt.MqttSubscriptionOption;
import io.netty.handler.codec.mqtt.MqttSubscriptionOption.RetainedHandlingPolicy;
import io.netty.handler.codec.mqtt.MqttTopicSubscription;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.mqtt.MqttClient;
import io.vertx.mqtt.messages.MqttPublishMessage;
import io.vertx.mqtt.messages.MqttSubAckMessage;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Brings the broker's subscriptions in line with the settings.
 *
 * <p>Every task subscribes to all its filters, since only that proves that the broker has them. In
 * MQTT 3.1.1 it also brings their retained messages again. So filters that have delivered before
 * are renewed only once the broker has sent what it still had of their first retained messages, and
 * those that come after that are known to be repeats. Confined to the event loop.
 */
final class Subscriptions {
  private static final Logger LOG = LoggerFactory.getLogger(Subscriptions.class);
  private static final long QUIET_MILLIS = 1000;

  private final Vertx vertx;
  private final MqttSettings settings;
  private final Session session;
  private final Consumer<String> fail;
  private Runnable renewal = () -> {};
  private List<String> renewed = List.of();
  private int ungranted;
  private boolean complete;
  private boolean heard;

  /**
   * Subscriptions that have not been made yet.
   *
   * @param fail ends the task with this message
   */
  Subscriptions(Vertx vertx, MqttSettings settings, Session session, Consumer<String> fail) {
    this.vertx = vertx;
    this.settings = settings;
    this.session = session;
    this.fail = fail;
  }

  /**
   * Takes a new connection.
   *
   * @param idle whether all its messages so far are acknowledged
   */
  void connected(MqttClient client, boolean sessionPresent, BooleanSupplier idle) {
    if (complete && sessionPresent) {
      return;
    }
    if (!sessionPresent) {
      if (complete || !session.filters(true).isEmpty()) {
        LOG.warn(
            "{} no longer has the session, so what was published meanwhile is not delivered",
            settings.url());
      }
      session.lost();
    }
    complete = false;
    renewed = List.of();
    renewal = () -> {};
    List<String> fresh = session.filters(false);
    List<String> known = session.filters(true);
    ungranted = (fresh.isEmpty() ? 0 : 1) + (known.isEmpty() ? 0 : 1);
    client
        .subscribeCompletionHandler(this::granted)
        .unsubscribeCompletionHandler(id -> session.unsubscribed());
    subscribe(client, fresh);
    if (settings.isVersion5()) {
      subscribe(client, known);
    } else if (!known.isEmpty()) {
      renewLater(client, known, idle);
    }
    if (!session.removed().isEmpty()) {
      client.unsubscribe(session.removed());
    }
  }

  /** Notes a message, and returns whether Kafka has had it from an earlier subscription. */
  boolean isRepeat(MqttPublishMessage message) {
    heard = true;
    if (!message.isRetain()) {
      // The broker sends in order, and a subscription's retained messages before its live ones.
      renewal.run();
    }
    // One of QoS 0 may be news: the broker has not queued it while the connector was down.
    boolean repeat =
        message.isRetain()
            && message.qosLevel() != MqttQoS.AT_MOST_ONCE
            && renewed.stream().anyMatch(filter -> Filters.matches(filter, message.topicName()));
    session.received(message.topicName(), message.isRetain());
    return repeat;
  }

  private void renewLater(MqttClient client, List<String> known, BooleanSupplier idle) {
    long timer =
        vertx.setPeriodic(
            QUIET_MILLIS,
            id -> {
              if (!client.isConnected()) {
                vertx.cancelTimer(id);
              } else if (!heard && idle.getAsBoolean()) {
                renewal.run();
              }
              heard = false;
            });
    renewal =
        () -> {
          vertx.cancelTimer(timer);
          renewal = () -> {};
          renewed = known;
          subscribe(client, known);
        };
  }

  private void subscribe(MqttClient client, List<String> filters) {
    if (filters.isEmpty() || !client.isConnected()) {
      return;
    }
    MqttSubscriptionOption option =
        new MqttSubscriptionOption(
            MqttQoS.AT_LEAST_ONCE,
            false,
            false,
            RetainedHandlingPolicy.SEND_AT_SUBSCRIBE_IF_NOT_YET_EXISTS);
    Future<Integer> sent =
        settings.isVersion5()
            ? client.subscribe(
                filters.stream().map(filter -> new MqttTopicSubscription(filter, option)).toList(),
                MqttProperties.NO_PROPERTIES)
            : client.subscribe(
                filters.stream().collect(Collectors.toMap(filter -> filter, filter -> 1)));
    sent.onFailure(
        cause -> {
          if (client.isConnected()) {
            fail.accept(
                "%s cannot be subscribed to: %s".formatted(settings.url(), cause.getMessage()));
          }
        });
  }

  private void granted(MqttSubAckMessage reply) {
    if (!reply.grantedQoSLevels().stream().allMatch(code -> code == 1)) {
      fail.accept(
          "%s does not grant QoS 1 for all of %s; its codes are %s"
              .formatted(settings.url(), settings.filters(), reply.grantedQoSLevels()));
    } else if (--ungranted == 0) {
      complete = true;
      LOG.info("Subscribed to {} at {}", settings.filters(), settings.url());
    }
  }
}

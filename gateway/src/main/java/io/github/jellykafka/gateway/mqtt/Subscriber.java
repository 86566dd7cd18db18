package io.github.jellykafka.gateway.mqtt;

import io.github.jellykafka.gateway.ingest.Documents;
import io.github.jellykafka.gateway.ingest.Inbox;
import io.github.jellykafka.gateway.server.Loops;
import io.netty.handler.codec.mqtt.MqttConnectReturnCode;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.file.FileSystemException;
import io.vertx.mqtt.MqttClient;
import io.vertx.mqtt.MqttConnectionException;
import io.vertx.mqtt.messages.MqttConnAckMessage;
import java.security.cert.CertificateException;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.storage.OffsetStorageReader;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stays subscribed to the broker, through any number of connections. It has one event loop. */
public final class Subscriber implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Subscriber.class);
  private static final long FIRST_PAUSE_MILLIS = 250;
  private static final long LAST_PAUSE_MILLIS = 10_000;

  /** After any other refusal, the same settings would be refused again. */
  private static final Set<MqttConnectReturnCode> PASSING =
      Set.of(
          MqttConnectReturnCode.CONNECTION_REFUSED_SERVER_UNAVAILABLE,
          MqttConnectReturnCode.CONNECTION_REFUSED_SERVER_UNAVAILABLE_5,
          MqttConnectReturnCode.CONNECTION_REFUSED_SERVER_BUSY,
          MqttConnectReturnCode.CONNECTION_REFUSED_QUOTA_EXCEEDED,
          MqttConnectReturnCode.CONNECTION_REFUSED_CONNECTION_RATE_EXCEEDED,
          MqttConnectReturnCode.CONNECTION_REFUSED_UNSPECIFIED_ERROR);

  private final MqttSettings settings;
  private final Inbox inbox;
  private final Documents documents;
  private final Session session;
  private final Subscriptions subscriptions;
  private final Vertx vertx;
  private final Context loop;
  private final ReportSizes reportSizes = new ReportSizes();
  private long pause = FIRST_PAUSE_MILLIS;
  private volatile @Nullable ConnectException failure;
  private volatile boolean closed;

  public Subscriber(MqttSettings settings, Inbox inbox, OffsetStorageReader offsets) {
    this.settings = settings;
    this.inbox = inbox;
    this.documents = new Documents(settings.ingest());
    this.session = Session.stored(settings, offsets);
    this.vertx = Loops.start(1, 1);
    this.loop = vertx.getOrCreateContext();
    this.subscriptions = new Subscriptions(vertx, settings, session, this::fail);
    loop.runOnContext(unused -> connect());
  }

  /** Throws a {@link ConnectException} if the broker has refused for good. */
  public void check() {
    ConnectException cause = failure;
    if (cause != null) {
      throw cause;
    }
  }

  @Override
  public void close() {
    closed = true;
    Loops.stop(vertx);
  }

  private void connect() {
    MqttClient client = MqttClient.create(vertx, settings.clientOptions());
    client
        .exceptionHandler(cause -> broken(client, cause))
        .connect(settings.port(), settings.host())
        .onFailure(this::retry)
        .onSuccess(accepted -> connected(client, accepted));
  }

  private void connected(MqttClient client, MqttConnAckMessage accepted) {
    Reports reports = new Reports(loop, client, accepted, settings, reportSizes, this::fail);
    Deliveries deliveries =
        new Deliveries(loop, client, settings, inbox, documents, session, reports, this::fail);
    long began = System.nanoTime();
    // The client throws on an answer that MQTT does not list, such as Mosquitto's to a large
    // report.
    loop.exceptionHandler(cause -> broken(client, cause));
    client
        .publishHandler(message -> deliveries.receive(message, subscriptions.isRepeat(message)))
        .closeHandler(
            unused -> {
              deliveries.abandon();
              if (System.nanoTime() - began > TimeUnit.MILLISECONDS.toNanos(pause)) {
                pause = FIRST_PAUSE_MILLIS;
              }
              retry(null);
            });
    subscriptions.connected(client, accepted.isSessionPresent(), deliveries::isIdle);
  }

  /** A packet may have gone unread. On a new connection, the broker sends it again. */
  private void broken(MqttClient client, Throwable cause) {
    LOG.warn("The connection to {} has failed: {}", settings.url(), cause.toString());
    client.disconnect();
  }

  private void retry(@Nullable Throwable cause) {
    if (closed) {
      return;
    }
    if (cause != null && isLasting(cause)) {
      fail("cannot be connected to", cause);
      return;
    }
    LOG.warn(
        "No connection to {} ({}); trying again in {} ms",
        settings.url(),
        cause == null ? "closed" : cause.getMessage(),
        pause);
    vertx.setTimer(pause, id -> connect());
    pause = Math.min(LAST_PAUSE_MILLIS, pause * 2);
  }

  private static boolean isLasting(Throwable cause) {
    return cause instanceof MqttConnectionException refusal
        ? !PASSING.contains(refusal.code())
        : ExceptionUtils.indexOfType(cause, CertificateException.class) >= 0
            || ExceptionUtils.indexOfType(cause, FileSystemException.class) >= 0;
  }

  private void fail(String message) {
    failure = new ConnectException(message);
  }

  private void fail(String problem, Throwable cause) {
    failure =
        new ConnectException(
            "%s %s: %s"
                .formatted(settings.url(), problem, ExceptionUtils.getRootCauseMessage(cause)),
            cause);
  }
}

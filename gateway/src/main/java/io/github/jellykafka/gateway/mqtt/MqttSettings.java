package io.github.jellykafka.gateway.mqtt;

import static org.apache.kafka.common.config.ConfigDef.Range.between;

import io.github.jellykafka.gateway.ingest.IngestSettings;
import io.github.jellykafka.gateway.model.Settings;
import io.github.jellykafka.serde.UnknownSettings;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.mqtt.MqttClientOptions;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Importance;
import org.apache.kafka.common.config.ConfigException;

/** The settings of the MQTT source. */
public final class MqttSettings extends Settings {
  private static final String TOPIC = "topic";
  private static final String URL = "mqtt.url";
  private static final String FILTERS = "mqtt.topics";
  private static final String VERSION = "mqtt.version";
  private static final String CLIENT_ID = "mqtt.client.id";
  private static final String ERROR_TOPIC = "mqtt.error.topic";
  private static final String EXPIRY = "mqtt.session.expiry.seconds";
  private static final String USERNAME = "mqtt.username";
  private static final String PASSWORD = "mqtt.password";
  private static final String TRUST = "mqtt.tls.trust.file";
  private static final String CERTIFICATE = "mqtt.tls.certificate.file";
  private static final String KEY = "mqtt.tls.key.file";

  private static final Pattern ADDRESS =
      Pattern.compile("(mqtts?)://([\\w.-]+|\\[[0-9a-fA-F:.]+])(?::(\\d{1,5}))?/?");
  private static final Pattern FILTER = Pattern.compile("(?=.)((\\+|[^/+#]*)/)*(#|\\+|[^/+#]*)");

  /**
   * MQTT's own limit. A client that drops the connection over a large message is sent it again for
   * ever, so such a message has to be read before it can be refused.
   */
  private static final int LARGEST_PACKET = 268_435_455;

  private static final int LAST_PORT = 65_535;
  private static final int PACKET_IDS = 65_535;
  private static final int IN_FLIGHT = 1000;

  public MqttSettings(Map<String, String> given) {
    super(definition(), given);
  }

  public static ConfigDef definition() {
    return IngestSettings.addTo(
        new ConfigDef()
            .define(
                TOPIC,
                ConfigDef.Type.STRING,
                ConfigDef.NO_DEFAULT_VALUE,
                new ConfigDef.NonEmptyString(),
                Importance.HIGH,
                "The Kafka topic to write. A record's key is its MQTT topic.")
            .define(
                URL,
                ConfigDef.Type.STRING,
                ConfigDef.NO_DEFAULT_VALUE,
                Importance.HIGH,
                "The MQTT broker: `mqtt://HOST[:PORT]`, or `mqtts://HOST[:PORT]` for TLS.")
            .define(
                FILTERS,
                ConfigDef.Type.LIST,
                ConfigDef.NO_DEFAULT_VALUE,
                Importance.HIGH,
                "The topic filters to subscribe to with QoS 1, such as `sensors/#`.")
            .define(
                VERSION,
                ConfigDef.Type.STRING,
                "5",
                ConfigDef.ValidString.in("5", "3.1.1"),
                Importance.MEDIUM,
                "The protocol version. In 5, a message's content type can name its syntax.")
            .define(
                CLIENT_ID,
                ConfigDef.Type.STRING,
                null,
                Importance.MEDIUM,
                "Names the session in which the broker keeps messages while the connector is down. The default is `jelly-kafka-` and the connector's name.")
            .define(
                ERROR_TOPIC,
                ConfigDef.Type.STRING,
                null,
                Importance.MEDIUM,
                "The MQTT topic for reports on bad messages. The default is `jelly-kafka/errors/` and the connector's name.")
            .define(
                EXPIRY,
                ConfigDef.Type.LONG,
                604_800L,
                between(1, 0xFFFF_FFFFL),
                Importance.LOW,
                "How long an MQTT 5 broker keeps the session while the connector is down.")
            .define(
                USERNAME,
                ConfigDef.Type.STRING,
                null,
                Importance.MEDIUM,
                "The user name for the broker.")
            .define(
                PASSWORD,
                ConfigDef.Type.PASSWORD,
                null,
                Importance.MEDIUM,
                "The password for the broker.")
            .define(
                TRUST,
                ConfigDef.Type.STRING,
                null,
                Importance.LOW,
                "The PEM file with the certificates to trust, in place of the JVM's own.")
            .define(
                CERTIFICATE,
                ConfigDef.Type.STRING,
                null,
                Importance.LOW,
                "The PEM file with the client's certificate chain, for mutual TLS.")
            .define(
                KEY,
                ConfigDef.Type.STRING,
                null,
                Importance.LOW,
                "The PEM file with the client's private key, not encrypted."));
  }

  @Override
  public void conflicts(BiConsumer<String, String> report) {
    UnknownSettings.in(originals(), definition()).forEach(report);
    ingest().conflicts(report);
    together(CERTIFICATE, KEY, report);
    if (!ADDRESS.matcher(given(URL)).matches() || port() > LAST_PORT) {
      report.accept(
          URL, "Write it as mqtt://HOST[:PORT] or mqtts://HOST[:PORT], with no user or password");
    } else if (!isTls() && (text(TRUST) != null || text(CERTIFICATE) != null)) {
      report.accept(URL, "The TLS settings need mqtts://");
    }
    if (filters().isEmpty() || !filters().stream().allMatch(FILTER.asMatchPredicate())) {
      report.accept(
          FILTERS, "Give at least one filter, with + only as a whole level and # only as the last");
    }
    if (errorTopic().contains("+") || errorTopic().contains("#")) {
      report.accept(ERROR_TOPIC, "A topic to publish to has no + or #");
    }
    if (text(PASSWORD) != null && text(USERNAME) == null) {
      report.accept(USERNAME, "A password needs a user name");
    }
  }

  public IngestSettings ingest() {
    return new IngestSettings(this);
  }

  String topic() {
    return getString(TOPIC);
  }

  String url() {
    return getString(URL);
  }

  String host() {
    return address().group(2).replaceAll("[\\[\\]]", "");
  }

  int port() {
    String port = address().group(3);
    if (port != null) {
      return Integer.parseInt(port);
    }
    return isTls() ? MqttClientOptions.DEFAULT_TLS_PORT : MqttClientOptions.DEFAULT_PORT;
  }

  List<String> filters() {
    return Objects.requireNonNullElse(getList(FILTERS), List.of());
  }

  String errorTopic() {
    return Objects.requireNonNullElse(text(ERROR_TOPIC), "jelly-kafka/errors/" + given("name"));
  }

  String clientId() {
    return Objects.requireNonNullElse(text(CLIENT_ID), "jelly-kafka-" + given("name"));
  }

  boolean isVersion5() {
    return getString(VERSION).equals("5");
  }

  MqttClientOptions clientOptions() {
    MqttClientOptions options =
        new MqttClientOptions()
            .setClientId(clientId())
            .setCleanSession(false)
            .setAutoAck(false)
            .setAutoServerRedirect(false)
            .setMaxMessageSize(LARGEST_PACKET)
            .setMaxInflightQueue(PACKET_IDS)
            .setUsername(text(USERNAME))
            .setPassword(text(PASSWORD));
    if (isVersion5()) {
      options.setVersion(5);
      options.setSessionExpireInterval(getLong(EXPIRY));
      options.setReceiveMaximum(IN_FLIGHT);
    }
    if (isTls()) {
      options
          .setSsl(true)
          .setHostnameVerificationAlgorithm("HTTPS")
          .setKeyCertOptions(identity(CERTIFICATE, KEY));
      if (text(TRUST) != null) {
        options.setTrustOptions(new PemTrustOptions().addCertPath(text(TRUST)));
      }
    }
    return options;
  }

  private boolean isTls() {
    return address().group(1).equals("mqtts");
  }

  private Matcher address() {
    Matcher address = ADDRESS.matcher(given(URL));
    if (!address.matches()) {
      throw new ConfigException(URL + " is not an MQTT address");
    }
    return address;
  }
}

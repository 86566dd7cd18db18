package io.github.jellykafka.gateway;

import io.github.jellykafka.gateway.mqtt.MqttSettings;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.connector.Task;

/** Takes RDF from an MQTT broker, and acknowledges a message only once Kafka has it. */
public final class MqttSourceConnector extends ClientSourceConnector {
  /** It has one task, as a session has one client. */
  public MqttSourceConnector() {
    super(MqttSettings::new, 1);
  }

  @Override
  public ConfigDef config() {
    return MqttSettings.definition();
  }

  @Override
  public Class<? extends Task> taskClass() {
    return MqttSourceTask.class;
  }
}

package io.github.jellykafka.gateway;

import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.connector.Task;

/** Takes RDF by HTTP POST and by gRPC. A sender is answered only once Kafka has its records. */
public final class GatewaySourceConnector extends ClientSourceConnector {
  public GatewaySourceConnector() {
    super(SourceSettings::new, Integer.MAX_VALUE);
  }

  @Override
  public ConfigDef config() {
    return SourceSettings.definition();
  }

  @Override
  public Class<? extends Task> taskClass() {
    return GatewaySourceTask.class;
  }
}

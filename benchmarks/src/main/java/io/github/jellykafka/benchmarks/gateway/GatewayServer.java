package io.github.jellykafka.benchmarks.gateway;

import io.github.jellykafka.benchmarks.Setting;
import io.github.jellykafka.benchmarks.kafka.Testbed;
import io.github.jellykafka.cli.embedded.Installation;
import io.github.jellykafka.cli.embedded.Loopback;
import io.github.jellykafka.cli.embedded.Worker;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordEncoder;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;

/** A Connect worker with a heap of 1 GB and a gateway sink and source of one topic. */
final class GatewayServer implements Server {
  private static final String CONNECTORS = "io.github.jellykafka.gateway.";

  private final int port = Loopback.freePort();
  private final String topic;
  private final Worker worker;
  private final ProcessHandle process;
  private final KafkaProducer<byte[], byte[]> producer;
  private final RecordEncoder encoder = new RecordEncoder(JellyOptions.columns());
  private int published;

  GatewayServer(Setting setting) throws IOException {
    Testbed testbed = setting.testbed();
    topic = testbed.newTopic();
    producer = testbed.producer(Map.of(ProducerConfig.LINGER_MS_CONFIG, 0));
    Installation installation =
        Installation.at(setting.checkout()).withWorkerJvmOptions(List.of("-Xmx1g", "-XX:+UseG1GC"));
    List<ProcessHandle> earlier = ProcessHandle.current().children().toList();
    worker =
        new Worker(
                Worker.Mode.STANDALONE,
                installation,
                setting.folder("gateway"),
                testbed.bootstrapServers(),
                Map.of())
            .start();
    process =
        ProcessHandle.current()
            .children()
            .filter(child -> !earlier.contains(child))
            .findFirst()
            .orElseThrow();
    deploy(
        "GatewaySinkConnector",
        Map.of(
            "topics",
            topic,
            "gateway.kafka.bootstrap.servers",
            testbed.bootstrapServers(),
            "gateway.kafka.jelly.tables.topic",
            "jelly-tables"));
    deploy(
        "GatewaySourceConnector",
        Map.of("gateway.topics", topic, "producer.override.linger.ms", "0"));
  }

  String topic() {
    return topic;
  }

  @Override
  public int port() {
    return port;
  }

  @Override
  public String path() {
    return "/streams/" + topic;
  }

  @Override
  public int published() {
    return published;
  }

  @Override
  @SuppressWarnings(
      "FutureReturnValueIgnored") // An item that is not sent is missed by the clients.
  public void publish(RdfBatch item) {
    published++;
    producer.send(new ProducerRecord<>(topic, encoder.encode(item)));
  }

  @Override
  public ProcessHandle process() {
    worker.process().checkAlive();
    return process;
  }

  @Override
  public void close() {
    producer.close();
    worker.close();
  }

  private void deploy(String connector, Map<String, String> own) {
    Map<String, String> settings = new HashMap<>(own);
    settings.put("connector.class", CONNECTORS + connector);
    settings.put("gateway.port", Integer.toString(port));
    settings.put("gateway.max.connections", "19000");
    worker.client().put(connector, settings);
    worker
        .process()
        .awaitReady(
            () ->
                worker.client().states(connector).stream()
                        .filter(each -> each.state().equals("RUNNING"))
                        .count()
                    == 2);
  }
}

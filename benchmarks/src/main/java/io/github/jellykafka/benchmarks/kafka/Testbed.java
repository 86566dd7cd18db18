package io.github.jellykafka.benchmarks.kafka;

import io.github.jellykafka.benchmarks.formats.Formats;
import io.github.jellykafka.benchmarks.formats.PeerTuning;
import io.github.jellykafka.cli.embedded.Broker;
import io.github.jellykafka.cli.embedded.Installation;
import io.github.jellykafka.serde.JellyConfig;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A broker in a process of its own, on loopback, and the settings of its clients. */
public final class Testbed implements AutoCloseable {
  /** The limit on a record, raised for every contender since real literals pass Kafka's. */
  public static final String RECORD_BYTES = Integer.toString(32 << 20);

  /** How long anything may stand still before a suite fails. */
  public static final Duration PATIENCE = Duration.ofMinutes(10);

  private final Broker broker;
  private final Admin admin;
  private int topics;

  private Testbed(Broker broker) {
    this.broker = broker.start();
    this.admin = broker.admin();
  }

  public static Testbed start(Installation installation, Path folder) {
    return new Testbed(broker(installation, folder, Map.of()));
  }

  /** A broker that sends its clients through a link. */
  static Testbed behind(SlowLink link, Installation installation, Path folder) {
    Broker broker =
        broker(
            installation, folder, Map.of("advertised.listeners", "PLAINTEXT://" + link.address()));
    link.leadTo(URI.create("tcp://" + broker.bootstrapServers()).getPort());
    return new Testbed(broker);
  }

  private static Broker broker(Installation installation, Path folder, Map<String, String> more) {
    Map<String, String> settings = new HashMap<>(more);
    settings.put("message.max.bytes", RECORD_BYTES);
    settings.put("log.segment.delete.delay.ms", "0");
    // With the full compiler, as in production. The quick one has no fast checksums.
    return new Broker(installation, folder, settings, List.of("-XX:+UseParallelGC"));
  }

  public String bootstrapServers() {
    return broker.bootstrapServers();
  }

  /** Client settings with shared tables in a real topic, and these besides. */
  public Map<String, Object> settings(Map<String, ?> more) {
    Map<String, Object> settings = new HashMap<>();
    settings.put("bootstrap.servers", bootstrapServers());
    settings.put("max.request.size", RECORD_BYTES);
    settings.put("send.buffer.bytes", -1);
    settings.put("receive.buffer.bytes", -1);
    settings.put(JellyConfig.TABLES_TOPIC, "jelly-tables");
    settings.putAll(more);
    return settings;
  }

  /** A producer of bytes, which the caller closes. */
  public KafkaProducer<byte[], byte[]> producer(Map<String, ?> more) {
    return new KafkaProducer<>(
        settings(more), new ByteArraySerializer(), new ByteArraySerializer());
  }

  public Formats formats(PeerTuning tuning) {
    return new Formats(settings(Map.of()), tuning);
  }

  /** Creates a topic of one partition. */
  public String newTopic() {
    String name = "benchmark-" + ++topics;
    result(admin.createTopics(List.of(new NewTopic(name, 1, (short) 1))).all());
    return name;
  }

  public void delete(String topic) {
    result(admin.deleteTopics(List.of(topic)).all());
  }

  /** Whether a consumer group has settled, and one of its members has been given a partition. */
  public boolean isReading(String group) {
    return admin
        .describeConsumerGroups(List.of(group))
        .all()
        .toCompletionStage()
        .thenApply(
            groups ->
                groups.values().stream()
                    .flatMap(found -> found.members().stream())
                    .anyMatch(member -> !member.assignment().topicPartitions().isEmpty()))
        .exceptionally(notYet -> false)
        .toCompletableFuture()
        .join();
  }

  private static <T> T result(KafkaFuture<T> future) {
    return future.toCompletionStage().toCompletableFuture().join();
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
    broker.close();
  }
}

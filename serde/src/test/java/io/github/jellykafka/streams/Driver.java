package io.github.jellykafka.streams;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.functions.Trig;
import io.github.jellykafka.serde.JellyConfig;
import io.github.jellykafka.serde.JellyDeserializer;
import io.github.jellykafka.serde.JellySerializer;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.function.BiConsumer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.TestInputTopic;
import org.apache.kafka.streams.TopologyTestDriver;
import org.apache.kafka.streams.state.BuiltInDslStoreSuppliers;
import org.apache.kafka.streams.test.TestRecord;

/** A topology without a broker, whose topics are seen as bytes. */
final class Driver implements AutoCloseable {
  final Properties config;
  final TopologyTestDriver streams;
  private final JellySerializer writer;
  private final JellyDeserializer reader;

  Driver(BiConsumer<StreamsBuilder, Properties> topology) {
    this(JellyStreams.configure(settings(Map.of())), topology);
  }

  @SuppressWarnings("deprecation") // The constructor that all supported versions have.
  Driver(Properties config, BiConsumer<StreamsBuilder, Properties> topology) {
    this.config = config;
    StreamsBuilder builder = new StreamsBuilder();
    topology.accept(builder, config);
    streams = new TopologyTestDriver(builder.build(config), config);
    var tables = Map.of(JellyConfig.TABLES_TOPIC, config.get(JellyConfig.TABLES_TOPIC));
    writer = new JellySerializer(tables);
    reader = new JellyDeserializer(tables);
  }

  /** Settings with tables of their own. */
  static Properties settings(Map<String, ?> more) {
    Map<String, Object> settings = new HashMap<>();
    settings.put(StreamsConfig.APPLICATION_ID_CONFIG, "test-" + UUID.randomUUID());
    settings.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
    settings.put(
        StreamsConfig.DSL_STORE_SUPPLIERS_CLASS_CONFIG,
        BuiltInDslStoreSuppliers.InMemoryDslStoreSuppliers.class);
    settings.put(JellyConfig.TABLES_TOPIC, "memory://" + UUID.randomUUID());
    settings.put(JellyConfig.FETCH_TIMEOUT, 1);
    settings.putAll(more);
    Properties properties = new Properties();
    properties.putAll(settings);
    return properties;
  }

  /** The nth reading, of one of five sensors, made n seconds after 1970 began. */
  static RdfBatch reading(int n) {
    return Trig.batch(
        """
        :reading%1$d a sosa:Observation ; sosa:madeBySensor :sensor%2$d ;
          sosa:observedProperty :temperature ; sosa:hasFeatureOfInterest :room%2$d ;
          sosa:resultTime '%3$s'^^xsd:dateTime ; sosa:hasResult _:result%1$d .
        _:result%1$d :value %1$d, 0%1$d ; :unit :celsius .
        """
            .formatted(n, n % 5, Instant.ofEpochSecond(n)));
  }

  /** Sends the batch as a writer with shared tables does, and returns the record. */
  byte[] send(String topic, String key, RdfBatch batch) {
    byte[] record = writer.serialize(topic, batch);
    input(topic).pipeInput(key, record);
    return record;
  }

  TestInputTopic<String, byte[]> input(String topic) {
    return streams.createInputTopic(topic, new StringSerializer(), new ByteArraySerializer());
  }

  List<TestRecord<String, byte[]>> records(String topic) {
    return streams
        .createOutputTopic(topic, new StringDeserializer(), new ByteArrayDeserializer())
        .readRecordsToList();
  }

  List<TestRecord<String, RdfBatch>> batches(String topic) {
    return streams.createOutputTopic(topic, new StringDeserializer(), reader).readRecordsToList();
  }

  RdfBatch decode(byte[] record) {
    return reader.deserialize("any", record);
  }

  @Override
  public void close() {
    streams.close();
  }
}

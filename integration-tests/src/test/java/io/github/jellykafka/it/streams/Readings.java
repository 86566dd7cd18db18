package io.github.jellykafka.it.streams;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordInfo;
import io.github.jellykafka.codec.internal.records.RecordKind;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.Rdf;
import io.github.jellykafka.it.Topics;
import io.github.jellykafka.serde.JellyConfig;
import io.github.jellykafka.serde.JellySerializer;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.jena.riot.Lang;
import org.apache.jena.sparql.core.Quad;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Sensor readings on the shared broker: the nth is by one of five sensors, at second n. */
public final class Readings {
  public static final String PREFIXES =
      """
      PREFIX : <http://example.org/>
      PREFIX sosa: <http://www.w3.org/ns/sosa/>
      PREFIX xsd: <http://www.w3.org/2001/XMLSchema#>
      """;

  private Readings() {}

  public static String turtle(int n) {
    return PREFIXES
        + """
        :reading%1$d a sosa:Observation ; sosa:madeBySensor :sensor%2$d ;
          sosa:observedProperty :temperature ; sosa:hasFeatureOfInterest :room%2$d ;
          sosa:resultTime '%3$s'^^xsd:dateTime ; sosa:hasSimpleResult %4$d .
        """
            .formatted(n, n % 5, Instant.ofEpochSecond(n), 20 + n % 13);
  }

  public static RdfBatch batch(int n) {
    return RdfBatch.of(Rdf.parse(turtle(n), Lang.TURTLE));
  }

  public static List<Quad> quads(int count) {
    return IntStream.range(0, count).boxed().flatMap(n -> batch(n).quads().stream()).toList();
  }

  /**
   * The first readings as dependent frames, keyed r0, r1 and so on. No key frame is among them, so
   * a reader must fetch.
   */
  public static List<ProducerRecord<byte[], byte[]>> dependent(
      String topic, String tablesTopic, int count) {
    try (JellySerializer writer = new JellySerializer(settings(tablesTopic))) {
      return IntStream.range(0, count)
          .mapToObj(n -> record(topic, "r" + n, dependent(writer, topic, n)))
          .toList();
    }
  }

  /** Makes the tables of one topic appear in another. */
  public static void copyTables(String from, String to) {
    Topics topics = Topics.shared();
    topics.createNamed(to, 1, Map.of("cleanup.policy", "compact"));
    topics.send(
        topics.read(from).stream().map(r -> new ProducerRecord<>(to, r.key(), r.value())).toList());
  }

  public static ProducerRecord<byte[], byte[]> record(String topic, String key, byte[] value) {
    return new ProducerRecord<>(topic, key.getBytes(UTF_8), value);
  }

  public static Map<String, Object> settings(String tablesTopic) {
    return Topics.shared().settings(Map.of(JellyConfig.TABLES_TOPIC, tablesTopic));
  }

  public static RecordKind kindOf(byte[] record) {
    return RecordInfo.of(record).kind();
  }

  private static byte[] dependent(JellySerializer writer, String topic, int n) {
    byte[] record = writer.serialize(topic, batch(n));
    if (kindOf(record) == RecordKind.DEPENDENT) {
      return record;
    }
    return Cluster.await()
        .until(
            () -> {
              IntStream.range(0, 100).forEach(other -> writer.serialize(topic, batch(other)));
              return writer.serialize(topic, batch(n));
            },
            bytes -> kindOf(bytes) == RecordKind.DEPENDENT);
  }
}

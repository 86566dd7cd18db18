package io.github.jellykafka.it.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordKind;
import io.github.jellykafka.serde.JellyConfig;
import io.github.jellykafka.serde.JellyDeserializer;
import io.github.jellykafka.serde.TablesUnavailableException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.errors.SerializationException;
import org.junit.jupiter.api.Test;

/** The JMX counters agree with what is in the topics. */
class MetricsIT {
  private static final List<String> BOTH =
      List.of(
          "statements-total",
          "bytes-total",
          "standalone-records-total",
          "key-frame-records-total",
          "dependent-records-total",
          "failures-total");

  @Test
  void writersAndReadersCountRecordsTablesAndFailures() {
    Channel channel = Channel.create(1);
    Map<String, Long> before = snapshot();
    try (Writer writer = new Writer(channel)) {
      writer.learn(0, 0);
      writer.send(0, 0, 20);
      Node variable = NodeFactory.createVariable("v");
      RdfBatch refused = RdfBatch.of(List.of(Quad.create(variable, variable, variable, variable)));
      assertThatThrownBy(() -> writer.serializer.serialize(channel.data(), refused))
          .isInstanceOf(SerializationException.class);
    }
    channel.readAll();
    assertThatThrownBy(() -> new JellyDeserializer().deserialize(channel.data(), new byte[] {9}))
        .isInstanceOf(SerializationException.class);

    List<RecordKind> kinds = channel.kinds();
    Map<String, Long> expected = new TreeMap<>();
    for (String side : List.of("writer ", "reader ")) {
      expected.put(side + "statements-total", 10L * kinds.size());
      expected.put(side + "bytes-total", bytes(channel.log()));
      expected.put(side + "standalone-records-total", kinds.size() - 22L);
      expected.put(side + "key-frame-records-total", 1L);
      expected.put(side + "dependent-records-total", 21L);
      expected.put(side + "failures-total", 1L);
    }
    expected.put("writer table-changes-total", 1L);
    expected.put("writer table-bytes-total", bytes(channel.topics().read(channel.tables())));
    expected.put("writer table-store-failures-total", 0L);
    expected.put("writer table-repairs-total", 0L);
    expected.put("writer table-risks-total", 0L);
    // A reader that follows the partition has the tables from the key frame.
    expected.put("reader table-fetches-total", 0L);
    expected.put("reader table-fetch-failures-total", 0L);
    assertEquals(expected, since(before));
  }

  @Test
  void readersCountFetches() {
    Channel channel = Channel.create(1);
    try (Writer writer = new Writer(channel)) {
      writer.learn(0, 0);
      writer.send(0, 0, 20);
    }
    channel.deleteKeyFrame();
    Map<String, Long> before = snapshot();

    channel.readAll();
    Channel lost =
        channel.with(Map.of(JellyConfig.TABLES_TOPIC, "absent", JellyConfig.FETCH_TIMEOUT, 1));
    assertThatThrownBy(lost::readAll).hasCauseInstanceOf(TablesUnavailableException.class);

    assertThat(since(before))
        .containsEntry("reader table-fetches-total", 2L)
        .containsEntry("reader table-fetch-failures-total", 1L)
        .containsEntry("reader failures-total", 0L);
  }

  private static long bytes(List<ConsumerRecord<byte[], byte[]>> records) {
    return records.stream().mapToLong(record -> record.value().length).sum();
  }

  private static Map<String, Long> since(Map<String, Long> before) {
    Map<String, Long> now = snapshot();
    now.replaceAll((name, value) -> value - before.get(name));
    return now;
  }

  private static Map<String, Long> snapshot() {
    Map<String, Long> values = new TreeMap<>();
    Stream.concat(
            BOTH.stream(),
            Stream.of(
                "table-changes-total",
                "table-bytes-total",
                "table-store-failures-total",
                "table-repairs-total",
                "table-risks-total"))
        .forEach(name -> values.put("writer " + name, Counters.writer(name)));
    Stream.concat(BOTH.stream(), Stream.of("table-fetches-total", "table-fetch-failures-total"))
        .forEach(name -> values.put("reader " + name, Counters.reader(name)));
    return values;
  }
}

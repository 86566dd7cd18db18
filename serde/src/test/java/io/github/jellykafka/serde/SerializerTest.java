package io.github.jellykafka.serde;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jellykafka.codec.FrameDecoder;
import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.RdfBatch;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.SerializationException;
import org.junit.jupiter.api.Test;

class SerializerTest {
  private final JellySerializer serializer = new JellySerializer();
  private final JellyDeserializer deserializer = new JellyDeserializer();
  private final RdfBatch batch = Readings.of(0, 1, 20);

  @Test
  void nullStaysNull() {
    assertThat(serializer.serialize("t", null)).isNull();
    assertThat(serializer.serialize(new TopicPartition("t", 0), null)).isNull();
    assertThat(deserializer.deserialize("t", null)).isNull();
  }

  @Test
  void keysHaveTheSameBytesForEver() {
    serializer.configure(Map.of(JellyConfig.TABLES_TOPIC, "memory://keys"), true);
    byte[] first = serializer.serialize("t", batch);
    for (int i = 0; i < 1_000; i++) {
      serializer.serialize("t", Readings.of(0, i, 20));
    }

    assertThat(serializer.serialize("t", batch)).isEqualTo(first);
  }

  @Test
  void theSettingsReachTheOptions() {
    serializer.configure(
        Map.of(
            JellyConfig.VERSION, "1.1",
            JellyConfig.NAME_TABLE_SIZE, "256",
            JellyConfig.PREFIX_TABLE_SIZE, "0"),
        false);
    byte[] record = serializer.serialize("t", batch);
    FrameDecoder stream = new FrameDecoder("");

    assertThat(stream.decode(record)).isEqualTo(batch);
    assertThat(stream.options()).isEqualTo(JellyOptions.rows().withTables(256, 0, 256));
    assertThat(deserializer.deserialize("t", record)).isEqualTo(batch);
  }

  @Test
  void aRefusedBatchNamesItsTopicAndStatementAndHarmsNoOther() {
    Node iri = NodeFactory.createURI("urn:example:a");
    Node lone = NodeFactory.createLiteralString("a" + (char) 0xD800);
    RdfBatch bad =
        RdfBatch.of(List.of(Quad.create(null, iri, iri, iri), Quad.create(null, iri, iri, lone)));

    assertThatThrownBy(() -> serializer.serialize("readings", bad))
        .isInstanceOf(SerializationException.class)
        .hasMessageContainingAll("readings", "object of statement 2", "lone surrogate");
    assertThat(deserializer.deserialize("t", serializer.serialize("t", batch))).isEqualTo(batch);
  }

  @Test
  void aDamagedRecordNamesItsTopicAndPlaceAndHarmsNoOther() {
    byte[] record = serializer.serialize("t", batch);

    assertThatThrownBy(() -> deserializer.deserialize("readings", Arrays.copyOf(record, 90)))
        .isInstanceOf(SerializationException.class)
        .hasCauseInstanceOf(JellyException.class)
        .hasMessageContainingAll("readings", "cut short", "at byte");
    assertThat(deserializer.deserialize("t", record)).isEqualTo(batch);
  }

  @Test
  void theTablesClientGetsOnlyConnectionSettings() {
    JellyConfig config =
        new JellyConfig(
            Map.of(
                "bootstrap.servers", "localhost:1",
                "sasl.mechanism", "PLAIN",
                "security.protocol", "SASL_SSL",
                "group.id", "g",
                "transactional.id", "x",
                "interceptor.classes", "Some",
                "jelly.tables.client.security.protocol", "SSL"));

    assertThat(config.clientSettings())
        .isEqualTo(
            Map.of(
                "bootstrap.servers", "localhost:1",
                "sasl.mechanism", "PLAIN",
                "security.protocol", "SSL"));
  }

  @Test
  void aTablesTopicNeedsBrokersAndAValidName() {
    assertThatThrownBy(() -> new JellySerializer(Map.of(JellyConfig.TABLES_TOPIC, "tables")))
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining("bootstrap.servers");
    assertThatThrownBy(() -> new JellyDeserializer(Map.of(JellyConfig.TABLES_TOPIC, "a b")))
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining(JellyConfig.TABLES_TOPIC);
  }
}

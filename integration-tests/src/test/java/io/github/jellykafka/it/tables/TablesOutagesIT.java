package io.github.jellykafka.it.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jellykafka.codec.internal.records.RecordKind;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.serde.JellyConfig;
import io.github.jellykafka.serde.JellyDeserializer;
import io.github.jellykafka.serde.TablesUnavailableException;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.RecordDeserializationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * While the tables topic is missing or not compacted, writers stay standalone and readers stop at
 * the record that needs it. Both carry on when it is back.
 */
class TablesOutagesIT {
  @Test
  void theTopicIsDeletedAndRestoredFromACopy() throws Exception {
    Channel channel = Channel.create(2).with(Outages.IMPATIENT);
    List<Long> left;
    try (Writer writer = new Writer(channel.with(Map.of(JellyConfig.CONFIRM_INTERVAL, "300000")));
        Writer plain = new Writer(channel.with(Map.of(JellyConfig.TABLES_TOPIC, "")))) {
      left = Outages.writeDependentFrames(writer, channel);
      // Records on another partition must not be lost around the one that fails.
      plain.send(1, 1, 20);
      left.addAll(plain.acknowledged());
    }
    var copy = channel.topics().read(channel.tables());
    channel.deleteTables();
    Cluster.await().until(() -> !Outages.topicNames(channel).contains(channel.tables()));

    try (var consumer = channel.consumer()) {
      consumer.assign(List.of(channel.partition(0), channel.partition(1)));
      List<Long> read = Outages.assertStops(consumer, channel, "does not exist", 3);
      assertThat(Outages.topicNames(channel)).doesNotContain(channel.tables());

      channel.topics().createNamed(channel.tables(), 1, Map.of("cleanup.policy", "compact"));
      for (var set : copy) {
        channel.topics().send(List.of(new ProducerRecord<>(set.topic(), set.key(), set.value())));
      }
      read.addAll(Channel.take(consumer, left.size() - read.size()));
      assertThat(read).containsExactlyInAnyOrderElementsOf(left);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"delete", "compact,delete"})
  void theTopicIsNotCompacted(String policy) throws Exception {
    Channel channel = Channel.create(1);
    channel.topics().createNamed(channel.tables(), 1, Map.of("cleanup.policy", policy));
    try (Writer writer = new Writer(channel)) {
      Outages.assertStaysStandalone(writer);
      assertThat(channel.topics().read(channel.tables())).isEmpty();

      channel.setTablesPolicy("compact");

      writer.learn(0, 0);
      assertEquals(writer.acknowledged(), channel.readAll());
    }
  }

  @Test
  void aReaderWithoutTheSettingStopsAtTheFirstKeyFrame() {
    Channel channel = Channel.create(1);
    try (Writer writer = new Writer(channel)) {
      writer.learn(0, 0);
    }
    assertThatThrownBy(() -> channel.topics().read(channel.data(), new JellyDeserializer()))
        .isInstanceOfSatisfying(
            RecordDeserializationException.class,
            e -> assertEquals(channel.kinds().indexOf(RecordKind.KEY_FRAME), e.offset()))
        .cause()
        .isInstanceOf(TablesUnavailableException.class)
        .hasMessageContaining(JellyConfig.TABLES_TOPIC);
  }
}

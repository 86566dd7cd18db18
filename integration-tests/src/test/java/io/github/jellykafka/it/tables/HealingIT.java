package io.github.jellykafka.it.tables;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.serde.JellyConfig;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A writer mends the tables topic, though it sends nothing. */
class HealingIT {
  private final Channel channel =
      Channel.create(1).with(Map.of(JellyConfig.CONFIRM_INTERVAL, "500"));

  @Test
  void theTopicIsDeletedAndAnIdleWriterStoresAllItsSetsAgain() throws Exception {
    try (Writer writer = new Writer(channel)) {
      List<Long> left = writeWithTwoSets(writer);
      Set<String> sets = channel.storedSets();
      long risks = Counters.writer(Outages.RISKS);
      long repairs = Counters.writer(Outages.REPAIRS);

      channel.deleteTables();

      Cluster.await().until(() -> Counters.writer(Outages.REPAIRS) >= repairs + sets.size());
      assertThat(channel.storedSets()).containsAll(sets);
      assertThat(channel.readAll()).isEqualTo(left);
      assertThat(policy()).isEqualTo("compact");
      // The sets of writers that have stopped are gone, and nobody else would say so.
      assertThat(Counters.writer(Outages.RISKS)).isGreaterThan(risks);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"delete", "compact,delete"})
  void thePolicyIsChangedAndAnIdleWriterSetsItBack(String policy) throws Exception {
    try (Writer writer = new Writer(channel)) {
      writer.learn(0, 0);
      long repairs = Counters.writer(Outages.REPAIRS);

      channel.setTablesPolicy(policy);

      Cluster.await().until(() -> Counters.writer(Outages.REPAIRS) > repairs);
      Cluster.await().until(() -> policy().equals("compact"));
      writer.learn(0, 1);
      assertThat(channel.readAll()).isEqualTo(writer.acknowledged());
    }
  }

  /** It cannot know that the topic is not someone's data, which compaction would destroy. */
  @Test
  void aWriterThatNeverUsedTheTopicReportsItsPolicyAndLeavesIt() throws Exception {
    channel.topics().createNamed(channel.tables(), 1, Map.of("cleanup.policy", "delete"));
    channel.topics().sendValues(channel.tables(), List.of(new byte[1]));
    long risks = Counters.writer(Outages.RISKS);

    try (Writer writer = new Writer(channel)) {
      Outages.assertStaysStandalone(writer);
    }

    assertThat(Counters.writer(Outages.RISKS)).isGreaterThan(risks);
    assertThat(policy()).isEqualTo("delete");
  }

  @Test
  void aTombstoneErasesASetThatIsNoLongerInUse() throws Exception {
    try (Writer writer = new Writer(channel)) {
      byte[] earlier = writer.learn(0, 0).key().getBytes(UTF_8);
      writer.learn(0, 1);

      channel.topics().send(List.of(new ProducerRecord<>(channel.tables(), earlier, null)));
      // A repair shows that the writer has looked at the topic since.
      long repairs = Counters.writer(Outages.REPAIRS);
      channel.setTablesPolicy("delete");
      Cluster.await().until(() -> Counters.writer(Outages.REPAIRS) > repairs);

      assertThat(channel.topics().read(channel.tables()))
          .filteredOn(set -> Arrays.equals(set.key(), earlier))
          .last()
          .matches(set -> set.value() == null);
    }
  }

  /** Returns the ids in the log, whose first records need a set that is no longer in use. */
  private List<Long> writeWithTwoSets(Writer writer) {
    writer.learn(0, 0);
    writer.learn(0, 1);
    return channel.deleteKeyFrame();
  }

  private String policy() {
    ConfigResource topic = new ConfigResource(ConfigResource.Type.TOPIC, channel.tables());
    return channel
        .admin(admin -> admin.describeConfigs(List.of(topic)).values().get(topic))
        .get("cleanup.policy")
        .value();
  }
}

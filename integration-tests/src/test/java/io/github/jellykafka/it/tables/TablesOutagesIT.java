package io.github.jellykafka.it.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jellykafka.cli.embedded.Broker;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.RecordKind;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.Topics;
import io.github.jellykafka.serde.JellyConfig;
import io.github.jellykafka.serde.JellyDeserializer;
import io.github.jellykafka.serde.TablesUnavailableException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.RecordDeserializationException;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Without the tables topic, writers stay standalone and readers stop at the record that needs it.
 * Both carry on when it is back.
 */
class TablesOutagesIT {
  private static final Map<String, Object> IMPATIENT =
      Map.of(JellyConfig.FETCH_TIMEOUT, "200", JellyConfig.CONFIRM_INTERVAL, "1000");
  private static final String STORE_FAILURES = "table-store-failures-total";

  /** A broker that enforces ACLs, and that tests may kill. */
  private static Broker own;

  @BeforeAll
  static void startBroker() {
    // A killed broker can register again only when its session has ended.
    Map<String, String> session =
        Map.of("broker.session.timeout.ms", "4000", "broker.heartbeat.interval.ms", "500");
    own = Cluster.newSaslBroker(List.of("writer", "reader"), session);
  }

  @BeforeEach
  void restartBrokerIfATestLeftItDead() {
    own.start();
  }

  @AfterAll
  static void stopBroker() {
    own.close();
  }

  @Test
  void theTopicIsDeletedAndTheWriterStoresItsTablesAgain() throws Exception {
    Channel channel = Channel.create(2).with(IMPATIENT);
    try (Writer writer = new Writer(channel)) {
      List<Long> left = writeDependentFrames(writer, channel);
      // Records on another partition must not be lost around the one that fails.
      try (Writer plain = new Writer(channel.with(Map.of(JellyConfig.TABLES_TOPIC, "")))) {
        plain.send(1, 1, 20);
        left.addAll(plain.acknowledged());
      }
      // A confirmation that is under way could create the topic again.
      Cluster.await().during(Duration.ofSeconds(1)).until(() -> deleteTables(channel));

      try (var consumer = channel.consumer()) {
        consumer.assign(List.of(channel.partition(0), channel.partition(1)));
        List<Long> read = assertStops(consumer, channel, "does not exist", 3);
        assertThat(topicNames(channel)).doesNotContain(channel.tables());

        Cluster.await()
            .until(
                () -> {
                  // A writer confirms its tables only while it is in use.
                  writer.serializer.serialize(channel.partition(0), Readings.batch(0));
                  return !channel.topics().read(channel.tables()).isEmpty();
                });

        read.addAll(Channel.take(consumer, left.size() - read.size()));
        assertThat(read).containsExactlyInAnyOrderElementsOf(left);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"delete", "compact,delete"})
  void theTopicIsNotCompacted(String policy) throws Exception {
    Channel channel = Channel.create(1);
    channel.topics().createNamed(channel.tables(), 1, Map.of("cleanup.policy", policy));
    try (Writer writer = new Writer(channel)) {
      assertStaysStandalone(writer);
      assertThat(channel.topics().read(channel.tables())).isEmpty();

      channel.configure(ConfigResource.Type.TOPIC, channel.tables(), "cleanup.policy", "compact");

      writer.learn(0, 0);
      assertEquals(writer.acknowledged(), channel.readAll());
    }
  }

  @Test
  void theTopicStopsBeingCompactedUnderARunningWriter() throws Exception {
    Channel channel = Channel.create(1).with(IMPATIENT);
    try (Writer writer = new Writer(channel)) {
      writer.learn(0, 0);
      long failures = Counters.writer(STORE_FAILURES);

      channel.configure(ConfigResource.Type.TOPIC, channel.tables(), "cleanup.policy", "delete");

      writer.sendUntil(
          0, 0, info -> info.reference() == null && Counters.writer(STORE_FAILURES) > failures);
      assertStaysStandalone(writer);
      assertEquals(writer.acknowledged(), channel.readAll());
    }
  }

  @Test
  void aclsDenyTheTopic() throws Exception {
    Channel channel = Channel.create(new Topics(own), 1, Map.of());
    allow(channel, "writer", channel.data(), AclOperation.WRITE);
    allow(channel, "reader", channel.data(), AclOperation.READ);
    try (Writer writer = new Writer(channel.with(Cluster.saslClient(own, "writer")))) {
      assertStaysStandalone(writer);
      // The topic is missing, and the writer may do all but create it.
      allow(channel, "writer", channel.tables(), AclOperation.WRITE);
      allow(channel, "writer", channel.tables(), AclOperation.DESCRIBE_CONFIGS);
      assertStaysStandalone(writer);
      assertThat(topicNames(channel)).doesNotContain(channel.tables());
      allow(channel, "writer", channel.tables(), AclOperation.CREATE);
      List<Long> left = writeDependentFrames(writer, channel);

      Channel reader = channel.with(Cluster.saslClient(own, "reader")).with(IMPATIENT);
      try (var consumer = reader.consumer()) {
        consumer.assign(List.of(channel.partition(0)));
        assertThat(assertStops(consumer, channel, "Not authorized", 3)).isEmpty();

        allow(channel, "reader", channel.tables(), AclOperation.READ);

        assertEquals(left, takeWhenMended(consumer, left.size()));
      }
    }
  }

  /** The tables are on the broker that is killed, and the records on one that stays up. */
  @Test
  void theTopicIsUnreachable() throws Exception {
    Map<String, String> elsewhere =
        Map.of(JellyConfig.TABLES_CLIENT_PREFIX + "bootstrap.servers", own.bootstrapServers());
    Channel written = Channel.create(1).with(elsewhere);
    Channel fresh = Channel.create(1).with(elsewhere);
    List<Long> left;
    try (Writer writer = new Writer(written)) {
      left = writeDependentFrames(writer, written);
    }
    own.process().kill();

    try (Writer writer = new Writer(fresh);
        var consumer = written.with(IMPATIENT).consumer()) {
      assertThat(writer.send(0, 0, 300)).containsOnly(RecordKind.STANDALONE);
      consumer.assign(List.of(written.partition(0)));
      assertThat(assertStops(consumer, written, written.tables(), 1)).isEmpty();
      assertThat(writer.send(0, 0, 300)).containsOnly(RecordKind.STANDALONE);

      own.start();

      assertEquals(left, takeWhenMended(consumer, left.size()));
      writer.learn(0, 0);
      assertEquals(writer.acknowledged(), fresh.readAll());
    }
  }

  @Test
  void theBrokerRestartsUnderAWriterAndAReader() throws Exception {
    Channel channel = Channel.create(new Topics(own), 1, Map.of());
    try (Writer writer = new Writer(channel);
        var consumer = channel.consumer()) {
      consumer.assign(List.of(channel.partition(0)));
      writer.learn(0, 0);
      List<Long> read = Channel.take(consumer, writer.attempts());
      long firstDependent = channel.firstDependentOffset();

      writer.send(0, 0, 100);
      own.process().kill();
      // These wait in the producer, and their new tables cannot be stored yet.
      assertThat(writer.send(0, 1, 700)).contains(RecordKind.DEPENDENT);
      own.start();
      writer.learn(0, 1);

      List<Long> all = writer.acknowledged();
      read.addAll(Channel.take(consumer, all.size() - read.size()));
      assertEquals(all, read);
      channel.deleteKeyFrame();
      assertEquals(all.subList((int) firstDependent, all.size()), channel.readAll());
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

  /** Leaves partition 0 starting with dependent frames, and returns the ids in it. */
  private static List<Long> writeDependentFrames(Writer writer, Channel channel) {
    writer.learn(0, 0);
    writer.send(0, 0, 20);
    writer.producer.flush();
    return new ArrayList<>(channel.deleteKeyFrame());
  }

  /** Sends until an attempt to store tables has failed, and some more. */
  private static void assertStaysStandalone(Writer writer) {
    long failures = Counters.writer(STORE_FAILURES);
    writer.sendUntil(
        0,
        0,
        info -> {
          assertEquals(RecordKind.STANDALONE, info.kind());
          return Counters.writer(STORE_FAILURES) > failures;
        });
    assertThat(writer.send(0, 0, 50)).containsOnly(RecordKind.STANDALONE);
  }

  /** Polls through this many failures at one record, and returns what other partitions gave. */
  private static List<Long> assertStops(
      KafkaConsumer<byte[], RdfBatch> consumer, Channel channel, String cause, int times) {
    long offset = channel.firstDependentOffset();
    List<Long> read = new ArrayList<>();
    AtomicInteger failures = new AtomicInteger();
    Channel.until(
        () -> {
          try {
            consumer.poll(Duration.ofMillis(50)).forEach(r -> read.add(Readings.check(r)));
          } catch (RecordDeserializationException e) {
            assertEquals(offset, e.offset());
            assertThat(e.getCause())
                .isInstanceOf(TablesUnavailableException.class)
                .hasMessageContainingAll(channel.tables(), cause);
            failures.incrementAndGet();
          }
          return failures.get() == times;
        });
    assertEquals(offset, consumer.position(channel.partition(0)));
    return read;
  }

  /** A mended topic takes a moment to show, and the reader keeps stopping until it does. */
  private static List<Long> takeWhenMended(KafkaConsumer<byte[], RdfBatch> consumer, int count) {
    return Cluster.await()
        .ignoreException(RecordDeserializationException.class)
        .until(() -> Channel.take(consumer, count), ids -> true);
  }

  /** Whether the topic was gone already. */
  private static boolean deleteTables(Channel channel) {
    boolean exists = topicNames(channel).contains(channel.tables());
    if (exists) {
      channel.admin(admin -> admin.deleteTopics(List.of(channel.tables())).all());
    }
    return !exists;
  }

  private static Set<String> topicNames(Channel channel) {
    return channel.admin(admin -> admin.listTopics().names());
  }

  private static void allow(Channel channel, String user, String topic, AclOperation operation) {
    AclBinding acl =
        new AclBinding(
            new ResourcePattern(ResourceType.TOPIC, topic, PatternType.LITERAL),
            new AccessControlEntry("User:" + user, "*", operation, AclPermissionType.ALLOW));
    channel.admin(admin -> admin.createAcls(List.of(acl)).all());
    Cluster.await()
        .until(() -> !channel.admin(a -> a.describeAcls(acl.toFilter()).values()).isEmpty());
  }
}

package io.github.jellykafka.it.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jellykafka.cli.embedded.Broker;
import io.github.jellykafka.codec.internal.records.RecordKind;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.Topics;
import io.github.jellykafka.serde.JellyConfig;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** As {@link TablesOutagesIT}, when a broker denies the tables topic or is down. */
class BrokerOutagesIT {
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
  void aclsDenyTheTopic() throws Exception {
    Channel channel = Channel.create(new Topics(own), 1, Map.of());
    allow(channel, "writer", channel.data(), AclOperation.WRITE);
    allow(channel, "reader", channel.data(), AclOperation.READ);
    try (Writer writer = new Writer(channel.with(Cluster.saslClient(own, "writer")))) {
      Outages.assertStaysStandalone(writer);
      // The topic is missing, and the writer may do all but create it.
      allow(channel, "writer", channel.tables(), AclOperation.WRITE);
      allow(channel, "writer", channel.tables(), AclOperation.DESCRIBE_CONFIGS);
      Outages.assertStaysStandalone(writer);
      assertThat(Outages.topicNames(channel)).doesNotContain(channel.tables());
      allow(channel, "writer", channel.tables(), AclOperation.CREATE);
      List<Long> left = Outages.writeDependentFrames(writer, channel);

      Channel reader = channel.with(Cluster.saslClient(own, "reader")).with(Outages.IMPATIENT);
      try (var consumer = reader.consumer()) {
        consumer.assign(List.of(channel.partition(0)));
        assertThat(Outages.assertStops(consumer, channel, "Not authorized", 3)).isEmpty();

        allow(channel, "reader", channel.tables(), AclOperation.READ);

        assertEquals(left, Outages.takeWhenMended(consumer, left.size()));
      }
    }
  }

  @Test
  void aWriterThatMayNotMendTheTopicReportsTheRiskAndKeepsItsSetsInIt() throws Exception {
    Channel channel = Channel.create(new Topics(own), 1, Map.of());
    channel.topics().createNamed(channel.tables(), 1, Map.of("cleanup.policy", "compact"));
    allow(channel, "writer", channel.data(), AclOperation.WRITE);
    allow(channel, "writer", channel.tables(), AclOperation.WRITE);
    allow(channel, "writer", channel.tables(), AclOperation.DESCRIBE_CONFIGS);
    Channel limited = channel.with(Cluster.saslClient(own, "writer")).with(Outages.IMPATIENT);
    try (Writer writer = new Writer(limited)) {
      List<Long> left = Outages.writeDependentFrames(writer, channel);

      awaitRisk(() -> channel.setTablesPolicy("delete"));
      channel.expireTables();
      assertEquals(left, channel.readAll());
      writer.sendUntil(0, 0, info -> info.reference() == null);

      channel.setTablesPolicy("compact");
      writer.sendUntil(0, 0, info -> info.reference() != null);
      awaitRisk(channel::deleteTables);
      allow(channel, "writer", channel.tables(), AclOperation.CREATE);
      assertThat(channel.readAll()).containsAll(left);
    }
  }

  private static void awaitRisk(Runnable cause) {
    long risks = Counters.writer(Outages.RISKS);
    cause.run();
    Cluster.await().until(() -> Counters.writer(Outages.RISKS) > risks);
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
      left = Outages.writeDependentFrames(writer, written);
    }
    own.process().kill();

    try (Writer writer = new Writer(fresh);
        var consumer = written.with(Outages.IMPATIENT).consumer()) {
      assertThat(writer.send(0, 0, 300)).containsOnly(RecordKind.STANDALONE);
      consumer.assign(List.of(written.partition(0)));
      assertThat(Outages.assertStops(consumer, written, written.tables(), 1)).isEmpty();
      assertThat(writer.send(0, 0, 300)).containsOnly(RecordKind.STANDALONE);

      own.start();

      assertEquals(left, Outages.takeWhenMended(consumer, left.size()));
      writer.learn(0, 0);
      assertEquals(writer.acknowledged(), fresh.readAll());
    }
  }

  @Test
  void theBrokerRestartsUnderAWriterAndAReader() throws Exception {
    Channel channel = Channel.create(new Topics(own), 1, Map.of());
    // A producer that drops its metadata would block this thread until the broker is back.
    Channel keepingMetadata = channel.with(Map.of("metadata.recovery.strategy", "none"));
    try (Writer writer = new Writer(keepingMetadata);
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

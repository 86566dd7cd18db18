package io.github.jellykafka.it.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordKind;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.serde.JellyConfig;
import io.github.jellykafka.serde.TablesUnavailableException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.errors.RecordDeserializationException;

/** What writers and readers must do while they cannot use the tables topic. */
final class Outages {
  static final Map<String, Object> IMPATIENT =
      Map.of(JellyConfig.FETCH_TIMEOUT, "200", JellyConfig.CONFIRM_INTERVAL, "1000");
  static final String STORE_FAILURES = "table-store-failures-total";

  static final String RISKS = "table-risks-total";
  static final String REPAIRS = "table-repairs-total";

  private Outages() {}

  /** Leaves partition 0 starting with dependent frames, and returns the ids in it. */
  static List<Long> writeDependentFrames(Writer writer, Channel channel) {
    writer.learn(0, 0);
    writer.send(0, 0, 20);
    writer.producer.flush();
    return new ArrayList<>(channel.deleteKeyFrame());
  }

  /** Sends until an attempt to store tables has failed, and some more. */
  static void assertStaysStandalone(Writer writer) {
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
  static List<Long> assertStops(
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
  static List<Long> takeWhenMended(KafkaConsumer<byte[], RdfBatch> consumer, int count) {
    return Cluster.await()
        .ignoreException(RecordDeserializationException.class)
        .until(() -> Channel.take(consumer, count), ids -> true);
  }

  static Set<String> topicNames(Channel channel) {
    return channel.admin(admin -> admin.listTopics().names());
  }
}

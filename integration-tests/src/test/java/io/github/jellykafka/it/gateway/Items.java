package io.github.jellykafka.it.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordEncoder;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.Rdf;
import io.github.jellykafka.it.Topics;
import io.github.jellykafka.serde.JellyDeserializer;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.jena.riot.Lang;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sys.JenaSystem;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Test data whose items are told apart by a number. */
final class Items {
  private static final Pattern NUMBER = Pattern.compile("urn:item:(\\d+)");

  static {
    JenaSystem.init();
  }

  private Items() {}

  static String text(int number) {
    return "<urn:item:%d> <urn:p> \"x\" .\n".formatted(number);
  }

  static ProducerRecord<byte[], byte[]> record(String topic, int partition, String trig) {
    return new ProducerRecord<>(topic, partition, null, jelly(trig));
  }

  static byte[] jelly(String trig) {
    return new RecordEncoder(JellyOptions.columns())
        .encode(RdfBatch.of(Rdf.parse(trig, Lang.TRIG)));
  }

  /** Sends the items with these numbers, each to the partition of its remainder. */
  static void send(String topic, int partitions, int from, int to) {
    Topics.shared()
        .send(
            IntStream.range(from, to)
                .mapToObj(n -> record(topic, n % partitions, text(n)))
                .toList());
  }

  static List<Integer> numbers(String text) {
    return NUMBER.matcher(text).results().map(match -> Integer.valueOf(match.group(1))).toList();
  }

  static List<Integer> numbers(List<Reply.Event> events) {
    return numbers(events.stream().map(Reply.Event::data).collect(Collectors.joining("\n")));
  }

  static List<Integer> range(int from, int to) {
    return IntStream.range(from, to).boxed().toList();
  }

  static JsonObject mark(String line) {
    return JsonParser.parseString(line.substring(line.indexOf('{'))).getAsJsonObject();
  }

  /**
   * The statements that a worker has written to a topic by now. The markers of a transaction follow
   * its commit, so they are waited for; later records do not count.
   */
  static List<Quad> stored(String topic) {
    Topics topics = Topics.shared();
    Map<TopicPartition, Long> ends = topics.endOffsets(topic);
    try (var committed = topics.consumer(new ByteArrayDeserializer(), Map.of())) {
      Cluster.await()
          .until(
              () ->
                  committed.endOffsets(ends.keySet()).entrySet().stream()
                      .allMatch(end -> end.getValue() >= ends.get(end.getKey())));
    }
    return topics
        .read(
            topic,
            new JellyDeserializer(topics.settings(Map.of("jelly.tables.topic", "jelly-tables"))))
        .stream()
        .filter(record -> record.offset() < ends.get(new TopicPartition(topic, record.partition())))
        .flatMap(record -> record.value().quads().stream())
        .toList();
  }

  static String header(ConsumerRecord<?, ?> record, String name) {
    Header header = record.headers().lastHeader(name);
    return header == null ? null : new String(header.value(), UTF_8);
  }
}

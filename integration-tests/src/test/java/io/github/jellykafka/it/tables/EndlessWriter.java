package io.github.jellykafka.it.tables;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.serde.JellyConfig;
import io.github.jellykafka.serde.JellySerializer;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A program that writes until it is killed, and prints the id of each acknowledged record. */
public final class EndlessWriter {
  static final String ACKNOWLEDGED = "acknowledged ";

  private EndlessWriter() {}

  /** A producer that is configured by class names, and so gives no partition hint. */
  static KafkaProducer<byte[], RdfBatch> producer(Map<String, Object> settings) {
    Map<String, Object> all = new HashMap<>(settings);
    all.put("key.serializer", ByteArraySerializer.class.getName());
    all.put("value.serializer", JellySerializer.class.getName());
    return new KafkaProducer<>(all);
  }

  static ProducerRecord<byte[], RdfBatch> record(String topic, long id) {
    return Readings.labelled(new ProducerRecord<>(topic, Readings.batch(id)), id);
  }

  /** The vocabulary keeps changing, so that tables are being learned or stored at any time. */
  static long id(long number) {
    return Readings.id((int) (number / 600), number);
  }

  /** The arguments are the broker, the data topic and the tables topic. */
  public static void main(String[] arguments) throws Exception {
    var producer =
        producer(Map.of("bootstrap.servers", arguments[0], JellyConfig.TABLES_TOPIC, arguments[2]));
    for (long number = 0; ; number++) {
      Future<RecordMetadata> sent = producer.send(record(arguments[1], id(number)));
      if (number % 20 == 0) {
        sent.get();
        System.out.println(ACKNOWLEDGED + id(number) + ".");
      }
    }
  }
}

package io.github.jellykafka.gateway.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.connect.JellyConverter;
import io.github.jellykafka.connect.RdfValues;
import io.github.jellykafka.gateway.model.Item;
import io.github.jellykafka.gateway.model.Mark;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Opens the clients with which a server reads topics, and reads their records as items. */
public final class KafkaAccess implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(KafkaAccess.class);

  private final Map<String, Object> settings;
  private final JellyConverter converter = new JellyConverter();
  private final Admin admin;

  /**
   * Opens an admin client.
   *
   * @param settings those of a consumer and of the converter, together
   */
  public KafkaAccess(Map<String, Object> settings) {
    this.settings = settings;
    converter.configure(settings, false);
    admin = Admin.create(settings);
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
    converter.close();
  }

  KafkaFuture<TopicDescription> describe(String topic) {
    return requireNonNull(admin.describeTopics(List.of(topic)).topicNameValues().get(topic));
  }

  KafkaConsumer<byte[], byte[]> consumer(Map<String, Object> defaults) {
    Map<String, Object> config = new HashMap<>(defaults);
    config.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
    config.putAll(settings);
    config.remove(ConsumerConfig.GROUP_ID_CONFIG);
    config.remove(ConsumerConfig.CLIENT_ID_CONFIG);
    config.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
    config.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
    // A reset would skip records without a word.
    config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
    return new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
  }

  /** The record's item; null for a tombstone. */
  @Nullable Item item(ConsumerRecord<byte[], byte[]> record) {
    if (record.value() == null) {
      return null;
    }
    Header header = record.headers().lastHeader(RdfValues.SOURCE_HEADER);
    String source =
        header == null || header.value() == null
            ? "kafka:" + record.topic()
            : new String(header.value(), UTF_8);
    Function<RdfBatch, Item> item =
        batch -> Item.of(record.partition(), record.offset(), record.timestamp(), source, batch);
    try {
      return item.apply(statements(record));
    } catch (DataException e) {
      LOG.warn(
          "Topic {}, partition {}, offset {} is served as an error: {}",
          record.topic(),
          record.partition(),
          record.offset(),
          e.getMessage());
      return item.apply(Mark.NO_STATEMENTS).failed("is not RDF that can be read");
    }
  }

  private RdfBatch statements(ConsumerRecord<byte[], byte[]> record) {
    SchemaAndValue value =
        converter.toConnectData(record.topic(), record.headers(), record.value());
    if (!RdfValues.SCHEMA.equals(value.schema())) {
      throw new DataException("It is an RDF Patch, not statements");
    }
    return requireNonNull(
        RdfValues.toBatch(
            new SinkRecord(
                record.topic(),
                record.partition(),
                null,
                null,
                value.schema(),
                value.value(),
                record.offset())));
  }
}

package io.github.jellykafka.streams;

import static io.github.jellykafka.functions.Trig.batch;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.functions.Trig;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.streams.errors.StreamsException;
import org.apache.kafka.streams.processor.TimestampExtractor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PredicateTimestampExtractorTest {
  private static final long KAFKA_TIME = 42;
  private static final PredicateTimestampExtractor AT =
      new PredicateTimestampExtractor(Trig.NS + "at");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "'2026-03-01T12:00:00.1239Z'^^xsd:dateTime          | 2026-03-01T12:00:00.123Z",
        "'2026-03-01T12:00:00+02:00'^^xsd:dateTimeStamp     | 2026-03-01T10:00:00Z",
        "'2026-03-01T12:00:00'^^xsd:dateTime                | 2026-03-01T12:00:00Z",
        "'2026-02-28T24:00:00Z'^^xsd:dateTime               | 2026-03-01T00:00:00Z",
        "'2026-03-01'^^xsd:date                             | 2026-03-01T00:00:00Z",
        "'2026-03-01T12:00:00Z'                             | 2026-03-01T12:00:00Z",
        "1500                                               | 1970-01-01T00:00:01.500Z",
        "'2000'^^xsd:long, 3000, 1000                       | 1970-01-01T00:00:03Z"
      })
  void readsTimesFromEachValueType(String objects, Instant expected) {
    RdfBatch batch = batch(":a :other 9999999999999 ; :at " + objects + " .");
    for (Object value : new Object[] {batch, batch.toGraph(), batch.toDataset()}) {
      assertThat(extract(AT, value)).isEqualTo(expected.toEpochMilli());
    }
  }

  @Test
  void looksInNamedGraphs() {
    assertThat(extract(AT, batch(":g { :a :at 7 }").toDataset())).isEqualTo(7);
  }

  @Test
  void aRecordWithoutThePredicateKeepsItsKafkaTime() {
    assertThat(extract(AT, batch(":a :other 7 ."))).isEqualTo(KAFKA_TIME);
    assertThat(extract(AT, null)).isEqualTo(KAFKA_TIME);
    assertThat(extract(AT, "not RDF")).isEqualTo(KAFKA_TIME);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ":noon",
        "'noon'",
        "'12:00:00'^^xsd:time",
        "'2026'^^xsd:gYear",
        "'2026-02-30'^^xsd:date",
        "'1969-12-31'^^xsd:date",
        "'999999999-01-01'^^xsd:date",
        "99999999999999999999"
      })
  void whatIsNoTimeIsAnErrorUnlessLenient(String object) {
    RdfBatch batch = batch(":a :at " + object + " .");
    assertThatThrownBy(() -> extract(AT, batch))
        .isInstanceOf(StreamsException.class)
        .hasMessageContaining("Topic t, partition 1, offset 2");
    assertThat(extract(AT.lenient(), batch)).isEqualTo(KAFKA_TIME);
  }

  @Test
  void asTheDefaultItNeedsItsPredicate() {
    assertThatThrownBy(() -> new PredicateTimestampExtractor().configure(Map.of()))
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining(JellyStreamsConfig.TIMESTAMP_PREDICATE);
  }

  private static long extract(TimestampExtractor extractor, Object value) {
    return extractor.extract(
        new ConsumerRecord<>(
            "t",
            1,
            2,
            KAFKA_TIME,
            TimestampType.CREATE_TIME,
            0,
            0,
            null,
            value,
            new RecordHeaders(),
            Optional.empty()),
        -1);
  }
}

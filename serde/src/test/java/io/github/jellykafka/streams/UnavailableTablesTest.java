package io.github.jellykafka.streams;

import static io.github.jellykafka.streams.Driver.reading;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordInfo;
import io.github.jellykafka.codec.internal.records.RecordKind;
import io.github.jellykafka.serde.JellyConfig;
import io.github.jellykafka.serde.JellySerdes;
import io.github.jellykafka.serde.JellySerializer;
import io.github.jellykafka.serde.TablesUnavailableError;
import io.github.jellykafka.serde.TablesUnavailableException;
import java.util.Map;
import java.util.Properties;
import java.util.stream.IntStream;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.errors.LogAndContinueExceptionHandler;
import org.apache.kafka.streams.errors.LogAndContinueProcessingExceptionHandler;
import org.apache.kafka.streams.errors.StreamsException;
import org.apache.kafka.streams.test.TestRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UnavailableTablesTest {
  private static final byte[] DAMAGED = {10, 99, 1};
  private static final byte[] DEPENDENT = dependentOnOtherTables();

  @ParameterizedTest
  @ValueSource(
      strings = {"deserialization.exception.handler", "default.deserialization.exception.handler"})
  void logAndContinueSkipsABadRecordButNeverAGoodOne(String setting) {
    Properties settings = Driver.settings(Map.of(setting, LogAndContinueExceptionHandler.class));
    Properties twice = JellyStreams.configure(JellyStreams.configure(settings));
    try (Driver driver = new Driver(twice, UnavailableTablesTest::copy)) {
      driver.input("in").pipeInput("bad", DAMAGED);
      driver.send("in", "good", reading(1));
      assertThat(driver.records("out")).extracting(TestRecord::key).containsExactly("good");
      assertThatThrownBy(() -> driver.input("in").pipeInput("good", DEPENDENT))
          .isInstanceOf(StreamsException.class)
          .hasCauseInstanceOf(TablesUnavailableException.class);
    }
  }

  @Test
  void theHandlerAloneFailsOnABadRecordAsStreamsDoes() {
    Properties settings =
        Driver.settings(
            Map.of("deserialization.exception.handler", JellyDeserializationHandler.class));
    try (Driver driver =
        new Driver(JellyStreams.configure(settings), UnavailableTablesTest::copy)) {
      assertThatThrownBy(() -> driver.input("in").pipeInput("bad", DAMAGED))
          .isInstanceOf(StreamsException.class);
    }
  }

  @Test
  void aSerdeThatSeesAnUnguardedHandlerStopsTheApplicationItself() {
    Properties settings =
        Driver.settings(
            Map.of(
                "deserialization.exception.handler",
                LogAndContinueExceptionHandler.class.getName(),
                "default.key.serde",
                "org.apache.kafka.common.serialization.Serdes$StringSerde",
                "default.value.serde",
                JellySerdes.BatchSerde.class));
    try (Driver driver = new Driver(settings, UnavailableTablesTest::copy)) {
      driver.input("in").pipeInput("bad", DAMAGED);
      assertThatThrownBy(() -> driver.input("in").pipeInput("good", DEPENDENT))
          .isInstanceOf(TablesUnavailableError.class);
    }
  }

  @Test
  void bytesThatAreDecodedDuringProcessingAreNotSkippedEither() {
    Properties config =
        JellyStreams.configure(
            Driver.settings(
                Map.of(
                    "processing.exception.handler",
                    LogAndContinueProcessingExceptionHandler.class,
                    "default.value.serde",
                    "org.apache.kafka.common.serialization.Serdes$ByteArraySerde")));
    var reader = JellySerdes.batch(config).deserializer();
    try (Driver driver =
        new Driver(
            config,
            (builder, unused) ->
                builder.<String, byte[]>stream("in")
                    .foreach((key, bytes) -> reader.deserialize("in", bytes)))) {
      driver.input("in").pipeInput("bad", DAMAGED);
      assertThatThrownBy(() -> driver.input("in").pipeInput("good", DEPENDENT))
          .hasRootCauseInstanceOf(TablesUnavailableException.class);
    }
  }

  private static void copy(StreamsBuilder builder, Properties config) {
    builder.<String, RdfBatch>stream("in").to("out");
  }

  private static byte[] dependentOnOtherTables() {
    var writer = new JellySerializer(Map.of(JellyConfig.TABLES_TOPIC, "memory://elsewhere"));
    return IntStream.range(0, 1000)
        .mapToObj(n -> writer.serialize("in", reading(n)))
        .filter(record -> RecordInfo.of(record).kind() == RecordKind.DEPENDENT)
        .findFirst()
        .orElseThrow();
  }
}

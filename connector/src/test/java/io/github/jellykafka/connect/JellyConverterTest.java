package io.github.jellykafka.connect;

import static io.github.jellykafka.connect.SampleRecords.batch;
import static io.github.jellykafka.connect.SampleRecords.reading;
import static io.github.jellykafka.connect.SampleRecords.sinkRecord;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jellykafka.codec.FrameEncoder;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordInfo;
import io.github.jellykafka.codec.internal.records.RecordKind;
import io.github.jellykafka.serde.JellyConfig;
import io.github.jellykafka.serde.TablesUnavailableError;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JellyConverterTest {
  private final Map<String, ?> tables = newTables();

  @Test
  void nullStaysNullAndAnEmptyRecordStaysEmpty() {
    JellyConverter converter = new JellyConverter();
    assertThat(converter.fromConnectData("t", RdfValues.SCHEMA, null)).isNull();
    assertThat(converter.toConnectData("t", null).value()).isNull();
    assertThat(read(converter, write(converter, batch("")))).isEqualTo(batch(""));
  }

  @Test
  void anyonesSourceGetsTheTopicsStateAndRecordsReadInAnyOrder() {
    JellyConverter writer = converter(tables, false);
    List<byte[]> records = new ArrayList<>();
    for (int n = 0; n < 150; n++) {
      records.add(
          writer.fromConnectData("t", null, new ArrayList<>(RdfValues.toConnect(reading(n)))));
    }
    assertThat(kindOf(records.get(149))).isEqualTo(RecordKind.DEPENDENT);
    JellyConverter reader = converter(tables, false);
    for (int n = 149; n >= 0; n--) {
      assertThat(read(reader, records.get(n))).isEqualTo(reading(n));
    }
  }

  @Test
  void aRecordThatNamesItsPartitionUsesThatPartitionsState() {
    JellyConverter writer = converter(tables, false);
    List<List<RecordKind>> kinds = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (int n = 0; n < 300; n++) {
      SourceRecord pinned = new SourceRecord(Map.of(), Map.of(), "t", n % 3, null, null);
      Object value = RdfValues.newRecord(pinned, null, null, reading(n)).value();
      kinds.get(n % 3).add(kindOf(writer.fromConnectData("t", RdfValues.SCHEMA, value)));
    }
    assertThat(kinds)
        .allSatisfy(
            inOrder ->
                assertThat(inOrder.stream().distinct())
                    .endsWith(RecordKind.KEY_FRAME, RecordKind.DEPENDENT));
  }

  @Test
  void equalKeysHaveEqualBytes() {
    JellyConverter keys = converter(tables, true);
    String text = "_:b <urn:p> [] .";
    byte[] first = write(keys, reading(0));
    byte[] firstText = keys.fromConnectData("t", Schema.STRING_SCHEMA, text);
    IntStream.range(1, 150).forEach(n -> write(keys, reading(n)));
    assertThat(write(keys, reading(0))).isEqualTo(first);
    assertThat(keys.fromConnectData("t", Schema.STRING_SCHEMA, text)).isEqualTo(firstText);
  }

  @Test
  void blankNodesOfAnotherLibrarysJellyMergeInEqualKeysButNotInEqualValues() {
    byte[] foreign = new FrameEncoder(JellyOptions.rows()).encode(batch("_:b :p 1 .")).get(0);
    JellyConverter keys = converter(tables, true);
    JellyConverter values = converter(tables, false);
    assertThat(keys.fromConnectData("t", null, foreign))
        .isEqualTo(keys.fromConnectData("t", null, foreign));
    assertThat(read(values, values.fromConnectData("t", null, foreign)))
        .isNotEqualTo(read(values, values.fromConnectData("t", null, foreign)));
  }

  @Test
  void threadsShareAConverter() {
    JellyConverter converter = converter(tables, false);
    IntStream.range(0, 600)
        .parallel()
        .forEach(
            n -> assertThat(read(converter, write(converter, reading(n)))).isEqualTo(reading(n)));
  }

  @Test
  void unavailableTablesRaiseWhatNoToleranceCovers() {
    JellyConverter writer = converter(tables, false);
    List<byte[]> records =
        IntStream.range(0, 150).mapToObj(n -> write(writer, reading(n))).toList();
    assertThatThrownBy(() -> read(converter(newTables(), false), records.get(149)))
        .isInstanceOf(TablesUnavailableError.class)
        .isNotInstanceOf(Exception.class);

    byte[] keyFrame =
        records.stream().filter(r -> kindOf(r) == RecordKind.KEY_FRAME).findFirst().orElseThrow();
    assertThatThrownBy(() -> read(converter(Map.of(), false), keyFrame))
        .isInstanceOf(TablesUnavailableError.class)
        .hasMessageContaining(JellyConfig.TABLES_TOPIC);
    assertThatThrownBy(() -> RdfValues.toBatch(sinkRecord(Schema.BYTES_SCHEMA, keyFrame)))
        .isInstanceOf(TablesUnavailableError.class);
  }

  @Test
  void aDamagedRecordOrAValueThatIsNoRdfIsBadData() {
    JellyConverter converter = new JellyConverter();
    byte[] record = write(converter, reading(1));
    assertThatThrownBy(() -> read(converter, Arrays.copyOf(record, record.length / 2)))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("topic t");
    assertThatThrownBy(() -> converter.fromConnectData("t", null, Map.of("id", 1)))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("JsonToRdf");
  }

  @ParameterizedTest
  @CsvSource({
    "jelly.tables.topic, tables, value.converter.bootstrap.servers",
    "input.format, csv, nquads",
    "output.format, csv, nquads",
    "input.base.iri, relative, scheme",
    "input.jsonld.contexts, urn:context=missing.jsonld, readable file"
  })
  void aBadSettingFailsAtTheStart(String name, String value, String message) {
    assertThatThrownBy(() -> converter(Map.of(name, value), false))
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining(message);
  }

  static JellyConverter converter(Map<String, ?> settings, boolean isKey) {
    JellyConverter converter = new JellyConverter();
    converter.configure(settings, isKey);
    return converter;
  }

  static Map<String, ?> newTables() {
    return Map.of(
        JellyConfig.TABLES_TOPIC, "memory://" + UUID.randomUUID(), JellyConfig.FETCH_TIMEOUT, "1");
  }

  static byte[] write(JellyConverter converter, RdfBatch batch) {
    return converter.fromConnectData("t", RdfValues.SCHEMA, RdfValues.toConnect(batch));
  }

  private static RdfBatch read(JellyConverter converter, byte[] record) {
    SchemaAndValue data = converter.toConnectData("t", record);
    return RdfValues.toBatch(sinkRecord(data.schema(), data.value()));
  }

  private static RecordKind kindOf(byte[] record) {
    return RecordInfo.of(record).kind();
  }
}

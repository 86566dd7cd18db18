package io.github.jellykafka.connect.transforms;

import static io.github.jellykafka.connect.SampleRecords.NS;
import static io.github.jellykafka.connect.SampleRecords.PREFIXES;
import static io.github.jellykafka.connect.SampleRecords.batch;
import static io.github.jellykafka.connect.SampleRecords.sinkRecord;
import static io.github.jellykafka.connect.transforms.Configured.with;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jellykafka.connect.RdfValues;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.data.Date;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.data.Time;
import org.apache.kafka.connect.data.Timestamp;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Ordinary connectors' data into RDF, and out of it. */
class StructsTest {
  private static final String CONTEXT = "{\"@vocab\": \"" + NS + "\",\r\n\"id\": null}";
  private static final String VALUES = PREFIXES + "SELECT ?v ?unbound { ?s :p ?v } ORDER BY ?v";

  @Test
  void aStructKeepsItsTypesAndDigits() {
    Schema place = SchemaBuilder.struct().field("name", Schema.STRING_SCHEMA).build();
    Schema schema =
        SchemaBuilder.struct()
            .field("id", Schema.INT64_SCHEMA)
            .field("price", Decimal.schema(2))
            .field("ratio", Schema.FLOAT32_SCHEMA)
            .field("peak", Schema.FLOAT64_SCHEMA)
            .field("ok", Schema.BOOLEAN_SCHEMA)
            .field("at", Timestamp.SCHEMA)
            .field("days", SchemaBuilder.array(Date.SCHEMA).build())
            .field("time", Time.SCHEMA)
            .field("raw", Schema.BYTES_SCHEMA)
            .field("unset", SchemaBuilder.string().optional().defaultValue("default").build())
            .field("place", place)
            .build();
    Struct struct =
        new Struct(schema)
            .put("id", Long.MAX_VALUE)
            .put("price", new BigDecimal("12345678901234567.80"))
            .put("ratio", 0.1f)
            .put("peak", Double.NEGATIVE_INFINITY)
            .put("ok", true)
            .put("at", date("2026-03-01T12:00:00.500Z"))
            .put("days", List.of(date("2026-03-01T00:00:00Z")))
            .put("time", date("1970-01-01T08:30:00Z"))
            .put("raw", new byte[] {1, 2})
            .put("place", new Struct(place).put("name", "a \"lab\""));
    JsonToRdf<SinkRecord> map =
        with(
            new JsonToRdf<>(), "context", CONTEXT, "subject", NS + "s{id}", "subject.type", "Item");
    var expected =
        batch(
            """
            :s9223372036854775807 a :Item ; :price 12345678901234567.80 ; :ratio 1.0E-1 ;
              :peak '-INF'^^xsd:double ; :ok true ; :at '2026-03-01T12:00:00.500Z'^^xsd:dateTime ;
              :days '2026-03-01'^^xsd:date ; :time '08:30:00'^^xsd:time ;
              :raw 'AQI='^^xsd:base64Binary ; :place [ :name 'a "lab"' ] .
            """);
    var actual = RdfValues.toBatch(map.apply(sinkRecord(schema, struct)));
    assertThat(actual.toGraph().isIsomorphicWith(expected.toGraph()))
        .as("%s", actual.quads())
        .isTrue();
  }

  @Test
  void jsonComesAsTextBytesOrAMapAndTheContextFromAFile(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("my context.JSONLD"), "\uFEFF" + CONTEXT);
    JsonToRdf<SinkRecord> map =
        with(new JsonToRdf<>(), "context.file", file.toString(), "subject", NS + "s{id}");
    String json = "{\"id\": 1, \"p\": \"ü\"}";
    for (Object value : List.of(json, json.getBytes(UTF_8), Map.of("id", 1, "p", "ü"))) {
      assertThat(RdfValues.toBatch(map.apply(sinkRecord(null, value))))
          .isEqualTo(batch(":s1 :p 'ü' ."));
    }
    assertThatThrownBy(() -> map.apply(sinkRecord(null, "{")))
        .isInstanceOf(DataException.class)
        .hasMessageContainingAll("offset 7", "not JSON");
  }

  @Test
  void aRowBecomesAStructWithTheDeclaredTypes() {
    SparqlSelect<SinkRecord> select =
        with(
            new SparqlSelect<>(),
            "query",
            PREFIXES + "SELECT * { ?s :i ?i ; :l ?l ; :f ?f ; :d ?d ; :b ?b ; :t ?t }",
            "types",
            "i:int32, ?l:int64, f:float64, d:decimal(2), b:boolean, t:timestamp");
    SinkRecord result =
        select.apply(
            sinkRecord(
                ":s :i +01 ; :l 9007199254740993 ; :f 21 ; :d 1.5 ; :b '1'^^xsd:boolean ;"
                    + " :t '2026-03-01T13:00:00+01:00'^^xsd:dateTime ."));
    Struct row = (Struct) result.value();
    assertThat(result.valueSchema().fields().stream().map(row::get))
        .containsExactly(
            NS + "s",
            1,
            9007199254740993L,
            21.0,
            new BigDecimal("1.50"),
            true,
            date("2026-03-01T12:00:00Z"));
  }

  @Test
  void noRowIsDroppedAndSeveralNeedAnArray() {
    SparqlSelect<SinkRecord> one = with(new SparqlSelect<>(), "query", VALUES);
    assertThat(one.apply(sinkRecord(":s :other 1 ."))).isNull();
    assertThatThrownBy(() -> one.apply(sinkRecord(":s :p 1, 2 .")))
        .hasMessageContaining("rows=all");

    SparqlSelect<SinkRecord> all = with(new SparqlSelect<>(), "query", VALUES, "rows", "all");
    List<Struct> rows = ((Struct) all.apply(sinkRecord(":s :p 2, _:b .")).value()).getArray("rows");
    assertThat(rows).extracting(row -> row.get("v")).containsExactly("_:b", "2");
    assertThat(rows).extracting(row -> row.get("unbound")).containsOnlyNulls();
  }

  @ParameterizedTest
  @CsvSource({
    "int32, 2147483648",
    "int64, 1.5",
    "float64, :warm",
    "decimal(1), 1.25",
    "decimal(1), 1e999999999",
    "boolean, 2",
    "timestamp, 2026"
  })
  void aValueThatDoesNotFitIsAnErrorAndNeverRounded(String type, String term) {
    SparqlSelect<SinkRecord> select =
        with(new SparqlSelect<>(), "query", VALUES, "types", "v:" + type);
    assertThatThrownBy(() -> select.apply(sinkRecord(":s :p " + term + " .")))
        .isInstanceOf(DataException.class)
        .hasMessageContainingAll("?v is", type);
  }

  @ParameterizedTest
  @CsvSource({"typo:int32, typo", "v:number, number", "v, VARIABLE:TYPE"})
  void aBadTypeFailsAtTheStart(String types, String message) {
    assertThatThrownBy(() -> with(new SparqlSelect<SinkRecord>(), "query", VALUES, "types", types))
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining(message);
  }

  private static java.util.Date date(String instant) {
    return java.util.Date.from(Instant.parse(instant));
  }
}

package io.github.jellykafka.streams;

import static io.github.jellykafka.functions.Trig.NS;
import static io.github.jellykafka.functions.Trig.PREFIXES;
import static io.github.jellykafka.functions.Trig.batch;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.functions.AskFilter;
import io.github.jellykafka.functions.Construct;
import io.github.jellykafka.functions.GraphSetter;
import io.github.jellykafka.functions.Grouping;
import io.github.jellykafka.functions.HeaderFilter;
import io.github.jellykafka.functions.JsonMapping;
import io.github.jellykafka.functions.Select;
import io.github.jellykafka.functions.ShapeValidator;
import io.github.jellykafka.functions.ShapeViolationException;
import io.github.jellykafka.functions.Terms;
import io.github.jellykafka.functions.VocabularyFilter;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.test.TestRecord;
import org.junit.jupiter.api.Test;

class RdfFunctionsTest {
  @Test
  void filtersKeepMatchesAndTombstones() {
    try (Driver driver =
        through(
            in ->
                in.filter(RdfFunctions.keep(new VocabularyFilter("http://www.w3.org/ns/sosa/")))
                    .filter(RdfFunctions.keep(new AskFilter("ASK { ?s ?p 1 }")))
                    .filter(RdfFunctions.keep(batch -> batch.size() == 1)))) {
      driver.send("in", "kept", batch(":a sosa:p 1 ."));
      driver.send("in", "vocabulary", batch(":a :p 1 ."));
      driver.send("in", "ask", batch(":a sosa:p 2 ."));
      driver.send("in", "own", batch(":a sosa:p 1, 2 ."));
      driver.send("in", "tombstone", null);
      assertThat(driver.records("out"))
          .extracting(TestRecord::key)
          .containsExactly("kept", "tombstone");
    }
  }

  @Test
  void recordsAreKeptByTheirSource() {
    HeaderFilter filter = HeaderFilter.oneOf(HeaderFilter.SOURCE, List.of("a"));
    try (Driver driver = through(in -> in.processValues(RdfFunctions.keepByHeaders(filter)))) {
      for (String source : List.of("a", "b")) {
        var headers = new RecordHeaders().add(HeaderFilter.SOURCE, source.getBytes(UTF_8));
        driver.input("in").pipeInput(new TestRecord<>(source, null, headers));
      }
      assertThat(driver.records("out")).extracting(TestRecord::key).containsExactly("a");
    }
  }

  @Test
  void aRecordIsRewrittenMovedAndKeyed() {
    Construct rename = new Construct(PREFIXES + "CONSTRUCT { ?s :new ?o } { ?s :old ?o }");
    try (Driver driver =
        through(
            in ->
                in.mapValues(RdfFunctions.rewrite(rename.andThen(GraphSetter.named(NS + "g"))))
                    .selectKey(RdfFunctions.keyBy(Grouping.GRAPH)))) {
      driver.send("in", "k", batch("_:b :old 1 ."));
      driver.send("in", "gone", null);
      assertThat(driver.batches("out"))
          .extracting(TestRecord::key, TestRecord::value)
          .containsExactly(tuple(NS + "g", batch(":g { _:b :new 1 }")), tuple("gone", null));
    }
  }

  @Test
  void partsOfASplitRecordStillShareTheirBlankNodes() {
    try (Driver driver = through(in -> in.flatMap(RdfFunctions.splitBy(Grouping.SUBJECT)))) {
      driver.send("in", "k", batch(":a :p _:x . :b :p _:x . _:x :p 1 ."));
      driver.send("in", "gone", null);
      assertThat(driver.batches("out"))
          .extracting(TestRecord::key, TestRecord::value)
          .containsExactly(
              tuple(NS + "a", batch(":a :p _:x . _:x :p 1 .")),
              tuple(NS + "b", batch(":b :p _:x .")),
              tuple("gone", null));
    }
  }

  @Test
  void anInvalidRecordFailsWithItsReport() {
    ShapeValidator shapes =
        new ShapeValidator(
            batch(":S sh:targetSubjectsOf :p ; sh:property [ sh:path :p ; sh:maxCount 1 ] .")
                .toGraph());
    try (Driver driver = through(in -> in.mapValues(RdfFunctions.rewrite(shapes::require)))) {
      driver.send("in", "k", batch(":a :p 1 ."));
      assertThat(driver.batches("out")).hasSize(1);
      assertThatThrownBy(() -> driver.send("in", "k", batch(":a :p 1, 2 .")))
          .rootCause()
          .isInstanceOf(ShapeViolationException.class)
          .hasMessageContaining("maxCount");
    }
  }

  @Test
  void jsonBecomesRdfAndRdfBecomesRows() {
    JsonMapping mapping = new JsonMapping("{\"@vocab\": \"" + NS + "\"}").withSubject(NS + "{id}");
    Select select = new Select(PREFIXES + "SELECT ?s ?v { ?s :v ?v } ORDER BY ?v");
    try (Driver driver =
        new Driver(
            (builder, config) ->
                builder.stream("in", Consumed.with(Serdes.String(), Serdes.String()))
                    .mapValues(RdfFunctions.rewrite(mapping))
                    .flatMapValues(RdfFunctions.rows(select))
                    .mapValues(row -> Terms.text(row.get("s")) + "=" + Terms.text(row.get("v")))
                    .to("out", Produced.valueSerde(Serdes.String())))) {
      driver.input("in").pipeInput("k", "{\"id\": 7, \"v\": [2, 1]}".getBytes(UTF_8));
      driver.input("in").pipeInput("k", (byte[]) null);
      assertThat(driver.records("out").stream().map(record -> new String(record.value(), UTF_8)))
          .containsExactly(NS + "7=1", NS + "7=2");
    }
  }

  private static Driver through(UnaryOperator<KStream<String, RdfBatch>> steps) {
    return new Driver((builder, config) -> steps.apply(builder.stream("in")).to("out"));
  }
}

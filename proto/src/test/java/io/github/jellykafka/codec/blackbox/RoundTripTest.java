package io.github.jellykafka.codec.blackbox;

import static io.github.jellykafka.codec.blackbox.Terms.assertSameStatements;
import static io.github.jellykafka.codec.blackbox.Terms.blank;
import static io.github.jellykafka.codec.blackbox.Terms.iri;
import static io.github.jellykafka.codec.blackbox.Terms.quad;
import static io.github.jellykafka.codec.blackbox.Terms.string;
import static io.github.jellykafka.codec.blackbox.Terms.tagged;
import static io.github.jellykafka.codec.blackbox.Terms.typed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.JellyWriter;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordDecoder;
import io.github.jellykafka.codec.internal.records.RecordEncoder;
import io.github.jellykafka.codec.internal.records.RecordInfo;
import io.github.jellykafka.codec.internal.records.RecordKind;
import io.github.jellykafka.codec.internal.records.TableLearner;
import io.github.jellykafka.codec.internal.tables.SharedTables;
import io.github.jellykafka.codec.internal.tables.StoredTables;
import io.github.jellykafka.proto.RdfStreamFrame;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.jena.datatypes.TypeMapper;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.Quad;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever is written is read back, with the same labels and in the same order. */
class RoundTripTest {
  @Test
  void standaloneRecordsDependOnTheBatchAlone() {
    RecordDecoder decoder = new RecordDecoder();
    Seeds.forEach(
        300,
        random -> {
          JellyOptions options = RandomRdf.options(random);
          RecordEncoder encoder = new RecordEncoder(options);
          for (RdfBatch batch : new RandomRdf(random, options).batches(4, 300)) {
            byte[] record = encoder.encode(batch);
            RdfBatch read = decoder.decode(record);

            assertSameStatements(batch, read);
            assertThat(read.prefixes().keySet())
                .containsExactlyElementsOf(batch.prefixes().keySet());
            assertThat(new RecordEncoder(options).encode(read)).isEqualTo(record);
            assertEquals(RecordKind.STANDALONE, RecordInfo.of(record).kind());
          }
        });
  }

  @Test
  void generalizedBatchesFallBackToRows() {
    RecordEncoder encoder = new RecordEncoder(JellyOptions.columns());
    RecordDecoder decoder = new RecordDecoder();
    Set<Integer> versions = new HashSet<>();
    Seeds.forEach(
        200,
        random -> {
          RdfBatch batch = new RandomRdf(random, RandomRdf.Extra.GENERALIZED, true).next(40);
          byte[] record = encoder.encode(batch);
          assertSameStatements(batch, decoder.decode(record));
          versions.add(RdfStreamFrame.parseFrom(record).getRows(0).getOptions().getVersion());
        });
    assertThat(versions).containsOnly(2, 3);
  }

  @Test
  void recordsAgainstSeveralSetsOfTablesDecodeInAnyOrder() {
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Sent(RdfBatch batch, byte[] bytes, KnownTables tables) {}
    RecordDecoder decoder = new RecordDecoder();
    Map<RecordKind, Integer> kinds = new EnumMap<>(RecordKind.class);
    Seeds.forEach(
        150,
        random -> {
          JellyOptions options = RandomRdf.columnOptions(random);
          RandomRdf rdf = new RandomRdf(random, options);
          RecordEncoder encoder = new RecordEncoder(options);
          List<Sent> log = new ArrayList<>();
          SharedTables tables = null;
          for (int set = 0; set < 3; set++) {
            tables =
                (tables == null
                    ? TableLearner.learn(rdf.batches(8, 40), options)
                    : TableLearner.union(
                        tables, TableLearner.learn(rdf.batches(8, 40), options), false));
            StoredTables stored =
                new StoredTables(tables, random.nextLong() >>> (1 + random.nextInt(63)));
            KnownTables known = new KnownTables(tables.toBytes());
            for (RdfBatch batch : rdf.batches(6, 40)) {
              byte[] record = encoder.encode(batch, stored, random.nextInt(4) == 0);
              if (record != null) {
                assertEquals(stored.reference(), RecordInfo.of(record).reference());
              }
              log.add(new Sent(batch, record == null ? encoder.encode(batch) : record, known));
            }
          }
          Collections.shuffle(log, random);
          for (Sent sent : log) {
            assertSameStatements(sent.batch(), decoder.decode(sent.bytes(), sent.tables()));
            kinds.merge(decoder.lastKind(), 1, Integer::sum);
          }
        });
    assertThat(kinds).hasSize(3).allSatisfy((kind, count) -> assertThat(count).isGreaterThan(100));
  }

  @Test
  void filesLoseNothingButTheBatchesThatWereRefused() {
    Seeds.forEach(
        300,
        random -> {
          JellyOptions options = RandomRdf.options(random);
          RandomRdf rdf = new RandomRdf(random, options);
          List<RdfBatch> written = new ArrayList<>();
          ByteArrayOutputStream file = new ByteArrayOutputStream();
          try (JellyWriter writer = new JellyWriter(file, options)) {
            for (RdfBatch batch : rdf.batches(6, 150)) {
              if (random.nextInt(3) == 0) {
                List<Quad> spoiled = new ArrayList<>(batch.quads());
                spoiled.add(quad(iri("urn:spoiled:s"), Terms.P, string("\uD800")));
                assertThatThrownBy(() -> writer.write(batch.withQuads(spoiled)))
                    .isInstanceOf(JellyException.class);
              } else {
                writer.write(batch);
                written.add(batch);
              }
            }
          }
          assertSameStatements(Terms.joined(written), Frames.readAll(file.toByteArray()));
        });
  }

  @ParameterizedTest
  @CsvSource({
    "true,128,0,1",
    "true,128,1,1",
    "true,128,2,1",
    "false,8,0,1",
    "false,8,1,1",
    "false,8,2,1"
  })
  void aBatchFarLargerThanTheSmallestTables(boolean columns, int names, int prefixes, int datatypes)
      throws IOException {
    JellyOptions options =
        (columns ? JellyOptions.columns() : JellyOptions.rows())
            .withTables(names, prefixes, datatypes);
    List<Quad> quads = new ArrayList<>();
    for (int i = 0; i < 3_000; i++) {
      Node object = i % 50 == 0 ? typed("x", "urn:type:" + i % 7) : iri("http://o/" + i + "/o");
      // Blank nodes first occur many frames into the record.
      Node subject = i > 2_000 ? blank("b" + i % 9) : iri("http://s" + i % 11 + "/n" + i);
      quads.add(Quad.create(iri("urn:g:" + i / 400), subject, iri("http://p/#p" + i % 13), object));
    }
    RdfBatch batch = RdfBatch.of(quads, Map.of("s", "http://s1/"));

    assertSameStatements(
        batch, new RecordDecoder().decode(new RecordEncoder(options).encode(batch)));
    assertSameStatements(
        batch, ModelStream.read(Frames.parse(Frames.write(options, List.of(batch)))));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 15, 16, 17, 18, 144, 16_383, 16_384, 16_385, 40_000})
  void runsOfEveryLength(int length) {
    List<Quad> quads =
        new ArrayList<>(Collections.nCopies(length, quad(Terms.S, Terms.P, Terms.O)));
    quads.addAll(Collections.nCopies(length, Quad.create(Terms.O, Terms.P, Terms.P, string("x"))));
    quads.addAll(Collections.nCopies(length, quad(blank("b"), Terms.S, string("x"))));
    RdfBatch batch = RdfBatch.of(quads);

    byte[] record = new RecordEncoder(JellyOptions.columns()).encode(batch);

    assertSameStatements(batch, new RecordDecoder().decode(record));
  }

  @Test
  void everyDatatypeThatJenaKnowsKeepsItsLexicalForms() {
    List<String> forms =
        List.of(
            "",
            " ",
            "1",
            "01",
            "1.50",
            "-0",
            "NaN",
            "true",
            "0F",
            "a  b",
            "P1Y",
            "PT0.5S",
            "2024",
            "2024-02",
            "2024-02-30",
            "10:00:00",
            "2024-02-29T24:00:00Z",
            "2024-02-29T10:00:00",
            "<a  b='c'/>",
            "<a",
            "[1, 2]",
            "{\"a\": 1}",
            "x@en",
            "x".repeat(31),
            "x".repeat(32));
    List<Quad> quads = new ArrayList<>();
    TypeMapper.getInstance()
        .listTypes()
        .forEachRemaining(
            type ->
                forms.forEach(
                    form -> quads.add(quad(Terms.S, Terms.P, typed(form, type.getURI())))));
    RecordEncoder encoder = new RecordEncoder(JellyOptions.columns());
    RecordDecoder decoder = new RecordDecoder();

    for (RdfBatch batch : Terms.cut(quads, forms.size())) {
      RdfBatch read = decoder.decode(encoder.encode(batch));
      assertSameStatements(batch, read);
      assertThat(read.quads())
          .extracting(quad -> quad.getObject().getLiteralLexicalForm())
          .isEqualTo(forms);
    }
  }

  @Test
  void neighboursThatDifferOnlyInTheirKindStayApart() {
    List<Node> objects =
        List.of(
            string("1"),
            iri("1"),
            blank("1"),
            typed("1", Terms.XSD + "int"),
            typed("1", Terms.XSD + "integer"),
            typed("01", Terms.XSD + "integer"),
            typed("1\0", Terms.XSD + "integer"),
            typed("1", "urn:Aa"),
            typed("1", "urn:BB"),
            tagged("1", "en", null),
            tagged("1", "en", "ltr"),
            tagged("1", "en", "rtl"),
            iri("urn:Aa"),
            iri("urn:BB"),
            string("Aa"),
            string("BB"),
            string(""),
            iri(""));
    RdfBatch batch = RdfBatch.of(objects.stream().map(o -> quad(Terms.S, Terms.P, o)).toList());

    RdfBatch read =
        new RecordDecoder().decode(new RecordEncoder(JellyOptions.columns()).encode(batch));

    assertEquals(batch.quads().toString(), read.quads().toString());
    assertThat(read.toGraph().size()).isEqualTo(objects.size());
    assertThat(read.toDataset().stream()).hasSameSizeAs(objects);
  }
}

package io.github.jellykafka.codec.blackbox;

import static io.github.jellykafka.codec.blackbox.RandomRdf.pick;
import static org.apache.jena.graph.Node.ANY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jellykafka.codec.FrameDecoder;
import io.github.jellykafka.codec.FrameEncoder;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.PhysicalType;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.RdfCursor;
import io.github.jellykafka.codec.RdfTerm;
import io.github.jellykafka.codec.internal.records.RecordDecoder;
import io.github.jellykafka.codec.internal.records.RecordEncoder;
import io.github.jellykafka.codec.internal.records.TableLearner;
import io.github.jellykafka.codec.internal.tables.SharedTables;
import io.github.jellykafka.codec.internal.tables.StoredTables;
import io.github.jellykafka.codec.internal.terms.FrequentIris;
import io.github.jellykafka.codec.internal.terms.PackedStatements;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.TextDirection;
import org.apache.jena.sparql.core.Quad;
import org.junit.jupiter.api.Test;

/** However a batch spells its terms, it acts as the list of its quads would. */
class PackedBatchTest {
  private static final JellyOptions OPTIONS = JellyOptions.columns();

  private final RecordEncoder encoder = new RecordEncoder(OPTIONS);
  private final RecordDecoder decoder = new RecordDecoder();
  private final FrequentIris frequent = new FrequentIris();

  @Test
  void everySpellingHasTheSameStandaloneBytes() {
    Seeds.forEach(
        150,
        random -> {
          RdfBatch batch = new RandomRdf(random, OPTIONS).next(600);
          RdfBatch respelled = respelled(respelled(batch, random), random);
          for (JellyOptions options : List.of(OPTIONS, RandomRdf.columnOptions(random))) {
            RecordEncoder any =
                new RecordEncoder(
                    options
                        .withPhysicalType(PhysicalType.QUADS)
                        .withTables(options.names(), options.prefixes(), 64));
            assertArrayEquals(any.encode(batch), any.encode(respelled));
          }
          assertThat(respelled).isEqualTo(batch).hasSameHashCodeAs(batch);
        });
  }

  /** One encoder meets batches of several shared tables, and writes against several others. */
  @Test
  void recordsMoveBetweenSharedTablesUnchanged() {
    Seeds.forEach(
        40,
        random -> {
          List<RdfBatch> topic = new RandomRdf(random, OPTIONS).batches(30, 30);
          List<StoredTables> sets =
              List.of(learned(topic, 0, 8), learned(topic, 8, 16), learned(topic, 0, 30));
          List<KnownTables> readers =
              sets.stream().map(it -> new KnownTables(it.tables().toBytes())).toList();
          int from = 0;
          int to = 0;
          for (RdfBatch batch : topic) {
            from = random.nextInt(4) == 0 ? random.nextInt(sets.size()) : from;
            to = random.nextInt(4) == 0 ? random.nextInt(sets.size()) : to;
            byte[] input = new RecordEncoder(OPTIONS).encode(batch, sets.get(from), false);
            RdfBatch read = decoder.decode(input, readers.get(from));
            byte[] output = encoder.encode(read, sets.get(to), false);
            assertEquals(batch, decoder.decode(output, readers.get(to)));
          }
        });
  }

  /** An entry that looks unused is dropped from the next tables. */
  @Test
  void anEntryThatIsStillUsedIsMarkedInEveryPeriod() {
    RdfBatch batch = Terms.batch(Terms.quad(Terms.S, Terms.P, Terms.typed("1", "urn:x:type")));
    List<String> names = List.of(Terms.P.getURI(), Terms.O.getURI());
    SharedTables tables =
        new SharedTables(OPTIONS, names, List.of("", "http://example.org/"), List.of("urn:x:type"));
    StoredTables stored = new StoredTables(tables, 0);
    RdfBatch read =
        decoder.decode(encoder.encode(batch, stored, false), new KnownTables(tables.toBytes()));
    for (RdfBatch sent : List.of(batch, batch, read, read)) {
      stored.drainUsedEntries(entry -> {});
      encoder.encode(sent, stored, false);
      List<String> used = new ArrayList<>();
      stored.drainUsedEntries(used::add);
      assertThat(used).containsExactly(Terms.P.getURI(), "http://example.org/", "urn:x:type");
    }
  }

  @Test
  void matchingAndWithoutSplitTheStatementsByTheirTerms() {
    Seeds.forEach(
        300,
        random -> {
          RdfBatch batch = new RandomRdf(random, OPTIONS).next(400);
          Quad some =
              batch.size() == 0
                  ? Terms.quad(Terms.S, Terms.P, Terms.O)
                  : batch.quads().get(random.nextInt(batch.size()));
          Node g = pick(random, ANY, some.getGraph());
          Node s = pick(random, ANY, ANY, some.getSubject(), some.getObject());
          Node p = pick(random, ANY, some.getPredicate());
          Node o = pick(random, ANY, some.getObject());
          Predicate<Quad> matches =
              quad ->
                  is(g, quad.getGraph())
                      && is(s, quad.getSubject())
                      && is(p, quad.getPredicate())
                      && is(o, quad.getObject());
          RdfBatch respelled = respelled(batch, random);
          assertActsAs(filtered(batch, matches), respelled.matching(g, s, p, o));
          assertActsAs(filtered(batch, matches.negate()), respelled.without(g, s, p, o));
        });
  }

  @Test
  void aPatternTakesJenasNamesForGraphsAndNoVariable() {
    Quad plain = Terms.quad(Terms.S, Terms.P, Terms.typed("1", Terms.XSD + "integer"));
    Quad named = Quad.create(Terms.O, Terms.S, Terms.P, Terms.typed("01", Terms.XSD + "integer"));
    RdfBatch batch = Terms.batch(plain, named);

    assertThat(batch.matching(Quad.defaultGraphNodeGenerated, ANY, ANY, ANY).quads())
        .containsExactly(plain);
    assertThat(batch.matching(Quad.unionGraph, ANY, ANY, ANY).quads()).containsExactly(named);
    assertThat(batch.matching(ANY, ANY, ANY, named.getObject()).quads()).containsExactly(named);
    assertThatThrownBy(() -> batch.matching(ANY, NodeFactory.createVariable("s"), ANY, ANY))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("subject");
  }

  @Test
  void concatJoinsBatchesOfAnySpelling() {
    Seeds.forEach(
        100,
        random -> {
          List<RdfBatch> parts = new RandomRdf(random, OPTIONS).batches(random.nextInt(6), 40);
          List<RdfBatch> respelled = parts.stream().map(it -> respelled(it, random)).toList();
          assertActsAs(Terms.joined(parts), RdfBatch.concat(respelled));
        });
  }

  @Test
  void concatLeavesOutWhatItsSelectionsHaveDropped() {
    Seeds.forEach(
        100,
        random -> {
          List<RdfBatch> expected = new ArrayList<>();
          List<RdfBatch> selections = new ArrayList<>();
          for (RdfBatch part : new RandomRdf(random, OPTIONS).batches(4, 40)) {
            int[] rows =
                IntStream.range(0, part.size()).filter(row -> random.nextInt(4) > 0).toArray();
            expected.add(part.withQuads(IntStream.of(rows).mapToObj(part.quads()::get).toList()));
            selections.add(
                part.withStatements(respelled(part, random).packed().select(rows, 0, rows.length)));
          }
          assertActsAs(Terms.joined(expected), RdfBatch.concat(selections));
        });
  }

  /** As the aggregate of a Streams application is. */
  @Test
  void aBatchThatIsFilteredAndJoinedForEverStaysSmall() {
    RdfBatch latest = Terms.batch(Terms.quad(Terms.O, Terms.P, Terms.O));
    for (int n = 0; n < 1000; n++) {
      Quad reading = Terms.quad(Terms.S, Terms.P, Terms.typed("v" + n, Terms.XSD + "token"));
      latest =
          RdfBatch.concat(List.of(latest.without(ANY, Terms.S, ANY, ANY), Terms.batch(reading)));
    }
    assertThat(latest.size()).isEqualTo(2);
    assertThat(latest.byteSize()).isLessThan(2000);
  }

  @Test
  void splitsAndOtherGraphsKeepTheStatements() {
    Seeds.forEach(
        100,
        random -> {
          RdfBatch batch = new RandomRdf(random, OPTIONS).next(400);
          PackedStatements packed = respelled(batch, random).packed();
          int groups = 1 + random.nextInt(12);
          int[] groupOfRow = random.ints(batch.size(), 0, groups).toArray();
          List<PackedStatements> parts = packed.split(groupOfRow, groups);
          int group = random.nextInt(groups);
          List<Quad> expected =
              IntStream.range(0, batch.size())
                  .filter(row -> groupOfRow[row] == group)
                  .mapToObj(batch.quads()::get)
                  .toList();
          assertActsAs(batch.withQuads(expected), batch.withStatements(parts.get(group)));

          List<Quad> moved =
              batch.quads().stream()
                  .map(it -> it.isDefaultGraph() ? Quad.create(Terms.O, it.asTriple()) : it)
                  .toList();
          assertActsAs(
              batch.withQuads(moved), batch.withStatements(packed.inGraph(Terms.O.getURI(), true)));
        });
  }

  @Test
  void theCursorReadsWhatTheNodesHold() {
    Seeds.forEach(
        100,
        random -> {
          RdfBatch batch = new RandomRdf(random, OPTIONS).next(60);
          RdfCursor cursor = respelled(batch, random).cursor();
          RdfCursor other = batch.cursor();
          assertThatThrownBy(cursor::subject).isInstanceOf(NoSuchElementException.class);
          for (Quad quad : batch.quads()) {
            assertThat(cursor.next() && other.next()).isTrue();
            assertReads(quad.getSubject(), cursor.subject());
            assertReads(quad.getPredicate(), cursor.predicate());
            assertReads(quad.getObject(), cursor.object());
            assertEquals(quad.getGraph(), cursor.graph().toNode());
            assertEquals(
                quad.isDefaultGraph(), cursor.graph().kind() == RdfTerm.Kind.DEFAULT_GRAPH);
            assertThat(cursor.object()).isEqualTo(other.object()).hasSameHashCodeAs(other.object());
            assertEquals(
                quad.getObject().equals(quad.getSubject()),
                cursor.object().equals(other.subject()));
          }
          assertThat(List.of(cursor.next(), cursor.next())).containsOnly(false);
          assertThatThrownBy(cursor::subject).isInstanceOf(NoSuchElementException.class);
        });
  }

  @Test
  void aBatchDoesNotChangeWithTheArrayThatItWasReadFrom() {
    RdfBatch batch = Terms.batch(Terms.quad(Terms.S, Terms.P, Terms.string("text")));
    byte[] record = encoder.encode(batch);
    RdfBatch read = decoder.decode(record);
    Arrays.fill(record, (byte) 'x');
    assertEquals(batch, read);
  }

  @Test
  void aSmallSelectionLetsGoOfItsParent() {
    List<Quad> quads =
        IntStream.range(0, 2000)
            .mapToObj(i -> Terms.quad(Terms.iri("urn:x:" + i), Terms.P, Terms.string("text " + i)))
            .toList();
    RdfBatch all = decoder.decode(encoder.encode(RdfBatch.of(quads)));
    RdfBatch one = all.matching(ANY, Terms.iri("urn:x:7"), ANY, ANY);

    assertThat(one.quads()).containsExactly(quads.get(7));
    assertThat(one.byteSize()).isLessThan(all.byteSize() / 100);
  }

  /** The same statements and prefixes, by one of the ways that batches come about. */
  private RdfBatch respelled(RdfBatch batch, Random random) {
    return switch (random.nextInt(6)) {
      case 0 -> batch;
      case 1 -> decoder.decode(encoder.encode(batch));
      case 2 ->
          decoder.decode(
              new RecordEncoder(OPTIONS.withTables(128, random.nextInt(4), 64)).encode(batch));
      case 3 -> batch.withStatements(frequent.share(batch.packed()));
      case 4 -> {
        // A stream's frames, whose terms come from tables that outlast them.
        FrameDecoder stream = new FrameDecoder("");
        yield RdfBatch.concat(
            new FrameEncoder(OPTIONS.withTables(128, 8, 64))
                .encode(batch).stream().map(stream::decode).toList());
      }
      default -> {
        RdfBatch half = batch.withQuads(batch.quads().subList(0, batch.size() / 2));
        StoredTables stored = learned(List.of(half, half, half, half), 0, 4);
        yield decoder.decode(
            encoder.encode(batch, stored, false), new KnownTables(stored.tables().toBytes()));
      }
    };
  }

  private void assertActsAs(RdfBatch expected, RdfBatch actual) {
    assertArrayEquals(encoder.encode(expected), encoder.encode(actual));
    assertEquals(expected.hasNamedGraphs(), actual.hasNamedGraphs());
    assertEquals(expected, actual);
  }

  private static void assertReads(Node node, RdfTerm term) {
    assertEquals(node, term.toNode());
    switch (term.kind()) {
      case IRI -> assertEquals(node.getURI(), term.text());
      case BLANK_NODE -> assertEquals(node.getBlankNodeLabel(), term.text());
      case LITERAL -> {
        assertEquals(node.getLiteralLexicalForm(), term.text());
        assertEquals(node.getLiteralDatatypeURI(), term.datatype());
        assertEquals(node.getLiteralLanguage(), term.language());
        TextDirection direction = node.getLiteralBaseDirection();
        assertEquals(direction == null ? "" : direction.direction(), term.direction());
      }
      default -> {
        assertReads(node.getTriple().getSubject(), term.subject());
        assertReads(node.getTriple().getPredicate(), term.predicate());
        assertReads(node.getTriple().getObject(), term.object());
        assertThatThrownBy(term::text).isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(term::datatype).isInstanceOf(IllegalStateException.class);
      }
    }
  }

  private static boolean is(Node wanted, Node node) {
    return wanted.equals(ANY) || wanted.equals(node);
  }

  private static RdfBatch filtered(RdfBatch batch, Predicate<Quad> test) {
    return batch.withQuads(batch.quads().stream().filter(test).toList());
  }

  private static StoredTables learned(List<RdfBatch> topic, int from, int to) {
    return new StoredTables(TableLearner.learn(topic.subList(from, to), OPTIONS), 0);
  }
}

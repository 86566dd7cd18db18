package io.github.jellykafka.codec.blackbox;

import static io.github.jellykafka.codec.blackbox.Terms.assertSameStatements;
import static io.github.jellykafka.codec.blackbox.Terms.batch;
import static io.github.jellykafka.codec.blackbox.Terms.blank;
import static io.github.jellykafka.codec.blackbox.Terms.iri;
import static io.github.jellykafka.codec.blackbox.Terms.quad;
import static io.github.jellykafka.codec.blackbox.Terms.renamed;
import static io.github.jellykafka.codec.blackbox.Terms.tagged;
import static io.github.jellykafka.codec.blackbox.Terms.triple;
import static io.github.jellykafka.codec.blackbox.Terms.typed;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordDecoder;
import io.github.jellykafka.codec.internal.records.RecordEncoder;
import io.github.jellykafka.codec.internal.records.TableLearner;
import io.github.jellykafka.codec.internal.tables.SharedTables;
import io.github.jellykafka.codec.internal.tables.StoredTables;
import io.github.jellykafka.codec.internal.terms.BlankNodes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.Quad;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** pyjelly and the codec read each other, in both layouts. */
class PyjellyTest {
  /**
   * Bytes of ours, and how pyjelly is to write their statements again.
   *
   * @param messageSize statements in each message or grouped frame; 0 for a flat stream
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Exchange(
      RdfBatch batch, byte[] ours, int version, int names, int prefixes, int messageSize) {}

  @TempDir Path folder;

  @Test
  void realData() throws Exception {
    List<Exchange> exchanges = new ArrayList<>();
    for (String name : Reference.DATASETS) {
      RdfBatch batch = RdfBatch.of(Reference.start(name, 5_000));
      for (JellyOptions options : List.of(JellyOptions.columns(), JellyOptions.rows())) {
        byte[] file = Frames.write(options, Terms.cut(batch.quads(), 2_000));
        exchanges.add(new Exchange(batch, file, options.version(), 4_000, 150, 0));
      }
    }
    check(exchanges);
  }

  @Test
  void randomFilesRecordsAndKeyFrames() throws Exception {
    List<Exchange> exchanges = new ArrayList<>();
    Seeds.forEach(
        150,
        random -> {
          JellyOptions options = RandomRdf.options(random);
          RandomRdf rdf = new RandomRdf(random, options);
          List<RdfBatch> batches = new ArrayList<>(rdf.batches(3, 150));
          batches.add(batch(quad(Terms.S, Terms.P, Terms.O)));
          RdfBatch all = Terms.joined(batches);
          RecordEncoder encoder = new RecordEncoder(options);
          byte[] ours = null;
          if (options.columnar() && random.nextBoolean()) {
            SharedTables tables = TableLearner.learn(rdf.batches(8, 40), options);
            ours = encoder.encode(all, new StoredTables(tables, 0), true);
          }
          if (ours == null) {
            ours = random.nextBoolean() ? encoder.encode(all) : Frames.write(options, batches);
          }
          exchanges.add(
              new Exchange(
                  all,
                  ours,
                  options.columnar() ? 3 : 1 + random.nextInt(2),
                  RandomRdf.pick(random, 128, 4_000),
                  RandomRdf.pick(random, 0, 32, 150),
                  RandomRdf.pick(random, 0, 0, 7, 150)));
        });
    check(exchanges);
  }

  private void check(List<Exchange> exchanges) throws Exception {
    String python = Reference.property("python");
    for (int i = 0; i < exchanges.size(); i++) {
      Exchange next = exchanges.get(i);
      Files.write(folder.resolve(i + ".ours.jelly"), next.ours());
      Files.writeString(
          folder.resolve(i + ".options"),
          List.of(next.version(), next.names(), next.prefixes(), next.messageSize()).toString());
    }
    Path script = Path.of(getClass().getResource("/pyjelly_peer.py").toURI());
    Process process =
        new ProcessBuilder(python, script.toString(), folder.toString())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertEquals(0, process.waitFor(), output);

    for (int i = 0; i < exchanges.size(); i++) {
      Exchange exchange = exchanges.get(i);
      assertSameStatements(exchange.batch(), theirReading(folder.resolve(i + ".json")));
      checkOurReading(exchange, Files.readAllBytes(folder.resolve(i + ".theirs.jelly")));
    }
  }

  private static void checkOurReading(Exchange exchange, byte[] theirs) throws IOException {
    assertEquals(
        exchange.version(), Frames.parse(theirs).get(0).getRows(0).getOptions().getVersion());
    List<Quad> expected = new ArrayList<>();
    for (Quad quad : exchange.batch().quads()) {
      int message = exchange.messageSize() == 0 ? 0 : expected.size() / exchange.messageSize();
      expected.add(
          BlankNodes.mapTerms(
              quad,
              node -> node.isBlank() ? blank(message + "/" + node.getBlankNodeLabel()) : node));
    }
    assertSameStatements(renamed(expected), renamed(Frames.readAll(theirs).quads()));
    assertSameStatements(renamed(expected), renamed(new RecordDecoder().decode(theirs).quads()));
  }

  private static RdfBatch theirReading(Path json) throws IOException {
    var reading = JsonParser.parseString(Files.readString(json)).getAsJsonObject();
    List<Quad> quads = new ArrayList<>();
    for (JsonElement statement : reading.getAsJsonArray("statements")) {
      JsonArray terms = statement.getAsJsonArray();
      boolean named = terms.size() == 5 && !terms.get(4).isJsonNull();
      quads.add(
          Quad.create(named ? term(terms.get(4)) : Quad.defaultGraphIRI, term(terms).getTriple()));
    }
    Map<String, String> prefixes = new HashMap<>();
    reading
        .getAsJsonObject("prefixes")
        .asMap()
        .forEach((name, iri) -> prefixes.put(name, iri.getAsString()));
    return RdfBatch.of(quads, prefixes);
  }

  private static Node term(JsonElement json) {
    JsonArray parts = json.getAsJsonArray();
    IntFunction<String> text = i -> parts.get(i).isJsonNull() ? null : parts.get(i).getAsString();
    return switch (text.apply(0)) {
      case "iri" -> iri(text.apply(1));
      case "blank" -> blank(text.apply(1));
      case "terms" -> triple(term(parts.get(1)), term(parts.get(2)), term(parts.get(3)));
      default ->
          text.apply(2) != null
              ? tagged(text.apply(1), text.apply(2), text.apply(3))
              : typed(
                  text.apply(1), Objects.requireNonNullElse(text.apply(4), Terms.XSD + "string"));
    };
  }
}
